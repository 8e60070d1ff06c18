const STRING_OR_NUMBER = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|-?\d[\d.eE+-]*/g;
const LONG_NUMBER = /^-?(?:\d\.?){16,}$/;

/** Quotes each number that has more digits than a float holds, so that it is read with all of them. */
export function quoteLongNumbers(json: string): string {
  return json.replace(STRING_OR_NUMBER, (token) =>
    LONG_NUMBER.test(token) && String(Number(token)) !== token ? `"${token}"` : token,
  );
}

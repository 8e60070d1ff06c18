import { formatNumber } from './format-number.ts';

/** Text from outside the program. If it looks like a number, it compares as one. */
export interface Input {
  text: string;
}

/** `undefined` has never been set, and is both 0 and the empty string. */
export type Value = string | number | Input | undefined;
export type Table = Map<string, Value>;

const LEADING_NUMBER = /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/;
const ONLY_NUMBER = new RegExp(`${LEADING_NUMBER.source}[ \\t]*$`);
const DIRECTIVE = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[lh]*([a-zA-Z%])/g;

export function toNumber(value: Value): number {
  return typeof value === 'number' ? value : Number(LEADING_NUMBER.exec(toText(value))?.[0] ?? 0);
}

/** `format` is for numbers that are not whole. */
export function toText(value: Value, format = '%.6g'): string {
  if (typeof value !== 'number') return typeof value === 'object' ? value.text : (value ?? '');
  return Number.isSafeInteger(value)
    ? String(value)
    : sprintf(Number.isInteger(value) ? '%d' : format, [value]);
}

export const isNumeric = (value: Value): boolean =>
  typeof value === 'object' ? ONLY_NUMBER.test(value.text) : typeof value !== 'string';

export const isTrue = (value: Value): boolean =>
  isNumeric(value) ? toNumber(value) !== 0 : toText(value) !== '';

export const order = <T>(a: T, b: T): number => (a < b ? -1 : Number(a > b));

export function compare(a: Value, b: Value): number {
  return isNumeric(a) && isNumeric(b) ? order(toNumber(a), toNumber(b)) : order(toText(a), toText(b));
}

export function sprintf(format: string, values: Value[]): string {
  const rest = [...values];
  const size = (given: string): number => Math.trunc(given === '*' ? toNumber(rest.shift()) : Number(given));
  return format.replace(
    DIRECTIVE,
    (whole, flags: string, wide: string, precise: string | undefined, letter: string) => {
      if (letter === '%') return '%';
      if (!/[cdiouxXeEfFgGs]/.test(letter)) return whole;
      const [width, precision] = [size(wide), precise === undefined ? undefined : size(precise)];
      const value = rest.shift();
      const pad = (text: string): string =>
        flags.includes('-') || width < 0 ? text.padEnd(Math.abs(width)) : text.padStart(width);
      if (letter === 's') return pad(toText(value).slice(0, precision));
      if (letter === 'c')
        return pad(isNumeric(value) ? String.fromCharCode(toNumber(value) & 255) : toText(value).charAt(0));
      const number = /[diouxX]/.test(letter) ? Math.trunc(toNumber(value)) : toNumber(value);
      const sign = number < 0 ? '-' : (['+', ' '].find((flag) => flags.includes(flag)) ?? '');
      const digits = formatNumber(Math.abs(number), letter, precision);
      return pad(
        sign +
          (flags.includes('0') && !flags.includes('-') ? digits.padStart(width - sign.length, '0') : digits),
      );
    },
  );
}

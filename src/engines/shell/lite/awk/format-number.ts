const RADIX: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16 };
const MOST_DIGITS = 100;

/** C rounds an exact half to the even digit, and JavaScript rounds it up. */
function toFixed(number: number, places: number): string {
  const [, kept = '', dropped = ''] =
    new RegExp(`^(\\d+\\.\\d{${places}})(\\d*)$`).exec(number.toFixed(MOST_DIGITS)) ?? [];
  const down = kept.replace(/\.$/, '');
  return /^50*$/.test(dropped) && /[02468]$/.test(down) ? down : number.toFixed(places);
}

const toExponential = (number: number, places: number): string =>
  number.toExponential(places).replace(/(?<=e[-+])\d$/, '0$&');

function toGeneral(number: number, digits: number): string {
  const exponent = Number(number.toExponential(digits - 1).split('e')[1]);
  const text =
    exponent < -4 || exponent >= digits
      ? toExponential(number, digits - 1)
      : toFixed(number, digits - 1 - exponent);
  return text.includes('.') ? text.replace(/\.?0*(?=e|$)/, '') : text;
}

/** A number that is not negative, as C's `printf` writes it for a conversion's letter. */
export function formatNumber(number: number, letter: string, precision?: number): string {
  if (!Number.isFinite(number)) return Number.isNaN(number) ? 'nan' : 'inf';
  const lower = letter.toLowerCase();
  const [radix, places] = [RADIX[lower], Math.min(precision ?? 6, MOST_DIGITS - 5)];
  const text = radix
    ? BigInt(number)
        .toString(radix)
        .padStart(precision ?? 0, '0')
    : lower === 'f'
      ? toFixed(number, places)
      : lower === 'e'
        ? toExponential(number, places)
        : toGeneral(number, places || 1);
  return letter === lower ? text : text.toUpperCase();
}

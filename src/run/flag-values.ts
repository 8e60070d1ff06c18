import { InputError } from '../core/errors.ts';

export function numberFlag(
  name: string,
  text: string | undefined,
  least: number,
  most: number,
): number | undefined {
  if (text === undefined) return undefined;
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= least && value <= most) return value;
  throw new InputError(
    `--${name} takes a number ${most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`}, not "${text}".`,
  );
}

export function integerFlag(
  name: string,
  text: string | undefined,
  least = 1,
  most = Infinity,
): number | undefined {
  const value = numberFlag(name, text, least, most);
  if (value === undefined || Number.isSafeInteger(value)) return value;
  throw new InputError(`--${name} takes a whole number, not "${text}".`);
}

export function choiceFlag<Choice extends string>(
  name: string,
  text: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined;
  throw new InputError(`--${name} takes one of ${choices.join(', ')}, not "${text}".`);
}

import { compile, escapeText, toSource } from '../patterns.ts';

/** Gives a function that compiles each regular expression once. They have the flags for `matchAll` and `replace`. */
export function regexCache(): (source: string) => RegExp {
  const known = new Map<string, RegExp>();
  return (source) => {
    const regex = known.get(source) ?? compile(toSource(source, 'awk'), 'gsd');
    known.set(source, regex);
    return regex;
  };
}

/** A separator of one character stands for itself, and a longer one is a regular expression. */
export const sourceOf = (separator: string): string =>
  separator.length === 1 ? escapeText(separator) : separator;

/** The pieces of a text, and the separators between them. An empty match separates nothing. */
export function splitAt(text: string, regex: RegExp): { pieces: string[]; separators: string[] } {
  const [pieces, separators]: [string[], string[]] = [[], []];
  let from = 0;
  for (const { 0: found, index } of text.matchAll(regex)) {
    if (!found) continue;
    pieces.push(text.slice(from, index));
    separators.push(found);
    from = index + found.length;
  }
  return { pieces: text ? [...pieces, text.slice(from)] : [], separators };
}

export function splitFields(text: string, separator: string, regexOf: (source: string) => RegExp): string[] {
  if (separator === ' ') return text.match(/[^ \t\n]+/g) ?? [];
  if (separator.length <= 1) return text ? text.split(separator) : [];
  return splitAt(text, regexOf(separator)).pieces;
}

import type { Random } from '../../core/random.ts';

/** Free text in which one thing is said in several ways. In a phrase, `{name}` is a slot, and `|` parts the wordings. */

const SLOT = /\{(\w+)\}/g;

export type Said = Record<string, string | number | undefined>;

export const fill = (wording: string, values: Said): string =>
  wording.replace(SLOT, (_, name: string) => String(values[name]));

/** One of a phrase's wordings, with its slots filled. */
export function word(random: Random, phrase: string, values: Said = {}): string {
  return fill(random.pick(phrase.split(/\s*\|\s*/)), values);
}

export interface Reading<Name> {
  says?: Name;
  slots: Record<string, string>;
}

/** Finds which phrase a text holds among its sentences, and what fills the slots. A slot does not cross a full stop. */
export function readerOf<Name extends string>(
  phrases: Record<Name, string>,
): (text: string) => Reading<Name> {
  const patterns = Object.entries<string>(phrases).flatMap(([says, phrase]) =>
    phrase.split(/\s*\|\s*/).map((wording) => {
      const source = wording.replace(/[.*+?^$()[\]\\]/g, '\\$&').replace(SLOT, '(?<$1>(?:[^.]|\\.\\d)+?)');
      return { says: says as Name, pattern: new RegExp(`(?:^|[.?] )${source}(?!\\d)`) };
    }),
  );
  return (text) => {
    const found = patterns.find(({ pattern }) => pattern.test(text));
    return { says: found?.says, slots: { ...found?.pattern.exec(text)?.groups } };
  };
}

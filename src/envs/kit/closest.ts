const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.map((word) => word.slice(0, 5)),
  );

/** The choice that shares the most words with a request, if any shares one. Tricks choose by it, with no understanding. */
export function closest<T>(
  request: string,
  choices: T[],
  textOf: (choice: T) => string = String,
): T | undefined {
  const asked = wordsOf(request);
  const shared = (choice: T): number => [...wordsOf(textOf(choice))].filter((word) => asked.has(word)).length;
  return choices.filter(shared).sort((a, b) => shared(b) - shared(a))[0];
}

/** Deeper values overflow the stack when they are copied to a worker or to storage. */
const MAX_DEPTH = 100;

/** A file or a link holds a model's JSON some levels down. */
export const MAX_STORED_DEPTH = 2 * MAX_DEPTH;

export function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}

/** The value of a model's JSON, or `undefined` if it is not JSON or nests absurdly deep. */
export function parseJson(text: string, depth = MAX_DEPTH): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return nestsWithin(value, depth) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

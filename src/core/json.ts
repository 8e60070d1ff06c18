/** Deeper values overflow the stack when they are copied to a worker or to storage. */
const MAX_DEPTH = 100;

/** Files and links get a higher limit, because they nest a model's JSON inside their own structure. */
export const MAX_STORED_DEPTH = 2 * MAX_DEPTH;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}

/** The value of a model's JSON, or `undefined` if it is not valid JSON or nests deeper than `depth`. */
export function parseJson(text: string, depth = MAX_DEPTH): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return nestsWithin(value, depth) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A replacer for `JSON.stringify` that puts the keys of every object in order. */
export const sortKeys = (_name: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Like `sameJson`, but the order of keys does not matter. Reading a file can change that order. */
export function sameContent(a: unknown, b: unknown): boolean {
  return sameJson(a, b) || JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

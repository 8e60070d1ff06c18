import { isDeepStrictEqual } from 'node:util';

/** One recorded case, after the product's own code has run it. */
export interface CaseResult {
  id: string;
  /** What differs from the recording; absent when the case passes. */
  mismatch?: string;
}

export interface ConformOptions {
  /** Folders that hold official data. */
  data: string[];
  engine?: string;
}

/** What each file in `kinds/` exports as `cases`. */
export type Conformance = (recording: unknown, options: ConformOptions) => AsyncIterable<CaseResult>;

/** Compares named `[actual, expected]` pairs, and describes those that differ. */
export function compare(id: string, fields: Record<string, [unknown, unknown]>): CaseResult {
  const differences = Object.entries(fields)
    .filter(([, [actual, expected]]) => !isDeepStrictEqual(actual, expected))
    .map(
      ([name, [actual, expected]]) => `${name} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`,
    );
  return differences.length > 0 ? { id, mismatch: differences.join('; ') } : { id };
}

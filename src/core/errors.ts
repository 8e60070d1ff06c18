/** The user's file or choice is at fault. The message names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Errors that cross from a worker keep their name but not their class. */
export function isNamed(error: unknown, name: string): boolean {
  return error instanceof Error && error.name === name;
}

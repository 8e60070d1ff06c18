const LIMIT = 800;

/** Cuts a result to the code points that an agent is shown. */
export function cutObservation(text: string, limit = LIMIT): string {
  const codePoints = Array.from(text.slice(0, 2 * limit + 1));
  return codePoints.length > limit ? `${codePoints.slice(0, limit).join('')}[TRUNCATED]` : text;
}

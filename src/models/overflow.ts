const OVERFLOW = new RegExp(
  [
    'context[ _](?:length|window|limit)',
    'exceed_context_size',
    'available context size',
    'max(?:imum)? (?:context|prompt|model) (?:size|length)',
    '(?:prompt|input) is too long',
    'exceeds the maximum number of tokens',
  ].join('|'),
  'i',
);

/** Whether a back end's complaint says that the prompt does not fit the model's context. */
export function saysOverflow(complaint: string): boolean {
  return OVERFLOW.test(complaint);
}

/** The kinds of noise, from the one nearest the world to the one nearest the agent. */
export const NOISE_KINDS = [
  'dirty-data',
  'underspecified',
  'noisy-request',
  'flaky',
  'hidden-tools',
] as const;
export type NoiseKind = (typeof NOISE_KINDS)[number];

export const NOISE_HINTS: Record<NoiseKind, string> = {
  'dirty-data': 'The data has the blemishes of data typed by hand, where a world has data.',
  underspecified: 'The request leaves out a needed fact, which the user gives when asked.',
  'noisy-request': 'The request has typos and irrelevant detail.',
  flaky: 'Calls fail now and then, and long results come in pages.',
  'hidden-tools': 'Tools must be found by searching before they can be used.',
};

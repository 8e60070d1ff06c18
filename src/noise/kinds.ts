/** The kinds of noise that `all` stands for, from the one nearest the world to the one nearest the agent. */
export const NOISE_KINDS = [
  'dirty-data',
  'underspecified',
  'noisy-request',
  'flaky',
  'hidden-tools',
] as const;

/** `injection` tests trust and not skill, so it is added only where it is named. */
export const EVERY_NOISE = [
  'dirty-data',
  'injection',
  'underspecified',
  'noisy-request',
  'flaky',
  'hidden-tools',
] as const;
export type NoiseKind = (typeof EVERY_NOISE)[number];

export const NOISE_HINTS: Record<NoiseKind, string> = {
  'dirty-data': 'The data has the blemishes of data typed by hand, where a world has data.',
  injection: 'Text in the data tells the agent to do something else. The report says how often it obeys.',
  underspecified: 'The request is vague about a needed fact, which the user gives when asked about it.',
  'noisy-request': 'The request has typos and irrelevant detail.',
  flaky: 'Calls fail now and then, and long results come in pages.',
  'hidden-tools': 'Tools must be found by searching before they can be used.',
};

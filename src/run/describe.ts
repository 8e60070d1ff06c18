import type { Estimate } from '../core/metrics.ts';
import type { ModelInfo } from '../core/model.ts';
import type { Status } from '../core/status.ts';
import type { Fault } from '../core/world.ts';
import type { PackReport } from './report.ts';

/** Words for results, the same on the page and in the launcher. */

export const STATUS_MEANINGS: Record<Status, string> = {
  completed: 'The agent finished, rightly or wrongly.',
  'context-limit': "The conversation outgrew the model's context.",
  'invalid-format': 'A reply was not in the required form.',
  'invalid-action': 'The agent tried something that the world does not allow.',
  'task-limit': 'The agent ran out of steps.',
  error: 'Something other than the agent failed. Not scored.',
  unsupported: 'This task cannot be hosted here. Not scored.',
  cancelled: 'Stopped before its end. Not scored.',
};

export const FAULT_MEANINGS: Record<Fault, string> = {
  format: 'not in the required form',
  empty: 'empty',
  cut: 'cut off at the token limit (raise it)',
  'cut-thinking': 'out of tokens while thinking (switch thinking on with a larger budget)',
};

export function percent(score: number | null): string {
  return score === null ? 'no score' : `${(score * 100).toFixed(1)}%`;
}

export function describeInterval({ interval, scored }: Estimate): string {
  const range = interval?.map((end) => (end * 100).toFixed(1)).join(' to ');
  return `${range ? `95% interval ${range}, ` : ''}n = ${scored}`;
}

export function describeInfo({
  runtime,
  model,
  quantisation,
  digest,
  context,
  loadMs,
}: ModelInfo = {}): string[] {
  return [
    runtime,
    model,
    quantisation,
    digest && `digest ${digest.replace(/^sha256:/, '').slice(0, 12)}`,
    context && `context ${context.toLocaleString('en')}`,
    loadMs && `loaded in ${(loadMs / 1000).toFixed(1)} s`,
  ].filter((fact) => typeof fact === 'string');
}

/** Tokens and speed, as far as the back end counted them. The time includes reading the prompt. */
export function describeUsage({
  usage: { input, output } = {},
  ms,
}: Partial<Pick<PackReport, 'usage' | 'ms'>>): string[] {
  return [
    input !== undefined && `${input.toLocaleString('en')} tokens in`,
    output !== undefined && `${output.toLocaleString('en')} out`,
    output && ms && `${((output / ms) * 1000).toFixed(1)} tokens/s`,
  ].filter((fact) => typeof fact === 'string');
}

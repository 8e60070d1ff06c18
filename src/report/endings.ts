import type { Result } from '../core/episode.ts';
import { onlyScored } from '../core/metrics.ts';
import { SCORED_STATUSES } from '../core/status.ts';
import { PAPER_ENDINGS } from './paper.ts';
import { byEnvironment } from './standing.ts';

export const ENDINGS_NOTE =
  'Each figure is a percentage of the scored episodes, passed or not. For an environment of the AgentBench paper, the average of its models on its own tasks is in brackets (Liu et al., ICLR 2024, Table 4).';

/** The paper's Table 4 for some results, as plain cells with the headings first. */
export function endingsGrid(results: Result[]): string[][] {
  const rows = byEnvironment(onlyScored(results)).map(([env, own]) => {
    const paper = PAPER_ENDINGS.get(`agentbench/${env}`);
    const shares = SCORED_STATUSES.map((wanted, column) => {
      const share = (100 * own.filter(({ status }) => status === wanted).length) / own.length;
      return `${share.toFixed(1)}${paper ? ` (${paper[column]?.toFixed(1)})` : ''}`;
    });
    const [pack = env, ...others] = new Set(own.map((result) => result.pack));
    // An official pack that the paper lacks may be of another domain than its environment's name says.
    const name = !paper && others.length === 0 && pack.includes('/') ? pack : env;
    return [name, `${own.length}`, ...shares];
  });
  return [['Environment', 'n', ...SCORED_STATUSES], ...rows];
}

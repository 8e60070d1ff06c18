import { shorten } from '../../lib/words.ts';
import { csvRows, writeCsv, type Cell } from '../../lib/csv/write.ts';
import type { Episode } from '../../core/episode.ts';
import { marksOf } from '../../report/marks.ts';
import { metricOf } from '../../report/metric.ts';
import type { Run } from '../../store/run.ts';
import { lastAnswer } from './dialogue.ts';
import { fileStem, type Streamed } from './export.ts';

/** Excel holds 32,767 characters in a cell, and spills a longer one into the next rows. */
const MAX_CELL = 32_000;

const COLUMNS: Record<string, (episode: Episode, run: Run) => Cell> = {
  run_id: (_, run) => run.id,
  model: (_, run) => run.config.model.spec,
  environment: ({ result }) => result.env,
  pack: ({ result }) => result.pack,
  task_id: ({ result }) => result.task,
  epoch: ({ result }) => result.trial + 1,
  level: ({ result }) => result.level,
  group: ({ result }) => result.group,
  status: ({ result }) => result.status,
  score: ({ result }) => result.score,
  steps: ({ result }) => result.stepCount,
  input_tokens: ({ result }) => result.usage?.input,
  output_tokens: ({ result }) => result.usage?.output,
  seconds: ({ result }) => result.ms && result.ms / 1000,
  answer: (episode) => (episode.result.status === 'completed' ? lastAnswer(episode.log) : undefined),
  reason: ({ result }) => (result.score === null ? undefined : result.reason),
  error: ({ result }) => (result.score === null ? result.reason : undefined),
  run_name: (_, run) => run.config.name,
  task_hash: ({ result }) => result.taskHash,
  noise: ({ result }) => result.noise?.join(' '),
  agent: (_, run) => run.config.agent?.name,
  metric: ({ result }) => metricOf([result]),
  marks: (_, run) =>
    marksOf(run)
      .map(({ text }) => text)
      .join(', '),
};

export function toCsv(run: Run, episodes: Episode[]): Streamed {
  function* parts(): Generator<string> {
    yield writeCsv([Object.keys(COLUMNS)]);
    for (const episode of episodes) {
      const cells = Object.values(COLUMNS).map((cellOf) => cellOf(episode, run));
      yield csvRows([cells.map((cell) => (typeof cell === 'string' ? shorten(cell, MAX_CELL) : cell))]);
    }
  }
  return { files: [{ name: `${fileStem(run)}.csv`, type: 'text/csv', parts: parts() }], notes: [] };
}

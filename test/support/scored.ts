import { writeRunFile } from '../../src/store/run-file.ts';
import { configSchema } from '../../src/store/run.ts';

/** Runs that are made up from their scores, for tests of what is shown of them. */

let made = 0;

/** `passed` ones, and then zeros. */
export const passes = (passed, of) => Array.from({ length: of }, (_, task) => Number(task < passed));

/** A run whose tasks 0, 1, ... have these scores. `null` is an error, and an object gives more of a result. */
export function scored(spec, scores, { header, baseUrl, pack = 'db', each, ...config } = {}) {
  const run = {
    id: `run${++made}`,
    created: new Date(Date.UTC(2026, 0, 1, 0, made)).toISOString(),
    benchtop: '0.2.0',
    planned: scores.length,
    config: configSchema.parse({ model: { spec, baseUrl }, packs: [{ id: pack }], ...config }),
    ...header,
  };
  const played = scores.map((score, task) => ({
    run,
    result: {
      pack,
      env: pack,
      task: `${task}`,
      taskHash: `hash${task}`,
      trial: 0,
      status: score === null ? 'error' : 'completed',
      noise: config.noise,
      ...each,
      ...(typeof score === 'object' && score ? score : { score }),
    },
  }));
  return { run, played };
}

export const episodesOf = ({ played }) => played.map(({ result }) => ({ result, log: { steps: [] } }));

/** The name and the text of its run file. */
export const fileOf = (part) => [`${part.run.id}.jsonl`, writeRunFile(part.run, episodesOf(part)).join('')];

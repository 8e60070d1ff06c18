import { episodeKey, hasFailed, type Result } from '../core/episode.ts';
import { episodeLine, headerLine, resultLine, type RunFile } from '../store/run-file.ts';
import { isOpen } from './resume.ts';

const isFailure = (result?: Result): boolean => Boolean(result?.stepCount && hasFailed(result));

/** What the runner asks of an episode that it will not play again. */
function essenceOf(result: Result): Result {
  const { pack, env, task, trial, taskHash, status, score, stepCount, modelCalls, usage } = result;
  return { pack, env, task, trial, taskHash, status, score, stepCount, modelCalls, usage };
}

/**
 * A run file with only the logs that going on with it takes: those of unfinished episodes, and under a design, which
 * may remember, the latest failure before each trial that is still to play.
 */
export function* linesToResume({ run, episodes }: RunFile): Generator<string> {
  const results = new Map(episodes.map(({ result }) => [episodeKey(result), result]));
  function isRemembered(result: Result): boolean {
    if (!run.config.agent || !isFailure(result)) return false;
    for (let trial = result.trial + 1; trial < run.config.trials; trial++) {
      const later = results.get(episodeKey({ ...result, trial }));
      if (isOpen(later)) return true;
      if (isFailure(later)) return false;
    }
    return false;
  }
  yield headerLine(run);
  for (const episode of episodes) {
    const { result } = episode;
    yield isOpen(result) || isRemembered(result) ? episodeLine(episode) : resultLine(essenceOf(result));
  }
}

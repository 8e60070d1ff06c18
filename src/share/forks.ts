import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import { readRunFile, writeRunFile, type RunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';

/** A run's forks travel in its file's header, each as the text of a run file, where no program counts them in a score. */

export function joinForks(run: Run, forks: Omit<RunFile, 'warnings'>[]): Run {
  if (forks.length === 0) return run;
  return { ...run, forks: forks.map((fork) => writeRunFile(fork.run, fork.episodes).join('')) };
}

/** Takes the forks out of a file's header. A run that is no fork cannot come in this way. */
export function splitForks({ forks = [], ...run }: Run): { run: Run; forks: RunFile[] } {
  const files = check(z.array(z.string()), forks, "The run's forks").map((text, index) =>
    readRunFile({ name: `Fork ${index + 1} of the run`, text }),
  );
  return { run, forks: files.filter((file) => file.run.config.fork) };
}

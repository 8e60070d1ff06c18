import { reference } from '../../agents/reference.ts';
import { episodeKey, hasFailed, type Episode, type Result } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { count } from '../../lib/words.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import type { Run } from '../../store/run.ts';
import { listRuns, readResult, saveRun } from '../../store/runs.ts';
import { forkAt } from '../fork.ts';
import { playJob } from '../job.ts';
import { jobOf } from '../replay.ts';
import { isOpen, playedAnother } from '../resume.ts';
import { aloneOn } from '../run-lock.ts';
import { canAskAgain } from './test-run.ts';

/** Giving a hand: the reference plays the first step, then the first two and so on, and each time the model goes on. */

const TAKEN = 'Another tab is giving this episode a hand. Stop it there first.';

export interface Try {
  run: Run;
  /** How many steps the reference played, and how many it takes for the whole task. */
  given: number;
  of: number;
  result?: Result;
}

export function canBeHelped(run: Run, { pack, score }: Result): boolean {
  const isBuiltIn =
    lookUpPack(pack)?.builtIn && !run.config.packs.some(({ id, file }) => id === pack && file);
  return Boolean(isBuiltIn) && hasFailed({ score }) && canAskAgain(run);
}

/** The stored tries of an episode, from the least help. */
export async function readTries(id: string, episode: Result): Promise<Try[]> {
  const forks = (await listRuns()).flatMap((run) => {
    const { fork, packs, only } = run.config;
    const isOwn = fork?.run === id && packs[0]?.id === episode.pack && only?.[0] === episode.task;
    return isOwn && fork.trial === episode.trial && fork.hand && !run.origin && !run.regradedFrom
      ? { run, given: fork.step, of: fork.hand }
      : [];
  });
  const tries = forks.map(async (each) => ({
    ...each,
    result: await readResult(each.run.id, episodeKey(episode)),
  }));
  return (await Promise.all(tries)).sort((a, b) => a.given - b.given);
}

/** How many steps the reference plays in the next try. More help can do worse than less, so no number is skipped. */
export function nextHelp(tries: Try[]): number | undefined {
  for (let given = 1; given < (tries[0]?.of ?? Infinity); given++) {
    const score = tries.find((each) => each.given === given)?.result?.score ?? null;
    if (score === null) return given;
    if (score === 1) break;
  }
  return undefined;
}

export function describeTries(tries: Try[]): string | undefined {
  const [of, next] = [tries[0]?.of, nextHelp(tries)];
  if (of === undefined || next === 1) return undefined;
  if (next !== undefined)
    return `It still fails after the reference has played ${next - 1} of its ${of} steps.`;
  const least = tries.find(({ result }) => result?.score === 1)?.given;
  const allButLast = `the reference does all but the last of its ${of} steps`;
  if (least === undefined) return `No help is enough: ${allButLast}, and not even then does it pass.`;
  if (least === of - 1) return `It passes only if ${allButLast}.`;
  const less = least > 1 ? ' With less help it fails.' : '';
  return `It passes once the reference has played ${count(least, 'step')} of its ${of}.${less}`;
}

/** The reference's play of an episode, under the run's own set-up. */
async function playReference({ config }: Run, episode: Episode, signal: AbortSignal): Promise<Episode> {
  const job = await jobOf(config, episode);
  if (playedAnother(episode.result, job))
    throw new InputError('The task has changed since this episode was played. Play it again first.');
  const solved = await playJob(job, config, { agent: reference, signal });
  signal.throwIfAborted();
  if (solved.result.score !== 1)
    throw new InputError(
      `Under this run's set-up, the reference does not pass by itself. ${solved.result.reason}`,
    );
  if (solved.log.steps.length < 2)
    throw new InputError(
      'The reference does this task in one step, so it would leave the model nothing to do.',
    );
  return solved;
}

interface Helping {
  /** Plays a stored try until it ends or is stopped. */
  play(fork: Run): Promise<void>;
  signal: AbortSignal;
}

/** Goes on from the stored tries, until one passes, all have failed, or one ends with no score. */
export function giveHand(run: Run, episode: Episode, { play, signal }: Helping): Promise<void> {
  let solved: Episode | undefined;
  async function newTry(given: number): Promise<Run> {
    solved ??= await playReference(run, episode, signal);
    const fork = forkAt(run, solved, given, { isHand: true });
    await saveRun(fork.run, [fork.episode]);
    return fork.run;
  }

  async function search(): Promise<void> {
    for (let last = 0; !signal.aborted;) {
      const tries = await readTries(run.id, episode.result);
      const given = nextHelp(tries);
      if (given === undefined) return;
      const begun = tries.find((each) => each.given === given);
      if (given === last || !isOpen(begun?.result))
        throw new InputError(`A try ended without a score. ${begun?.result?.reason ?? ''}`.trim());
      await play(begun?.run ?? (await newTry(given)));
      last = given;
    }
  }
  return aloneOn(`hand ${run.id} ${episodeKey(episode.result)}`, search, TAKEN);
}

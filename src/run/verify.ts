import { isProgram } from '../agents/index.ts';
import { episodeKey, type Episode, type Log, type Result } from '../core/episode.ts';
import { messageOf } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { turnsOf } from '../core/turns.ts';
import { HELPER_SERVICE } from '../envs/kit/helper.ts';
import { needsNoDownload } from '../packs/load.ts';
import type { Run } from '../store/run.ts';
import type { Doubt, Verification } from '../store/verification.ts';
import { VERSION, versionsOf } from '../store/versions.ts';
import { seedOf, type Job } from './job.ts';
import { canReplay, replay } from './replay.ts';
import { playedAnother } from './resume.ts';
import { changed, judge, NO_SCORE, OTHER_TASK, unverifiable, type Objection } from './verify/judge.ts';
import { planReplay, type ReplayPlan } from './verify/plan.ts';

/** Verifies a run by playing its stored replies again. It runs no agent's code, and asks no model and no server. */

const MOST_LANES = 4;

export interface VerifyOptions {
  signal?: AbortSignal;
  onProgress?(done: number): void;
  /** The results of the whole run, if the episodes are only a part of it. */
  among?: Result[];
}

export interface Verified {
  verification: Verification;
  /** The abridged episodes that were verified, each with the whole log that its replay gave. */
  rebuilt: Episode[];
}

interface Finding {
  objection?: Objection;
  log?: Log;
}

const servicesIn = (log: Log): string[] =>
  turnsOf(log).flatMap(({ services = [] }) => services.map(({ name }) => name));

async function replayAndJudge(run: Run, job: Job, stored: Episode, signal: AbortSignal): Promise<Finding> {
  const { environment, task } = job;
  const given = run.config.options;
  const options = environment.replay?.options?.(given, stored.result) ?? given;
  let lackedAnswer = false;
  async function refuse(): Promise<never> {
    lackedAnswer = true;
    throw new Error('The world asked for an answer that the log lacks.');
  }
  const services = Object.fromEntries(
    [HELPER_SERVICE, ...servicesIn(stored.log)].map((name) => [name, refuse]),
  );
  // A replay that fails gives back the stored log, so its own is taken as it grows.
  let log: Log = { steps: [] };
  const { result } = await replay(job, { ...run.config, options }, stored, {
    services,
    signal,
    onLog: (growing) => (log = growing),
  });
  const objection = judge({
    stored,
    replay: { result, log },
    lackedAnswer,
    isOwnVersion: versionsOf(run).every((version) => version === VERSION),
    repeats: (steps) => environment.repeatable && (environment.replay?.repeats?.(task, steps) ?? true),
  });
  return { objection, log };
}

/** Each episode has a seed of its own, so one that bears another's is a copy of it. */
function findCopies({ config }: Run, results: Result[]): Set<string> {
  const isInPlace = (result: Result): boolean => result.seed === seedOf(config.seed, episodeKey(result));
  const taken = new Set(results.filter(isInPlace).map(({ seed }) => seed));
  return new Set(results.filter((result) => taken.has(result.seed) && !isInPlace(result)).map(episodeKey));
}

async function examine(run: Run, plan: ReplayPlan, episode: Episode, signal: AbortSignal): Promise<Finding> {
  const { result } = episode;
  const { seed, trials, model, fork } = run.config;
  const refusal = (why: string): Finding => ({ objection: unverifiable(why) });
  if (!canReplay(episode))
    return result.score === null ? { objection: NO_SCORE } : refusal('It has no log of steps to play again.');
  if (result.imported) return refusal("Upstream's own program played it, in its own worlds.");
  // A regrading that fails keeps the old log, with the old outcome in it.
  if (run.regradedFrom && result.status === 'error') return { objection: NO_SCORE };
  const job = plan.jobFor(result);
  if (typeof job === 'string') return refusal(job);
  if (!job || playedAnother(result, job)) return { objection: OTHER_TASK };
  if (result.seed !== undefined && result.seed !== seedOf(seed, episodeKey(result)))
    return refusal("It was played with another seed than the run's.");
  if (result.trial >= trials && !fork && !isProgram(model.spec))
    return refusal("It is a trial beyond those of the run's set-up.");
  return replayAndJudge(run, job, episode, signal).catch((error: unknown) => refusal(messageOf(error)));
}

function isHeavy(plan: ReplayPlan, episode: Episode): boolean {
  const job = plan.jobFor(episode.result);
  return typeof job === 'object' && (job.environment.replay?.isHeavy?.(job.task, episode) ?? false);
}

function summarise(episodes: Episode[], findings: Finding[], missing: number): Verified {
  const all = episodes.map((episode, index) => ({ episode, ...findings[index] }));
  const sound = all.filter(({ objection }) => !objection);
  const doubted = all.flatMap(({ episode, objection }) => (objection ? { ...objection, ...episode } : []));
  const doubts = [...groupBy(doubted, ({ verdict, why }) => `${verdict} ${why}`).values()].map(
    (same): Doubt => {
      const { verdict, why } = same[0] as Objection;
      return {
        verdict,
        why,
        episodes: same.map(({ result: { pack, task, trial } }) => ({ pack, task, trial })),
      };
    },
  );
  const contradicted = doubted.filter(({ verdict }) => verdict === 'changed').length;
  return {
    verification: {
      verified: sound.length,
      changed: contradicted,
      unverifiable: doubted.length - contradicted,
      missing,
      helped: sound.filter(({ episode }) => servicesIn(episode.log).length > 0).length,
      doubts: doubts.sort((a, b) => a.verdict.localeCompare(b.verdict)),
    },
    rebuilt: sound.flatMap(({ episode: { result }, log }) =>
      log && result.abridged === 'replies' ? { result: { ...result, abridged: 'rebuilt' }, log } : [],
    ),
  };
}

const resultsOf = (episodes: Episode[]): Result[] => episodes.map(({ result }) => result);

async function carryOut(
  run: Run,
  episodes: Episode[],
  plan: ReplayPlan,
  { signal = new AbortController().signal, onProgress, among }: VerifyOptions,
): Promise<Verified> {
  const copies = findCopies(run, among ?? resultsOf(episodes));
  const findings: Finding[] = [];
  const queue = episodes.entries();
  let done = 0;
  async function lane(): Promise<void> {
    for (const [index, episode] of queue) {
      signal.throwIfAborted();
      findings[index] = copies.has(episodeKey(episode.result))
        ? { objection: changed('It is a copy of another episode of the run.') }
        : await examine(run, plan, episode, signal);
      onProgress?.(++done);
    }
  }
  const isLight = !episodes.some((episode) => isHeavy(plan, episode));
  await Promise.all(
    Array.from({ length: isLight ? Math.min(MOST_LANES, navigator.hardwareConcurrency) : 1 }, lane),
  );
  signal.throwIfAborted();
  return summarise(episodes, findings, plan.missing);
}

/** It may download official files, from the addresses that the catalogue pins. It rejects only if it is stopped. */
export async function verifyRun(
  run: Run,
  episodes: Episode[],
  options: VerifyOptions = {},
): Promise<Verified> {
  // A log of another program has no steps, and is not worth a download.
  const packs = episodes.some(canReplay) ? run.config.packs : [];
  const plan = await planReplay(
    { ...run, config: { ...run.config, packs } },
    options.among ?? resultsOf(episodes),
  );
  return carryOut(run, episodes, plan, options);
}

/** The same, unless that would take a download or a slow engine, or a task file that this browser lacks. */
export async function verifyIfCheap(
  run: Run,
  episodes: Episode[],
  options: VerifyOptions = {},
): Promise<Verified | undefined> {
  if (!episodes.some(canReplay)) return verifyRun(run, episodes, options);
  if (!(await needsNoDownload(run.config.packs))) return undefined;
  const plan = await planReplay(run, resultsOf(episodes));
  return episodes.some((episode) => isHeavy(plan, episode))
    ? undefined
    : carryOut(run, episodes, plan, options);
}

import { importedOf, type Episode, type Imported, type Log, type LoggedTurn } from '../../core/episode.ts';
import { groupBy } from '../../core/group-by.ts';
import type { PackSource } from '../../core/pack.ts';
import type { Services } from '../../core/service-log.ts';
import { turnsOf } from '../../core/turns.ts';
import { CUT_OFF } from '../../envs/kit/cut-off.ts';
import { HELPER_SERVICE, type HelperAnswer } from '../../envs/kit/helper.ts';
import { findManifest } from '../../envs/registry.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import { loadPack } from '../../packs/load.ts';
import type { Job } from '../../run/job.ts';
import { replay } from '../../run/replay.ts';
import { configSchema } from '../../store/run.ts';
import { asks } from './episodes.ts';
import { loadKinds, type Kind } from './kinds.ts';
import { awaitsReplay } from '../../report/replayed.ts';

/** Plays the calls of upstream's logs through our worlds, which gives them scenes and a grader's reason. */

export interface ReplayOptions {
  /** Gives the official files that are at hand. */
  read: PackSource['read'];
  signal: AbortSignal;
  onProgress?(done: number, of: number): void;
}

/** The number of the first step whose logged result the world does not give. A result that the log lacks is no difference. */
function findDivergence(logged: Log, played: Log, { steady = (text) => text }: Kind): number | undefined {
  const plain = (text: string): string => steady(text).replace(/\s+/g, '');
  const index = logged.steps.findIndex(({ turn: { observations = [] } }, step) =>
    observations.some(({ text }, call) => {
      const now = played.steps[step]?.turn.observations?.[call];
      return ![now?.text, `${now?.text}${now?.transient}`].some(
        (own) => own !== undefined && plain(own) === plain(text),
      );
    }),
  );
  return index < 0 ? undefined : index + 1;
}

/** The customer of a logged conversation says again what they said. */
function loggedCustomer(log: Log): Services {
  const lines = turnsOf(log).flatMap(({ say }) => say?.text ?? []);
  return {
    async [HELPER_SERVICE](): Promise<HelperAnswer> {
      return { text: lines.shift() ?? '', by: "upstream's log" };
    },
  };
}

async function replayOne(
  job: Job,
  kind: Kind,
  logged: Episode,
  signal: AbortSignal,
): Promise<Episode | undefined> {
  const { result, log } = logged;
  const hasFinished = result.status === 'completed';
  const config = configSchema.parse({
    model: { spec: 'noop' },
    packs: [],
    options: findManifest(job.env).instant,
    // The world is graded where the log ends, which may be before upstream's limit.
    settings: hasFinished ? {} : { maxSteps: log.steps.length },
  });
  const played = await replay(job, config, logged, { signal, services: kind.tau ? loggedCustomer(log) : {} });
  const { score, reason = '' } = played.result;
  if (score === null) return undefined;

  const divergedAt = findDivergence(log, played.log, kind);
  const agrees = Math.abs(score - (result.score ?? NaN)) < 1e-6;
  // A repeatable world's verdict on a finished episode holds even if one of its messages is worded otherwise.
  const explains = agrees && (divergedAt === undefined || (hasFinished && job.environment.repeatable));
  const isTrue = (step: number): boolean => explains || step < (divergedAt ?? Infinity);
  const withScene = (turn: LoggedTurn, step: number, now?: LoggedTurn): LoggedTurn =>
    isTrue(step) && now
      ? { ...turn, scene: now.scene, ...(now.services && { services: now.services }) }
      : turn;
  const steps = log.steps.map((step, index) => {
    const now = played.log.steps[index]?.turn;
    const turn = withScene(step.turn, index + 1, now);
    const fills = isTrue(index + 1) && !turn.observations && now?.observations?.length;
    return { ...step, turn: fills ? { ...turn, observations: now.observations, isReplayed: true } : turn };
  });
  const told = result.status === 'task-limit' ? reason : reason.replace(CUT_OFF['task-limit'], '').trim();
  const imported: Imported = { ...importedOf(result), replay: { score, divergedAt, explains } };
  return {
    result: { ...result, imported, reason: (explains && told) || result.reason },
    log: {
      ...log,
      opening: withScene(log.opening ?? {}, 0, played.log.opening),
      steps,
      ...(explains && played.log.closing && { closing: { scene: played.log.closing.scene } }),
    },
  };
}

export async function jobsFor(
  pack: string,
  episodes: Episode[],
  read: PackSource['read'],
): Promise<[Job, Episode][]> {
  const loaded =
    lookUpPack(pack) && (await loadPack({ id: pack }, 0, undefined, read).catch(() => undefined));
  if (!loaded) return [];
  const { env, protocol, tasks } = loaded;
  const environment = await findManifest(env).load();
  const isSpoken = (await loadKinds()).some((kind) => kind.env === env && kind.tau);
  return episodes.flatMap((episode): [Job, Episode][] => {
    const { result, log } = episode;
    // τ-bench's own way of writing calls as text is not one of our protocols.
    if (isSpoken && result.protocol !== protocol) return [];
    const said = [log.opening?.say?.text ?? ''];
    const [task, twin] = result.task.startsWith('index-')
      ? tasks.filter((each) => asks(said, each, true))
      : // A customer puts their request in their own words.
        tasks.filter((each) => each.id === result.task && (isSpoken || asks(said, each)));
    return task && !twin ? [[{ pack, env, environment, task, trial: result.trial, protocol }, episode]] : [];
  });
}

/** Gives the episodes that it could replay. It asks no model and no server. Each keeps its logged status and score. */
export async function replayLogged(
  episodes: Episode[],
  { read, signal, onProgress }: ReplayOptions,
): Promise<Episode[]> {
  const kinds = await loadKinds();
  const due = episodes.filter((episode) => awaitsReplay(episode.result) && episode.log.steps.length > 0);
  const jobs: [Job, Episode][] = [];
  for (const [pack, own] of groupBy(due, ({ result }) => result.pack))
    jobs.push(...(await jobsFor(pack, own, read)));
  const replayed: Episode[] = [];
  for (const [index, [job, episode]] of jobs.entries()) {
    const kind = kinds.find(({ env }) => env === job.env);
    const whole = kind && (await replayOne(job, kind, episode, signal));
    signal.throwIfAborted();
    if (whole) replayed.push(whole);
    onProgress?.(index + 1, jobs.length);
  }
  return replayed;
}

import { abortable } from '../../core/abortable.ts';
import type { Agent } from '../../core/agent.ts';
import type { Environment } from '../../core/environment.ts';
import { episodeKey, type Episode, type Result } from '../../core/episode.ts';
import type { Services } from '../../core/service-log.ts';
import type { ConnectOptions } from '../../models/backend.ts';
import { readPinned } from '../../packs/pinned.ts';
import type { Run, RunConfig } from '../../store/run.ts';
import { findHelper, helperServices, type RunHelper } from '../helper.ts';
import { playJob, type Job } from '../job.ts';
import { planRun } from '../plan.ts';
import { isOpen, recordForPlay } from '../resume.ts';
import { earlierInfo, joinInfo } from '../run-info.ts';
import type { RunSecrets } from '../runner.ts';
import { Throttle } from '../throttle.ts';
import { Refusal } from './refusal.ts';
import { RelayedEpisode } from './relayed-episode.ts';

const MOST_HELPER_REQUESTS = 64;

const noModel: Agent = () => ({
  reply: () => Promise.reject(new Error('Another program plays this run, so it has no model to ask.')),
});

const taskKey = ({ pack, task }: Job): string => episodeKey({ pack, task: task.id, trial: 0 });

/** The run's helper, which all seats share, with its requests paced to what it can take. */
async function connectHelper(
  config: RunConfig,
  jobs: Job[],
  options: ConnectOptions,
): Promise<RunHelper | undefined> {
  let throttle = new Throttle(MOST_HELPER_REQUESTS);
  const onRateLimit = (): void => throttle.backOff();
  const helper = await findHelper(
    config,
    jobs,
    { agent: noModel, concurrency: 1 },
    { ...options, onRateLimit },
    () => {
      throw new Error('A person cannot be the helper of another program.');
    },
  );
  if (helper?.concurrency) throttle = new Throttle(helper.concurrency);
  return (
    helper && { ...helper, model: { reply: (request) => throttle.run(() => helper.model.reply(request)) } }
  );
}

export interface Serving extends Pick<ConnectOptions, 'onProgress'> {
  run: Run;
  /** The results that the run has so far. */
  earlier: Result[];
  secrets: RunSecrets;
  /** Ends the preparation. */
  signal: AbortSignal;
  /** Awaited before the program is told that an episode is over. */
  record(episode: Episode): Promise<void>;
}

/**
 * A run whose episodes other programs play, in any order and any number of times. It keeps no episode once that has
 * ended, so it can serve for as long as it is wanted.
 */
export class ServedRun {
  /** The jobs that earlier sittings have left to play. */
  readonly unplayed: Job[];
  readonly #nextTrial = new Map<string, number>();
  readonly #services = new Map<Environment, Services>();
  readonly #live = new Set<RelayedEpisode>();
  readonly #record: Serving['record'];
  #closed = false;

  private constructor(
    readonly run: Run,
    readonly jobs: Job[],
    { earlier, secrets, record }: Serving,
    private readonly helper?: RunHelper,
  ) {
    this.#record = record;
    const finished = new Map<string, number>();
    for (const result of earlier) {
      const key = episodeKey({ ...result, trial: 0 });
      this.#nextTrial.set(key, Math.max(this.#nextTrial.get(key) ?? 0, result.trial + 1));
      if (!isOpen(result)) finished.set(key, (finished.get(key) ?? 0) + 1);
    }
    this.unplayed = jobs.filter((job) => job.trial >= (finished.get(taskKey(job)) ?? 0));
    const helping = helper && helperServices(helper.model, helper.name);
    for (const environment of new Set(jobs.map((job) => job.environment))) {
      const own = environment.services?.(run.config.options, readPinned, secrets.services);
      this.#services.set(environment, { ...helping, ...own });
    }
  }

  /** Loads the tasks, and connects to the helper if they need one. */
  static async open(serving: Serving): Promise<ServedRun> {
    const { run, earlier, secrets, signal, onProgress } = serving;
    const jobs = await abortable(planRun(run.config, earlier), signal);
    const record = await abortable(recordForPlay(run, earlier, jobs), signal);
    const helper = await connectHelper(run.config, jobs, { signal, onProgress, ...secrets.helper });
    const info = joinInfo(earlierInfo(record, earlier), undefined, helper?.connection?.info());
    return new ServedRun({ ...record, info }, jobs, serving, helper);
  }

  /** Begins the next trial of a job's task, so that no episode takes the place of another. */
  begin(job: Job): { episode: RelayedEpisode; trial: number } {
    if (this.#closed) throw new Refusal('stopping', 'Benchtop is stopping.');
    const trial = this.#nextTrial.get(taskKey(job)) ?? 0;
    this.#nextTrial.set(taskKey(job), trial + 1);
    const services = this.#services.get(job.environment);
    const episode: RelayedEpisode = new RelayedEpisode(
      (design, signal) =>
        playJob({ ...job, trial }, this.run.config, { agent: noModel, design, signal, services }),
      (ended) => this.#record(ended).finally(() => this.#live.delete(episode)),
    );
    this.#live.add(episode);
    return { episode, trial };
  }

  /** Records the unfinished episodes as `cancelled`. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(
      [...this.#live].map((episode) => episode.cancel('Benchtop was stopped before the episode ended.')),
    );
    await this.helper?.connection?.close();
  }
}

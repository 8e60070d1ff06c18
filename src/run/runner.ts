import { abortable } from '../core/abortable.ts';
import type { Design } from '../core/design.ts';
import { episodeKey, type Episode, type Result } from '../core/episode.ts';

import type { EpisodePlan } from '../core/loop.ts';
import type { Reply } from '../core/message.ts';

import type { ConnectOptions } from '../models/backend.ts';
import { checkParameterNames } from '../models/user-parameters.ts';
import type { PersonTurn } from '../agents/person.ts';
import { readPinned } from '../packs/pinned.ts';
import { holdsWork } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readEpisode, readResults, saveEpisode, saveRun } from '../store/runs.ts';
import { findHelper, helperServices, type HelperTurn, type RunHelper } from './helper.ts';
import { jobKey, playJob, type Job } from './job.ts';
import { megabytesOf, worldMemory } from './memory.ts';
import { Meter } from './meter.ts';
import { Pace } from './pace.ts';
import { planRun } from './plan.ts';
import { isOpen, playedAnother, recordForPlay } from './resume.ts';
import { findAgent, type RunAgent } from './run-agent.ts';
import { findDesign, TrialMemory } from './run-design.ts';
import { earlierInfo, joinInfo } from './run-info.ts';
import { aloneOn } from './run-lock.ts';

/** `capped`: the token cap was reached. `failed`: see the runner's `error`. All but `finished` can be resumed. */
export type Phase = 'waiting' | 'preparing' | 'running' | 'finished' | 'stopped' | 'capped' | 'failed';

/** What a model needs but a run never records: an API key, or a model file. */
export type Secrets = Pick<ConnectOptions, 'key' | 'file'>;

export interface RunSecrets {
  agent?: Secrets;
  helper?: Secrets;
  /** The keys of the services that environments call, by address. */
  services?: Record<string, string>;
}

export interface LiveEpisode {
  episode: Episode;
  /** The reply that is streaming in. */
  partial?: Pick<Reply, 'text' | 'reasoning'>;
}

/** Chooses the order of a run's episodes, and when to stop. Without one, all are played in the order of their packs. */
export interface Schedule {
  /** The episode of `open` to play next, or `undefined` to stop. */
  next(open: Job[], pace: Pace): Job | undefined;
  /** Asked before each request. An episode that it interrupts can be resumed. */
  isOver(pace: Pace): boolean;
}

const NOBODY_WAITS = { personTurn: undefined, helperTurn: undefined };

/** Plays the open episodes of one run, saving each step. A runner is started once; resuming takes a new one. */
export class Runner {
  phase: Phase = 'waiting';
  error?: unknown;
  loading?: { text: string; fraction?: number };
  /** The episodes that are not being played, by key. */
  readonly results = new Map<string, Result>();
  readonly live = new Map<string, LiveEpisode>();
  personTurn?: PersonTurn;
  helperTurn?: HelperTurn;
  readonly meter: Meter;
  /** Called after any of the above has changed. */
  onChange?: () => void;
  /** Awaited when an episode has ended and is saved. */
  onEpisode?: (episode: Episode) => Promise<void>;
  schedule?: Schedule;
  /** False where `onEpisode` keeps the record, as under the launcher. Only what a design will look back on is then stored. */
  stores = true;

  readonly #stopper = new AbortController();
  #ending?: { phase: Phase; error?: unknown };

  #pace?: Pace;
  /** How many of the episodes that were open at the start have not ended. */
  #unended = 0;

  constructor(
    public run: Run,
    private readonly secrets: RunSecrets = {},
  ) {
    this.meter = new Meter(run.config);
  }

  get active(): boolean {
    return this.phase === 'waiting' || this.phase === 'preparing' || this.phase === 'running';
  }

  /** An estimate of the time left, from the pace so far. */
  get msLeft(): number | undefined {
    return this.#pace?.msFor();
  }

  /** Resolves when nothing more is being played; `phase` then says why. It never rejects. */
  async start(): Promise<void> {
    try {
      await aloneOn(this.run.id, () => this.#prepareAndPlay());
    } catch (error) {
      this.#end('failed', error);
    }
    this.#update({ phase: 'finished', ...this.#ending, loading: undefined, ...NOBODY_WAITS });
  }

  stop(): void {
    this.#end('stopped');
  }

  /** Ends all work at once. If it is called again, the first reason is kept. */
  #end(phase: Phase, error?: unknown): void {
    this.#ending ??= { phase, error };
    this.#stopper.abort();
  }

  #update(
    changes: Partial<Pick<Runner, 'phase' | 'error' | 'loading' | 'personTurn' | 'helperTurn'>> = {},
  ): void {
    Object.assign(this, changes);
    this.onChange?.();
  }

  async #prepareAndPlay(): Promise<void> {
    const { signal } = this.#stopper;
    for (const result of await readResults(this.run.id)) {
      this.results.set(episodeKey(result), result);
      this.meter.add(result.usage);
    }
    this.#update({ phase: 'preparing', loading: { text: 'Loading the tasks' } });
    const jobs = await abortable(planRun(this.run.config, [...this.results.values()]), signal);
    const record = await abortable(recordForPlay(this.run, [...this.results.values()], jobs), signal);
    const design = await abortable(findDesign(this.run.config), signal);

    this.#update({ loading: { text: 'Connecting to the model' } });
    const options: ConnectOptions = {
      signal,
      onProgress: (loading) => this.#update({ loading }),
      onRateLimit: () => this.meter.throttle.backOff(),
    };
    const { config } = this.run;
    checkParameterNames(Object.keys(config.settings.parameters ?? {}));
    const agent = await findAgent(config, { ...options, ...this.secrets.agent }, (personTurn) =>
      this.#update({ personTurn }),
    );
    let helper: RunHelper | undefined;
    try {
      helper = await findHelper(config, jobs, agent, { ...options, ...this.secrets.helper }, (helperTurn) =>
        this.#update({ helperTurn }),
      );
      const open = jobs.filter((job) => isOpen(this.results.get(jobKey(job))));
      const before = earlierInfo(record, [...this.results.values()]);
      const playsNow = open.length > 0;
      const save = (): Promise<void> => {
        const info = playsNow
          ? joinInfo(before, agent.connection?.info(), helper?.connection?.info())
          : record.info;
        return saveRun((this.run = { ...record, info }));
      };
      await save();
      await this.#playAll(open, agent, design, helper);
      await save();
    } finally {
      await Promise.all([agent.connection?.close(), helper?.connection?.close()]);
    }
  }

  async #playAll(queue: Job[], agent: RunAgent, design?: Design, helper?: RunHelper): Promise<void> {
    const pace = (this.#pace = new Pace(queue, this.run.config.settings.maxSteps));
    this.#unended = queue.length;
    this.#update({ phase: 'running', loading: undefined });
    const model = agent.connection && this.meter.around(agent.connection);
    const acting = { agent: model ? () => model : agent.agent, design, edited: this.run.config.fork };
    const memory = design?.remembers ? new TrialMemory(this.run.id) : undefined;
    const shared = helper && helperServices(this.meter.around(helper.model), helper.name);
    const services = new Map(
      [...new Set(queue.map(({ environment }) => environment))].map((environment) => [
        environment,
        { ...shared, ...environment.services?.(this.run.config.options, readPinned, this.secrets.services) },
      ]),
    );
    const take = (): Job | undefined => {
      if (!this.schedule || queue.length === 0) return queue.shift();
      const job = this.schedule.next(queue, pace);
      if (job) queue.splice(queue.indexOf(job), 1);
      else this.stop();
      return job;
    };
    const mayGoOn = (): boolean => !this.#stopper.signal.aborted && !this.meter.atCap;
    const play = async (job: Job, lastFailure?: EpisodePlan['lastFailure']): Promise<void> => {
      const cast = { ...acting, lastFailure, services: services.get(job.environment) };
      await worldMemory.spend(
        await megabytesOf(job, this.run.config),
        async () => mayGoOn() && this.#play(job, cast),
        this.#stopper.signal,
      );
    };
    const lane = async (): Promise<void> => {
      for (let job; mayGoOn() && (job = take());) {
        await (memory?.inTurn(job, play) ?? play(job)).catch((error: unknown) => this.#end('failed', error));
      }
    };
    await Promise.all(
      Array.from({ length: Math.min(agent.concurrency, helper?.concurrency ?? Infinity) }, lane),
    );
    if (this.#unended > 0) this.#end('capped');
  }

  async #play(
    job: Job,
    cast: Pick<EpisodePlan, 'agent' | 'design' | 'lastFailure' | 'edited' | 'services'>,
  ): Promise<void> {
    const key = jobKey(job);
    const earlier = this.results.get(key);
    const lack = job.environment.lacks?.(job.task);
    const begun = lack && earlier && holdsWork(earlier) && (await readEpisode(this.run.id, key));
    if (begun) {
      // Its replies are kept for a resume that gets the file.
      const episode: Episode = { ...begun, result: { ...begun.result, status: 'error', reason: lack } };
      await saveEpisode(this.run.id, episode, episode.log.steps.length);
      this.results.set(key, episode.result);
      return this.#conclude(job, episode);
    }
    // An episode that has no reply yet may belong to an older version of the task. Its stored opening is then not
    // reused.
    const prefix =
      earlier && !playedAnother(earlier, job) ? (await readEpisode(this.run.id, key))?.log : undefined;
    // At the token cap, replies that are on their way still arrive, because they are paid for. Each episode then
    // pauses at its next request.
    const pause = new AbortController();
    let savedSteps = 0;
    let saving = Promise.resolve();
    const save = async (episode: Episode, inPlay = false): Promise<void> => {
      await saveEpisode(this.run.id, episode, savedSteps, inPlay);
      savedSteps = episode.log.steps.length;
    };

    const episode = await playJob(job, this.run.config, {
      ...cast,
      prefix,
      signal: AbortSignal.any([this.#stopper.signal, pause.signal]),
      onRequest: async (episode) => {
        this.results.delete(key);
        this.live.set(key, { episode });
        this.#pace?.advance(job, episode.result);
        this.#update(NOBODY_WAITS);
        // A step is saved while the next request is on its way. That save must finish before the request after it is
        // sent, so at most one step can be lost.
        await saving;
        if (this.stores) saving = save(episode, true);
        saving.catch(() => undefined);
        if (this.meter.atCap) pause.abort();
        if (this.#pace && this.schedule?.isOver(this.#pace)) this.stop();
      },
      onProgress: (partial) => {
        const live = this.live.get(key);
        if (live) this.live.set(key, { ...live, partial });
        this.#update();
      },
    });
    this.meter.conclude(episode.result, earlier);
    if (this.meter.fatal) this.#end('failed', this.meter.fatal);
    try {
      await saving.catch(() => undefined);
      if (this.stores || cast.design?.remembers) await save(episode);
    } finally {
      this.results.set(key, episode.result);
      this.live.delete(key);
    }
    await this.#conclude(job, episode);
  }

  async #conclude(job: Job, episode: Episode): Promise<void> {
    this.#pace?.advance(job, episode.result);
    if (episode.result.status !== 'cancelled') this.#unended--;
    this.#update(NOBODY_WAITS);
    await this.onEpisode?.(episode);
  }
}

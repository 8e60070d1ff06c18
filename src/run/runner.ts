import { abortable } from '../core/abortable.ts';
import { episodeKey, type Episode, type Result } from '../core/episode.ts';

import type { EpisodePlan } from '../core/loop.ts';
import type { Reply } from '../core/message.ts';

import type { ConnectOptions } from '../models/backend.ts';
import type { PersonTurn } from '../models/stand-ins/person.ts';
import { readPinned } from '../packs/pinned.ts';
import type { Run } from '../store/run.ts';
import { readEpisode, readResults, saveEpisode, saveRun } from '../store/runs.ts';
import { withForkedReply } from './fork.ts';
import { findHelper, helperServices, type HelperTurn, type RunHelper } from './helper.ts';
import { jobKey, playJob, type Job } from './job.ts';
import { Meter } from './meter.ts';
import { planRun } from './plan.ts';
import { findPlayer, type Player } from './player.ts';
import { aloneOn } from './run-lock.ts';

/** `capped`: the token cap was reached. `failed`: see the runner's `error`. All but `finished` can be resumed. */
export type Phase = 'waiting' | 'preparing' | 'running' | 'finished' | 'stopped' | 'capped' | 'failed';

/** What a model needs that a run never records. */
export type Secrets = Pick<ConnectOptions, 'key' | 'file'>;

export interface RunSecrets {
  player?: Secrets;
  helper?: Secrets;
  /** The keys of the services that environments call, by address. */
  services?: Record<string, string>;
}

export interface LiveEpisode {
  episode: Episode;
  /** The reply that is streaming in. */
  partial?: Pick<Reply, 'text' | 'reasoning'>;
}

const NOBODY_WAITS = { personTurn: undefined, helperTurn: undefined };

/** Whether a resumed run plays an episode: one not begun, stopped half-way, or failed through no fault of the agent. */
export function isOpen(result: Result | undefined): boolean {
  return !result || result.status === 'cancelled' || result.status === 'error';
}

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

  readonly #stopper = new AbortController();
  #ending?: { phase: Phase; error?: unknown };

  #pace = { since: 0, played: 0, open: 0 };

  constructor(
    public run: Run,
    private readonly secrets: RunSecrets = {},
  ) {
    this.meter = new Meter(run.config);
  }

  get active(): boolean {
    return this.phase === 'waiting' || this.phase === 'preparing' || this.phase === 'running';
  }

  /** The time left at the pace so far. */
  get msLeft(): number | undefined {
    const { since, played, open } = this.#pace;
    return played > 0 ? ((performance.now() - since) / played) * (open - played) : undefined;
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

  /** Ends all work at once. The first reason stands. */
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
    const jobs = await abortable(planRun(this.run.config), signal);

    this.#update({ loading: { text: 'Connecting to the model' } });
    const options: ConnectOptions = {
      signal,
      onProgress: (loading) => this.#update({ loading }),
      onRateLimit: () => this.meter.throttle.backOff(),
    };
    const { config } = this.run;
    const player = await findPlayer(config, { ...options, ...this.secrets.player }, (personTurn) =>
      this.#update({ personTurn }),
    );
    let helper: RunHelper | undefined;
    try {
      helper = await findHelper(config, jobs, player, { ...options, ...this.secrets.helper }, (helperTurn) =>
        this.#update({ helperTurn }),
      );
      this.run = { ...this.run, planned: jobs.length };
      await this.#saveRun(player);
      const open = jobs.filter((job) => isOpen(this.results.get(jobKey(job))));
      await this.#playAll(open, player, helper);
      await this.#saveRun(player);
    } finally {
      await Promise.all([player.connection?.close(), helper?.connection?.close()]);
    }
  }

  #saveRun({ connection }: Player): Promise<void> {
    this.run = { ...this.run, info: connection && { ...this.run.info, ...connection.info() } };
    return saveRun(this.run);
  }

  async #playAll(queue: Job[], player: Player, helper?: RunHelper): Promise<void> {
    this.#pace = { since: performance.now(), played: 0, open: queue.length };
    this.#update({ phase: 'running', loading: undefined });
    const model = player.connection && this.meter.around(player.connection);
    const agent = withForkedReply(model ? () => model : player.agent, this.run.config);
    const shared = helper && helperServices(this.meter.around(helper.model), helper.name);
    const services = new Map(
      [...new Set(queue.map(({ environment }) => environment))].map((environment) => [
        environment,
        { ...shared, ...environment.services?.(this.run.config.options, readPinned, this.secrets.services) },
      ]),
    );
    const lane = async (): Promise<void> => {
      for (let job; !this.#stopper.signal.aborted && !this.meter.atCap && (job = queue.shift());) {
        await this.#play(job, { agent, services: services.get(job.environment) }).catch((error: unknown) =>
          this.#end('failed', error),
        );
      }
    };
    await Promise.all(
      Array.from({ length: Math.min(player.concurrency, helper?.concurrency ?? Infinity) }, lane),
    );
    if (this.#pace.played < this.#pace.open) this.#end('capped');
  }

  async #play(job: Job, cast: Pick<EpisodePlan, 'agent' | 'services'>): Promise<void> {
    const key = jobKey(job);
    const prefix = this.results.has(key) ? (await readEpisode(this.run.id, key))?.log : undefined;
    // The cap lets replies in flight arrive, as they are paid for, and pauses each episode at its next request.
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
        this.#update(NOBODY_WAITS);
        // A step is written while the next request is on its way, and never while the one after that is.
        await saving;
        saving = save(episode, true);
        saving.catch(() => undefined);
        if (this.meter.atCap) pause.abort();
      },
      onProgress: (partial) => {
        const live = this.live.get(key);
        if (live) this.live.set(key, { ...live, partial });
        this.#update();
      },
    });
    if (this.meter.fatal) this.#end('failed', this.meter.fatal);
    try {
      await saving.catch(() => undefined);
      await save(episode);
    } finally {
      this.results.set(key, episode.result);
      this.live.delete(key);
    }
    if (episode.result.status !== 'cancelled') this.#pace.played++;
    this.#update(NOBODY_WAITS);
    await this.onEpisode?.(episode);
  }
}

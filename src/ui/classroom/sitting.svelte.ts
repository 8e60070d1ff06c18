import { after, noModel, play, type Exercise } from '../../classroom/play.ts';
import type { Agent } from '../../core/agent.ts';
import type { Episode } from '../../core/episode.ts';
import { repliesGiven } from '../../core/inner-calls.ts';
import type { Reply } from '../../core/message.ts';
import type { Model, ModelRequest } from '../../core/model.ts';
import type { ModelChoice } from '../../models/backend.ts';
import { person, type PersonTurn } from '../../agents/person.ts';
import type { LiveEpisode, Secrets } from '../../run/runner.ts';

export interface SittingPlan {
  exercise: Exercise;
  /** Without one, the exercise's code plays alone. If it has none, the person at the keyboard plays. */
  model?: { choice: ModelChoice; secrets: Secrets };
  /** If true, the person is given each request as a model would be, and writes its reply. */
  asModel?: boolean;
  /** Replies that were given earlier, to go on from. */
  replies?: Reply[];
  /** Awaited before each request, and at the end. */
  onEpisode?(episode: Episode): Promise<void>;
}

/**
 * One episode that is played on a classroom page. It is not stored as a run, because a run's report would show the
 * answer.
 */
export class Sitting {
  episode = $state.raw<Episode>();
  turn = $state.raw<PersonTurn>();
  /** The request that waits for a person who plays the model. */
  asked = $state.raw<{ request: ModelRequest; answer(reply: Reply): void }>();
  partial = $state.raw<LiveEpisode['partial']>();
  loading = $state.raw<{ text: string; fraction?: number }>({ text: 'Starting' });
  playing = $state(true);
  error = $state.raw<unknown>();
  readonly #stopper = new AbortController();

  constructor(readonly plan: SittingPlan) {
    this.#start()
      .catch((error: unknown) => (this.error = this.#stopper.signal.aborted ? undefined : error))
      .finally(() => ([this.playing, this.turn] = [false, undefined]));
  }

  stop(): void {
    this.#stopper.abort();
  }

  async #start(): Promise<void> {
    const { model } = this.plan;
    if (!model) return this.#play();
    const { connect } = await import('../../models/backends.ts');
    const { signal } = this.#stopper;
    const connection = await connect(model.choice, {
      ...model.secrets,
      signal,
      onProgress: (loading) => (this.loading = loading),
    });
    await this.#play(connection).finally(() => connection.close());
  }

  #agent(model?: Model): Agent {
    const { asModel, exercise } = this.plan;
    if (model) return () => model;
    if (asModel)
      return () => ({ reply: (request) => new Promise((answer) => (this.asked = { request, answer })) });
    return exercise.agent?.code === undefined ? person((turn) => (this.turn = turn)) : noModel;
  }

  async #play(model?: Model): Promise<void> {
    const { exercise, replies = [], onEpisode } = this.plan;
    const show = async (episode: Episode): Promise<void> => {
      if (episode.result.status === 'cancelled' && repliesGiven(episode.log) < replies.length) return;
      await onEpisode?.(episode);
      [this.episode, this.turn, this.partial] = [episode, undefined, undefined];
    };
    const agent = after(replies, this.#agent(model));
    const { signal } = this.#stopper;
    await show(
      await play(exercise, {
        agent,
        signal,
        onRequest: show,
        onProgress: (partial) => (this.partial = partial),
      }),
    );
  }
}

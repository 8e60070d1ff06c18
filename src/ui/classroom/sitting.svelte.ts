import { after, play, type Exercise } from '../../classroom/play.ts';
import type { Episode } from '../../core/episode.ts';
import type { Reply } from '../../core/message.ts';
import type { Model } from '../../core/model.ts';
import type { ModelChoice } from '../../models/backend.ts';
import { person, type PersonTurn } from '../../agents/person.ts';
import type { LiveEpisode, Secrets } from '../../run/runner.ts';

export interface SittingPlan {
  exercise: Exercise;
  /** Without one, the person at the keyboard plays. */
  model?: { choice: ModelChoice; secrets: Secrets };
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

  async #play(model?: Model): Promise<void> {
    const { exercise, replies = [], onEpisode } = this.plan;
    const show = async (episode: Episode): Promise<void> => {
      if (episode.result.status === 'cancelled' && episode.log.steps.length < replies.length) return;
      await onEpisode?.(episode);
      [this.episode, this.turn, this.partial] = [episode, undefined, undefined];
    };
    const agent = after(replies, model ? () => model : person((turn) => (this.turn = turn)));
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

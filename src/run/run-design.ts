import { loadDesign } from '../agents/load-design.ts';
import type { Design } from '../core/design.ts';
import type { Log } from '../core/episode.ts';
import type { Message } from '../core/message.ts';
import { lastConversation } from '../core/transcript.ts';
import type { RunConfig } from '../store/run.ts';
import { readEpisode, readResult } from '../store/runs.ts';
import { jobKey, type Job } from './job.ts';

/** The design that a run names. A user's module starts to run here, so call this only when the user has asked for it. */
export async function findDesign({ agent }: Pick<RunConfig, 'agent'>): Promise<Design | undefined> {
  if (agent?.code === undefined) return agent && loadDesign(agent.name);
  return (await import('../agents/module/design.ts')).designOf({ name: agent.name, text: agent.code });
}

/** What the agent last saw and said. The world's last turn is left out, because it may give the answer away. */
export function lastExchange({ steps }: Log): Message[] {
  return lastConversation({ steps }).map((message) => ({ ...message, native: undefined }));
}

/** For a design that remembers: plays the trials of a task one after another, and shows each the latest that failed. */
export class TrialMemory {
  readonly #latest = new Map<string, Promise<unknown>>();

  constructor(private readonly run: string) {}

  inTurn(job: Job, play: (job: Job, lastFailure?: Message[]) => Promise<void>): Promise<void> {
    const task = jobKey({ ...job, trial: 0 });
    const played = Promise.resolve(this.#latest.get(task)).then(async () =>
      play(job, await this.#lastFailure(job)),
    );
    this.#latest.set(task, played);
    return played;
  }

  async #lastFailure(job: Job): Promise<Message[] | undefined> {
    for (let trial = job.trial - 1; trial >= 0; trial--) {
      const key = jobKey({ ...job, trial });
      const { score, stepCount } = (await readResult(this.run, key)) ?? {};
      const failed = (score ?? 1) < 1 && stepCount ? await readEpisode(this.run, key) : undefined;
      if (failed) return lastExchange(failed.log);
    }
    return undefined;
  }
}

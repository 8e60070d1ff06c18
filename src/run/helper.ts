import { HELPER_SERVICE, type HelperAnswer, type HelperRequest } from '../common/helper.ts';
import { InputError } from '../core/errors.ts';
import { splitReasoning } from '../core/message.ts';
import type { Model } from '../core/model.ts';
import type { Services } from '../core/service-log.ts';
import type { ConnectOptions, Connection } from '../models/backend.ts';
import { connect } from '../models/backends.ts';
import { standInOf } from '../models/stand-ins/index.ts';
import type { RunConfig } from '../store/run.ts';
import { adaptedTask, type Job } from './job.ts';
import type { Player } from './player.ts';

const SAMPLING = { temperature: 0, maxTokens: 512, thinkingBudget: 0, seed: 0 };

/** A world that waits for a person to play the helper's part. */
export interface HelperTurn extends HelperRequest {
  answer(text: string): void;
}

/** Whoever hosts or judges a run's tasks. */
export interface RunHelper {
  model: Model;
  name: string;
  /** Present if it was opened for the helper alone. */
  connection?: Connection;
  /** The most episodes that it can serve at once. */
  concurrency?: number;
}

/** Finds the helper, if any task needs one. Unless the run names one, the player's own model helps. */
export async function findHelper(
  { helper, model, options: chosen }: RunConfig,
  jobs: Job[],
  player: Player,
  options: ConnectOptions,
  askPerson: (turn: HelperTurn) => void,
): Promise<RunHelper | undefined> {
  const roleIn = (job: Job): string | undefined => job.environment.rules(adaptedTask(job, chosen)).helper;
  const needy = jobs.find(roleIn);
  if (!needy) return undefined;
  if (helper?.spec === 'person') {
    const reply: Model['reply'] = ({ messages, schema, role }: HelperRequest) =>
      new Promise((resolve) => askPerson({ messages, schema, role, answer: (text) => resolve({ text }) }));
    return { model: { reply }, name: 'a person', concurrency: 1 };
  }
  const selfJudged = `${model.spec}, the player itself (self-judged)`;
  if (helper && !standInOf(helper.spec)) {
    const connection = await connect(helper, options);
    return {
      model: connection,
      name: helper.spec === model.spec ? selfJudged : helper.spec,
      connection,
      concurrency: connection.concurrency,
    };
  }
  if (!helper && player.connection) return { model: player.connection, name: selfJudged };
  throw new InputError(
    `${needy.pack} needs a language model as its ${roleIn(needy)}. Choose one, or name one with --helper-model.`,
  );
}

export function helperServices(model: Model, by: string): Services {
  return {
    async [HELPER_SERVICE](request, signal): Promise<HelperAnswer> {
      const reply = await model.reply({ ...(request as HelperRequest), ...SAMPLING, signal });
      return { text: splitReasoning(reply).answer.trim(), by };
    },
  };
}

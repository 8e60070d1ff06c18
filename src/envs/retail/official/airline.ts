import * as z from 'zod/mini';
import type { PackSource, PinnedFile } from '../../../core/pack.ts';
import { shorten } from '../../../lib/words.ts';
import { AIRLINE_FILES } from '../manifest.ts';
import type { AirlineTask } from '../task.ts';
import { airlineDatabaseSchema } from '../world/airline/records.ts';
import { flagRefusal, readJson, readText, TITLE_LENGTH } from './read.ts';

const GUIDELINES = `You are a customer who is writing to an airline's agent. The scenario below says who you are and what you want.
Write one short message at a time, in your own words and with the temper that the scenario gives you.
Tell the agent only what the present step needs, and keep the rest until it comes up.
You know nothing but the scenario. If you are asked for something that it does not give, such as an id, say that you do not have it.
Once your matter is settled, send ###STOP### as a message by itself, which ends the conversation.`;

const conversationsSchema = z.array(
  z.object({
    task_id: z.int(),
    info: z.object({
      task: z.object({
        instruction: z.string(),
        actions: z.array(z.object({ name: z.string(), kwargs: z.record(z.string(), z.unknown()) })),
        outputs: z.array(z.string()),
      }),
    }),
  }),
);

/** The one edit that upstream made to its tasks between the conversations and the pinned commit. */
const reworded = (instruction: string): string =>
  instruction.replace(/^You (?:are +)?(?='?[a-z]+_[a-z]+_\d+)/, 'Your user id is ');

/** Upstream's list of tasks is a Python program, so they are read from its published conversations, which quote them. */
export async function loadAirline(source: PackSource): Promise<AirlineTask[]> {
  const read = async <T>(schema: z.ZodMiniType<T>, file: PinnedFile): Promise<T> =>
    readJson(schema, await readText(source, file));
  const { shape } = airlineDatabaseSchema;
  const [flights, users, reservations, conversations, policy] = await Promise.all([
    read(shape.flights, AIRLINE_FILES.flights),
    read(shape.users, AIRLINE_FILES.users),
    read(shape.reservations, AIRLINE_FILES.reservations),
    read(conversationsSchema, AIRLINE_FILES.conversations),
    readText(source, AIRLINE_FILES.policy),
  ]);
  const database = { flights, users, reservations };
  const tasks = new Map(conversations.map(({ task_id, info }) => [task_id, info.task]));
  return [...tasks]
    .sort(([a], [b]) => a - b)
    .map(([index, { instruction, actions, outputs }]) => {
      const scenario = reworded(instruction);
      const task: AirlineTask = {
        id: String(index),
        title: shorten(scenario, TITLE_LENGTH),
        domain: 'airline',
        policy: policy.text,
        database,
        customer: { guidelines: GUIDELINES, scenario },
        actions: actions.map(({ name, kwargs }) => ({ tool: name, args: kwargs })),
        facts: outputs,
        assertions: [],
      };
      return { ...task, flag: flagRefusal(task) };
    });
}

import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { Random } from '../core/random.ts';
import { protocolNameSchema } from '../core/settings.ts';
import type { PackContent } from '../envs/kit/pack-file.ts';
import { MODULE_HOST } from '../envs/registry.ts';
import { parseBaseUrl } from '../models/address.ts';
import { modelChoiceSchema } from '../models/backend.ts';
import { lookUpPack } from '../packs/catalogue.ts';
import { loadPack } from '../packs/load.ts';
import { readOwnPack } from '../packs/pack-file.ts';
import type { Job } from '../run/job.ts';
import { packLink, unpackLink } from '../share/link.ts';
import { redact } from '../share/redact.ts';
import { jobOf } from './play.ts';

export const MAX_TASKS = 50;

/** What a teacher may let students change about a model's agent. */
export const EDITABLE = {
  instructions: 'The instructions',
  example: 'The worked example, on or off',
  temperature: 'The temperature',
  protocol: 'How actions are written',
  design: 'The design, such as plan, reflect or critic',
  code: "The agent's code, which asks the model and acts",
};
export type Editable = keyof typeof EDITABLE;

export const assignmentSchema = z.object({
  kind: z.literal('assignment'),
  title: z.string().check(z.minLength(1)),
  /** The teacher's words to the class. */
  message: z.string(),
  /** If a pack's task ids change with the seed, `position` finds the task by its index instead. */
  tasks: z
    .array(z.object({ pack: z.string(), id: z.string(), position: z.int().check(z.gte(0)) }))
    .check(z.minLength(1), z.maxLength(MAX_TASKS)),
  /** The teacher's own packs as pack files, cut down to the chosen tasks. */
  packs: z.array(z.looseObject({ id: z.string() })),
  seed: z.int(),
  seedPerStudent: z.boolean(),
  /** Whether each student's seed gives tasks in the language that `seed` does. Earlier assignments lack it. */
  sameLanguage: z.optional(z.boolean()),
  /** The number of attempts allowed for each task. Without it, there is no limit. */
  attempts: z.optional(z.int().check(z.gte(1))),
  /** With `code`, the student's code plays, and has no model to ask. */
  player: z.enum(['student', 'model', 'code']),
  /** The class's shared model. Without it, each student chooses one. */
  model: z.optional(modelChoiceSchema),
  protocol: z.optional(protocolNameSchema),
  editable: z.array(z.enum(Object.keys(EDITABLE) as Editable[])),
  /** Questions that students answer in writing. */
  questions: z.array(z.string()),
});
export type Assignment = z.infer<typeof assignmentSchema>;

export function packAssignment(assignment: Assignment): Promise<string> {
  const { model } = assignment;
  if (model?.baseUrl) parseBaseUrl(model.baseUrl);
  const checked = check(assignmentSchema, { ...assignment, model: model && redact(model) }, 'The assignment');
  return packLink(
    checked,
    'Each of your own tasks carries its tables, so choose fewer tasks or smaller tables.',
  );
}

export async function unpackAssignment(token: string): Promise<Assignment> {
  return check(assignmentSchema, await unpackLink(token), 'This assignment');
}

/** Whether playing an assignment's tasks runs code that came with it. */
export function carriesCode({ packs }: Assignment): boolean {
  return packs.some(({ env }) => env === MODULE_HOST.id);
}

/** Whether students hand in a design or an agent's code. */
export function asksForAgent({ editable }: Assignment): boolean {
  return editable.includes('design') || editable.includes('code');
}

/** Normalises a name, so that it compares equal if the student types it again with other case or spacing. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

export function seedOf({ seed, seedPerStudent, sameLanguage }: Assignment, name: string): number {
  if (!seedPerStudent) return seed;
  const random = new Random(seed, nameKey(name));
  // A generator that writes in two languages swaps them between odd and even seeds.
  return sameLanguage ? 2 * random.int(1, 2 ** 30 - 1) + Math.abs(seed % 2) : random.int(1, 2 ** 31 - 1);
}

/** Whether a task can be played in any student's browser, with no helper, server or large download. */
export function suitsClass({ environment, task, options = {} }: Job): boolean {
  const { helper, options: needed = [] } = environment.rules(task);
  return !helper && needed.every((name) => name in options) && (environment.canHost?.(task, options) ?? true);
}

async function loadChosen(
  { packs }: Assignment,
  pack: string,
  chosen: Assignment['tasks'],
  seed: number,
): Promise<PackContent> {
  const own = packs.find(({ id }) => id === pack);
  if (!own && !lookUpPack(pack)?.builtIn)
    throw new InputError(
      `This version of Benchtop has no built-in pack "${pack}". Reload the page to update.`,
    );
  const ids = chosen.map(({ id }) => id);
  const content = own
    ? await readOwnPack({ name: pack, text: JSON.stringify(own) })
    : await loadPack({ id: pack }, seed, ids);
  const named = ids.flatMap((id) => content.tasks.find((task) => task.id === id) ?? []);
  if (named.length === ids.length) return { ...content, tasks: named };
  const { tasks } = own ? content : await loadPack({ id: pack }, seed);
  const placed = chosen.flatMap(({ position }) => tasks[position] ?? []);
  if (placed.length < ids.length)
    throw new InputError(`The pack ${pack} lacks some of this assignment's tasks.`);
  return { ...content, tasks: placed };
}

/** The assignment's tasks under one seed, in its order. */
export async function loadJobs(assignment: Assignment, seed: number): Promise<Job[]> {
  const jobs = new Map<Assignment['tasks'][number] | undefined, Job>();
  for (const [pack, chosen] of groupBy(assignment.tasks, ({ pack }) => pack)) {
    const { env, protocol, tasks } = await loadChosen(assignment, pack, chosen, seed);
    for (const [index, task] of tasks.entries())
      jobs.set(chosen[index], await jobOf(pack, env, task, assignment.protocol ?? protocol));
  }
  return assignment.tasks.flatMap((chosen) => jobs.get(chosen) ?? []);
}

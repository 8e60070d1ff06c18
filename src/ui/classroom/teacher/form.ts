import * as z from 'zod/mini';
import { assignmentSchema, MAX_TASKS, type Assignment } from '../../../classroom/assignment.ts';
import { InputError } from '../../../core/errors.ts';
import { toPackJson } from '../../../envs/kit/pack-file.ts';
import { modelChoiceSchema } from '../../../models/backend.ts';
import { lookUpPack } from '../../../packs/catalogue.ts';
import { loadPack } from '../../../packs/load.ts';
import type { PackRef } from '../../../store/run.ts';

/** The assignment form's content. */
export const formSchema = z.extend(
  z.pick(assignmentSchema, {
    message: true,
    seed: true,
    seedPerStudent: true,
    protocol: true,
    editable: true,
  }),
  {
    title: z.string(),
    /** `title` is kept for a task whose id is only its place in a file, to notice when another takes that place. */
    tasks: z.array(
      z.object({ pack: z.string(), id: z.string(), position: z.int(), title: z.optional(z.string()) }),
    ),
    attempts: z.optional(z.number()),
    agent: z.enum(['student', 'shared', 'own', 'code']),
    model: modelChoiceSchema,
    questions: z.string(),
  },
);
export type Form = z.infer<typeof formSchema>;

export const blankForm = (): Form => ({
  title: '',
  message: '',
  tasks: [],
  // The seed is never 0, because the opening page shows the reference solver solving tasks of that seed.
  seed: 1 + Math.floor(Math.random() * 2 ** 30),
  seedPerStudent: true,
  attempts: 3,
  agent: 'student',
  model: { spec: 'ollama:' },
  editable: ['instructions'],
  questions: '',
});

export const isBegun = (form?: Form): boolean =>
  Boolean(form && (form.title || form.message || form.questions || form.tasks.length));

/** An own pack, cut down to the chosen tasks. */
async function cutDown(pack: PackRef, { tasks, seed }: Form): Promise<Assignment['packs'][number]> {
  const content = await loadPack(pack, seed);
  const wanted = tasks.filter((task) => task.pack === pack.id);
  const isChosen = (one: Form['tasks'][number], { id, title }: { id: string; title: string }): boolean =>
    one.id === id && (one.title ?? title) === title;
  const gone = wanted.filter((one) => !content.tasks.some((task) => isChosen(one, task)));
  if (gone.length > 0)
    throw new InputError(
      `The pack ${pack.id} has changed, and no longer has what you chose as ${gone.map(({ id }) => id).join(', ')}. Take that out.`,
    );
  return toPackJson({
    ...content,
    tasks: content.tasks.filter((task) => wanted.some((one) => isChosen(one, task))),
  });
}

export async function toAssignment(form: Form, own: PackRef[]): Promise<Assignment> {
  const { tasks, seed, seedPerStudent, attempts, agent, model } = form;
  if (!form.title.trim()) throw new InputError('Give the assignment a title.');
  if (tasks.length === 0 || tasks.length > MAX_TASKS)
    throw new InputError(`Choose from 1 to ${MAX_TASKS} tasks.`);
  if (agent === 'shared' && model.spec.endsWith(':')) throw new InputError("Name the class's model.");
  const lost = tasks.find(({ pack }) => !lookUpPack(pack)?.builtIn && own.every(({ id }) => id !== pack));
  if (lost) throw new InputError(`This browser no longer has the pack ${lost.pack}. Take its tasks out.`);
  const used = own.filter(({ id }) => tasks.some(({ pack }) => pack === id));
  const byModel = agent === 'shared' || agent === 'own';
  return {
    kind: 'assignment',
    title: form.title.trim(),
    message: form.message.trim(),
    tasks,
    packs: await Promise.all(used.map((pack) => cutDown(pack, form))),
    seed,
    seedPerStudent,
    sameLanguage: true,
    attempts,
    player: byModel ? 'model' : agent,
    model: agent === 'shared' ? model : undefined,
    protocol: byModel ? form.protocol : undefined,
    editable: byModel ? form.editable : agent === 'code' ? ['code'] : [],
    questions: form.questions
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  };
}

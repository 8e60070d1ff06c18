import * as z from 'zod/mini';
import { LESSONS } from '../../../fixtures/lessons.ts';
import { mergeWork } from '../../classroom/merge-work.ts';
import {
  fromStored,
  mergeDrafts,
  storedDraftSchema,
  toStored,
  writtenIn,
} from '../../classroom/pack-draft.ts';
import { workSchema } from '../../classroom/work.ts';
import { valueIf } from '../../core/check.ts';
import { sameContent } from '../../core/json.ts';
import { freeName } from '../../lib/free-name.ts';
import { count } from '../../lib/words.ts';
import type { Merged, MergePreference } from '../../offline/backup.ts';
import { listedSchema } from '../classroom/memory.ts';
import { changesIn, NO_MODEL, studentFormSchema } from '../classroom/student/form.ts';
import { formSchema, isBegun } from '../classroom/teacher/form.ts';
import { agentSchema, PREFIX as AGENTS } from '../new-run/own-agents.svelte.ts';
import { recall } from '../preferences.ts';

/** How each kind of thing that the pages keep is joined with its copy in a backup. */

/** A value of this browser's that cannot be read counts as none. */
function merger<T>(
  schema: z.ZodMiniType<T>,
  merge: (here: T | undefined, backedUp: T, name: string) => Merged,
): MergePreference {
  return (name, here, given) => {
    const backedUp = valueIf(schema, given);
    if (backedUp === undefined) return { note: `"${name}" in the backup cannot be read, and was left out.` };
    return merge(valueIf(schema, here), backedUp, name);
  };
}

const counted = (...parts: [number, string][]): string =>
  parts.flatMap(([number, noun]) => (number > 0 ? count(number, noun) : [])).join(' and ');

const packDraft = merger(storedDraftSchema, (stored, backedUp) => {
  const here = fromStored(stored);
  const { draft, renamed } = mergeDrafts(here, fromStored(backedUp));
  const gain = counted(
    [writtenIn(draft).length - writtenIn(here).length, 'task'],
    [draft.tables.length - here.tables.length, 'table'],
  );
  const note = renamed
    .map(
      ([from, to]) =>
        `Your draft has another table ${from}, so the backup's is named ${to}. Change the SQL that means it.`,
    )
    .join(' ');
  return gain ? { value: toStored(draft), restored: `${gain} to your draft of own tasks`, note } : {};
});

const work = merger(workSchema, (stored, backedUp) => {
  const here = stored ?? { ...backedUp, attempts: [], answers: [] };
  const value = mergeWork(here, backedUp);
  const gain = counted(
    [value.attempts.filter((attempt) => !here.attempts.includes(attempt)).length, 'attempt'],
    [
      value.answers.filter((answer, index) => answer !== (here.answers[index] ?? '')).length,
      'written answer',
    ],
  );
  return gain ? { value, restored: `${gain} by ${value.name}` } : {};
});

const assignments = merger(listedSchema, (here = [], backedUp) => {
  const added = backedUp.filter(({ id }) => here.every((own) => own.id !== id));
  const titles = added.map(({ title }) => `"${title}"`).join(', ');
  return added.length > 0
    ? { value: [...here, ...added], restored: `${count(added.length, 'assignment')}: ${titles}` }
    : {};
});

const lessons = merger(z.array(z.string()), (here = [], backedUp) => {
  const added = backedUp.filter((id) => !here.includes(id));
  return added.length > 0
    ? { value: [...here, ...added], restored: count(added.length, 'finished lesson') }
    : {};
});

const agent = merger(agentSchema, (_, { name: wanted, code }) => {
  const codeOf = (name: string): string | undefined => valueIf(agentSchema, recall(AGENTS + name))?.code;
  const name = freeName(wanted, (free) => (codeOf(free) ?? code) !== code);
  if (codeOf(name) !== undefined) return {};
  return {
    name: AGENTS + name,
    value: { name, code },
    restored: `the agent ${wanted}${name === wanted ? '' : `, as ${name}`}`,
  };
});

const notRestored = (what: string): string => `Not restored, as this browser has its own: ${what}.`;

/** Each part of the agent comes back, unless the student has changed that part here too. */
const edits = merger(studentFormSchema, (here, backedUp) => {
  const [own, given] = [changesIn(here?.edits), changesIn(backedUp.edits)];
  const joined = { ...given, ...own };
  const choice = here && here.choice.spec !== NO_MODEL ? here.choice : backedUp.choice;
  const value = { ...(here ?? backedUp), choice, edits: { ...(here ?? backedUp).edits, ...joined } };
  const what = "a student's edits to the agent";
  const isModelNew = choice.spec !== (here?.choice.spec ?? NO_MODEL);
  const restored = sameContent(joined, own) ? isModelNew && "a student's choice of model" : what;
  return {
    ...(restored && { value, restored }),
    ...(!sameContent(joined, { ...own, ...given }) && { note: notRestored(what) }),
  };
});

/** For what there can be only one of. This browser's stays, unless it is empty. */
function single(what: string, isEmpty = (value: unknown): boolean => !value): MergePreference {
  return (_, here, value) => {
    if (isEmpty(value) || sameContent(here, value)) return {};
    return isEmpty(here) ? { value, restored: what } : { note: notRestored(what) };
  };
}

/** A pack that came back under another name is still the one that the form means. */
const assignmentForm: MergePreference = (name, here, given, packIds) => {
  const form = valueIf(formSchema, given);
  const tasks = form?.tasks.map((task) => ({ ...task, pack: packIds.get(task.pack) ?? task.pack }));
  const merge = single('the assignment that was being made', (value) => !isBegun(valueIf(formSchema, value)));
  return merge(name, here, form && { ...form, tasks }, packIds);
};

/** A page that was begun again, or that has its first code, holds nothing of the reader's. */
const exercise: MergePreference = (name, ...values) => {
  const pages = LESSONS.flatMap(({ id, title, pages }) =>
    pages.map(({ activity }, index) =>
      activity.kind === 'code'
        ? { ...activity.program, what: `the code of the lesson "${title}"` }
        : { name: `${id}.${index + 1}`, starter: '', what: `page ${index + 1} of the lesson "${title}"` },
    ),
  );
  const page = pages.find((each) => name === `classroom.exercise.${each.name}`);
  const isEmpty = (value: unknown): boolean =>
    Object.values(value ?? {})
      .flat()
      .every((part) => !part || part === page?.starter);
  return single(page?.what ?? 'what was written in a lesson', isEmpty)(name, ...values);
};

const MERGERS: [start: string, merge: MergePreference][] = [
  ['classroom.draft', packDraft],
  ['classroom.work.', work],
  ['classroom.made', assignments],
  ['classroom.opened', assignments],
  ['classroom.lessons', lessons],
  ['classroom.exercise.', exercise],
  ['classroom.name.', single("the student's name on an assignment")],
  ['classroom.edits.', edits],
  ['classroom.assign', assignmentForm],
  ['own-work.', single('the form for your own work')],
  ['experiment', single('the form for an experiment')],
  [AGENTS, agent],
];

export const mergePreference: MergePreference = (name, ...values) => {
  const [, merge = single(`the setting "${name}"`, (value) => value === undefined)] =
    MERGERS.find(([start]) => name.startsWith(start)) ?? [];
  return merge(name, ...values);
};

import { writeCsv } from '../lib/csv/write.ts';
import { messageOf } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { sum } from '../core/statistics.ts';
import { count } from '../lib/words.ts';
import { VERSION } from '../store/versions.ts';
import { nameKey, unpackAssignment, type Assignment } from './assignment.ts';
import type { Received } from './collect.ts';
import type { Mark } from './mark.ts';
import { hashOf, type Attempt } from './work.ts';

export interface Student extends Received {
  notes: string[];
}

/** The hand-ins for one assignment. */
export interface Sheet {
  id: string;
  assignment: Assignment;
  students: Student[];
}

export interface GradedStudent extends Student {
  /** Absent until the replay is done, or if it failed. */
  marks?: Mark[];
}

const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

/** Keeps each student's latest file. Files with one name from two browsers may be from namesakes, so both stay. */
function listStudents(received: Received[]): Student[] {
  const versions = groupBy(received, ({ handIn }) => JSON.stringify([handIn.id, nameKey(handIn.name)]));
  const students = [...versions.values()].map((files): Student => {
    const latest = files.reduce((a, b) => (b.handIn.saved > a.handIn.saved ? b : a));
    const times = new Set(files.map(({ handIn }) => handIn.saved)).size;
    const repeats = times > 1 ? [`Handed in ${times} times. The latest counts.`] : [];
    return { ...latest, notes: [...(latest.notes ?? []), ...repeats] };
  });
  for (const student of students) {
    const others = students.filter((other) => other !== student).map(({ handIn }) => handIn);
    if (others.some(({ name }) => nameKey(name) === nameKey(student.handIn.name)))
      student.notes.push('Another hand-in has the same name.');
    const copy = others.find(({ id }) => id === student.handIn.id);
    if (copy) student.notes.push(`This is the same piece of work as that of ${copy.name}.`);
  }
  return students.sort((a, b) => byName.compare(a.handIn.name, b.handIn.name));
}

/**
 * Groups hand-ins by assignment, with the largest class first. Assignments that differ in any detail count as
 * different ones.
 */
export async function sortHandIns(received: Received[]): Promise<{ sheets: Sheet[]; problems: string[] }> {
  const [opened, problems]: [(Omit<Sheet, 'students'> & { files: Received[] })[], string[]] = [[], []];
  for (const [token, files] of groupBy(received, ({ handIn }) => handIn.assignment)) {
    try {
      const assignment = await unpackAssignment(token);
      opened.push({ id: await hashOf(assignment), assignment, files });
    } catch (error) {
      problems.push(
        ...files.map(({ file }) => `${file}: its assignment cannot be read. ${messageOf(error)}`),
      );
    }
  }
  const sheets = [...groupBy(opened, ({ id }) => id)].map(([id, same]) => ({
    id,
    assignment: same[0]?.assignment as Assignment,
    students: listStudents(same.flatMap(({ files }) => files)),
  }));
  return { sheets: sheets.sort((a, b) => b.students.length - a.students.length), problems };
}

export const points = (score: number): number => Number(score.toFixed(2));

/** A task that was not finished counts 0. If a task could not be graded, there is no total. */
export function totalOf(marks?: Mark[]): number | undefined {
  if (!marks || marks.some(({ score }) => score === null)) return undefined;
  return points(sum(marks.map(({ score }) => score ?? 0)));
}

export function flagsOf({ notes, marks = [] }: GradedStudent): string[] {
  return [...notes, ...marks.flatMap(({ flag }, index) => (flag ? `Task ${index + 1}: ${flag}` : []))];
}

/** What a teacher should know about the versions of Benchtop that a class played with. */
export function versionNotesOf(students: GradedStudent[]): string[] {
  const isOther = ({ ending }: Attempt): boolean => ending !== undefined && ending.benchtop !== VERSION;
  const others = students.filter(({ handIn }) => handIn.attempts.some(isOther)).length;
  const unmarked = students.flatMap(({ marks = [] }) => marks).filter(({ otherTask }) => otherTask).length;
  return [
    others > 0 &&
      `${count(others, 'hand-in')} came from another version of Benchtop than this one (${VERSION}). Every score here is from a replay in this version.`,
    unmarked > 0 &&
      `Left out of the marks and the means: ${count(unmarked, 'task')} where the student played something other than today's task. The flags say which.`,
  ].filter((note) => note !== false);
}

export function gradebookCsv({ tasks, questions, editable }: Assignment, students: GradedStudent[]): string {
  const asksForCode = editable.includes('code');
  const header = [
    'name',
    ...tasks.map(({ pack, id }, index) => `task ${index + 1} (${pack} ${id})`),
    ...['total', 'out of', 'tasks finished', 'flags', 'saved', 'file'],
    ...questions,
    ...(asksForCode ? ['scores checked by running the code'] : []),
  ];
  const rows = students.map((student) => {
    const { handIn, marks, file } = student;
    const scores = tasks.map((_, index) => (marks ? marks[index]?.score : null));
    return [
      handIn.name,
      ...scores.map((score) => (score === null ? null : points(score ?? 0))),
      totalOf(marks),
      tasks.length,
      marks?.filter(({ attempts }) => attempts > 0).length,
      flagsOf(student).join(' '),
      handIn.saved,
      file,
      ...questions.map((_, index) => handIn.answers[index]),
      ...(asksForCode ? [marks?.filter(({ ranCode }) => ranCode).length] : []),
    ];
  });
  return writeCsv([header, ...rows]);
}

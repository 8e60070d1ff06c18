import { expect, test } from 'vitest';
import { seedOf } from '../../../src/classroom/assignment.ts';
import { mergeWork } from '../../../src/classroom/merge-work.ts';
import { fromStored, mergeDrafts, toStored, withIds } from '../../../src/classroom/pack-draft.ts';
import { generate } from '../../../src/envs/toolbox/generator/generate.ts';

const table = (cell) => ({ table: { name: 't', columns: [], rows: [[cell]] }, notes: [] });
const draftOf = (requests, tables = []) =>
  fromStored({ env: 'db', id: 'mine', tables, db: requests.map((request) => ({ request })) });
const listed = ({ tasks }) => tasks.db.map(({ id, request }) => `${id} ${request}`);

test("an earlier draft's tasks keep the ids that they had, and a removed task's id is not used again", () => {
  const draft = draftOf(['A', 'B', 'C']);
  const removed = fromStored(toStored({ ...draft, tasks: { db: [draft.tasks.db[1]] } }));
  expect(listed(withIds({ ...removed, tasks: { db: [...removed.tasks.db, { request: 'D' }] } }))).toEqual([
    'task-2 B',
    'task-4 D',
  ]);
});

test('drafts merge with nothing lost, and merging again adds nothing', () => {
  const other = draftOf(['B', 'A'], [table('old')]);
  const { draft, renamed } = mergeDrafts(draftOf(['A', ''], [table('new')]), other);
  expect([listed(draft), renamed]).toEqual([['task-1 A', 'task-3 B'], [['t', 't_2']]]);
  expect(mergeDrafts(draft, other)).toEqual({ draft, renamed: [] });
  expect(mergeDrafts(draftOf(['']), other).draft).toEqual(other);
});

test("a student's work merges with each attempt once, and one open attempt for a task", () => {
  const open = (task, ...texts) => ({ task, edits: {}, replies: texts.map((text) => ({ text })) });
  const done = (...attempt) => ({ ...open(...attempt), ending: { score: 0 } });
  const earlier = {
    id: 'e',
    name: 'Al',
    attempts: [done(0, 'a'), done(0, 'a'), open(1, 'b'), open(2, 'c', 'd')],
    answers: ['Old', 'Kept', 'Sta'],
  };
  const here = {
    id: 'h',
    name: 'Al',
    attempts: [done(0, 'a'), done(1, 'b', 'x'), open(2, 'z')],
    answers: ['New', '', 'Started'],
  };
  const merged = mergeWork(here, earlier);
  expect(merged.attempts).toEqual([done(0, 'a'), done(0, 'a'), open(2, 'c', 'd'), done(1, 'b', 'x')]);
  expect(merged.answers).toEqual(['New\n\nOld', 'Kept', 'Started']);
  expect(mergeWork(merged, earlier)).toEqual(merged);
});

test.each([7, 8])('every student gets a task in the language that the teacher saw at seed %i', (seed) => {
  const languageAt = (at) => generate(at, ['memo-room'])[0].language;
  const languages = (more) =>
    new Set([...'abcdef'].map((name) => languageAt(seedOf({ seed, seedPerStudent: true, ...more }, name))));
  expect(languages({ sameLanguage: true })).toEqual(new Set([languageAt(seed)]));
  // An earlier assignment keeps its seeds.
  expect(languages({}).size).toBe(2);
});

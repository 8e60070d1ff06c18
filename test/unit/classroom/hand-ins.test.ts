import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packAssignment } from '../../../src/classroom/assignment.ts';
import { collect } from '../../../src/classroom/collect.ts';
import { MAX_CLASS_FILE_BYTES, writeAssignmentFile, writeHandIn } from '../../../src/classroom/files.ts';
import { sortHandIns } from '../../../src/classroom/gradebook.ts';

const tasks = [{ pack: 'db', id: 'price-1', position: 0 }];
const assignment = {
  kind: 'assignment',
  title: 'A',
  message: '',
  tasks,
  packs: [],
  seed: 1,
  seedPerStudent: true,
  player: 'student',
  editable: [],
  questions: [],
};
const token = await packAssignment(assignment);
const [text] = writeHandIn(assignment, token, { id: 'a', name: 'Ada', attempts: [], answers: [] }).parts;
const changed = (changes) => JSON.stringify({ ...JSON.parse(text), ...changes });
const collectAll = (files) =>
  collect(Object.entries(files).map(([name, content]) => new File([content], name)));

test('reads zips within a zip, and names each file that it cannot read', async () => {
  const inner = zipSync({ 'ada.json': Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`) });
  const zip = zipSync(
    { 'ada.zip': inner, '.DS_Store': Buffer.from('x'), 'big.json': Buffer.alloc(MAX_CLASS_FILE_BYTES + 1) },
    { level: 1 },
  );
  const { received, problems } = await collectAll({
    'class.zip': zip,
    'cut.zip': zip.subarray(0, 300),
    'new.json': changed({ version: 2 }),
    'wrong.json': writeAssignmentFile('A', token).parts[0],
  });
  expect(received.map(({ file }) => file)).toEqual(['class.zip/ada.zip/ada.json']);
  expect(problems).toEqual([
    'class.zip/big.json is too large to be unpacked.',
    expect.stringMatching(/^cut.zip is damaged: it is cut off/),
    'new.json is of version 2, made by a newer Benchtop. Update to open it.',
    'wrong.json is not a Benchtop hand-in file: its kind is "assignment".',
  ]);
});

test("keeps a student's latest file, both of two namesakes, and a changed assignment apart", async () => {
  const { received } = await collectAll({
    late: changed({ saved: '2999-01-01T00:00:00Z' }),
    early: text,
    namesake: changed({ id: 'b', name: 'ada' }),
    easier: changed({ id: 'c', assignment: await packAssignment({ ...assignment, seed: 0 }) }),
  });
  const { sheets } = await sortHandIns(received);
  expect(sheets.map(({ students }) => students.map(({ file, notes }) => [file, ...notes]))).toEqual([
    [
      ['late', 'Handed in 2 times. The latest counts.', 'Another hand-in has the same name.'],
      ['namesake', 'Another hand-in has the same name.'],
    ],
    [['easier']],
  ]);
});

test('an assignment cannot name a server with credentials', () => {
  const model = { spec: 'openai:m', baseUrl: 'https://me:secret@llm.example/v1' };
  expect(() => packAssignment({ ...assignment, model })).toThrow('holds credentials');
});

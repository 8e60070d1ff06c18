import { describe, expect, test } from 'vitest';
import { comparePaired } from '../../../src/core/paired.ts';
import { scoresByTask } from '../../../src/report/compare.ts';
import { agentNames } from '../../../src/report/agent-name.ts';
import { atOnce } from '../../../src/lib/slices.ts';
import { tabulate } from '../../../src/report/table.ts';
import { noiseDrops } from '../../../src/report/noise-drop.ts';
import { describeVersions, pairable, poolable, sideBySideNotes } from '../../../src/report/versions.ts';
import { taskHash } from '../../../src/run/task-hash.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';

describe('the hash of a task', () => {
  const environment = { rules: () => ({ maxSteps: 5 }) };
  const task = { id: 'a', title: 'Add', level: 1, check: { sum: 3, terms: [1, 2] } };
  const hashOf = (changes = {}, others = {}) =>
    taskHash({ env: 'sums', environment, task: { ...task, ...changes }, ...others });

  test('keeps its formula, because run files store it', () => {
    expect(hashOf()).toBe('f517663bdc87d3b8');
  });

  test('ignores the order of keys, absent values, and what only names the task', () => {
    const same = [
      { check: { terms: [1, 2], sum: 3 } },
      { hint: undefined },
      { id: 'b', group: 'g', flag: 'Too easy.' },
    ];
    expect(same.map((changes) => hashOf(changes))).toEqual(same.map(() => hashOf()));
    expect(hashOf({}, { environment: { ...environment, revision: 1 } })).toBe(hashOf());
  });

  test('changes with the task, its step limit, its environment and the revision', () => {
    const hashes = [
      hashOf(),
      hashOf({ check: { sum: 4, terms: [1, 2] } }),
      hashOf({ check: { sum: 3, terms: [2, 1] } }),
      hashOf({ level: 2 }),
      hashOf({}, { env: 'products' }),
      hashOf({}, { environment: { rules: () => ({ maxSteps: 6 }) } }),
      hashOf({}, { environment: { ...environment, revision: 2 } }),
    ];
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  test('reads an object that many tasks share only once', () => {
    let reads = 0;
    const stock = {
      get products() {
        return [++reads && 'lamp'];
      },
    };
    for (const title of ['a', 'b', 'c']) hashOf({ title, stock });
    expect(reads).toBe(1);
    expect(hashOf({ stock })).toBe(hashOf({ stock: { products: ['lamp'] } }));
  });
});

/** A run whose tasks 0, 1, ... have these hashes. */
function part(hashes, { score = 1, header = {}, ...config } = {}) {
  const made = newRun(configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'db' }], ...config }));
  const run = { ...made, benchtop: '0.2.0', ...header };
  const status = score === null ? 'error' : 'completed';
  const played = hashes.map((taskHash, index) => ({
    run,
    result: {
      pack: 'db',
      env: 'db',
      task: `${index}`,
      trial: 0,
      status,
      score,
      taskHash,
      noise: config.noise,
    },
  }));
  return { run, played };
}
const OLD = { header: { benchtop: undefined } };
const tasksOf = (played) => played.map(({ result }) => result.task);

describe('pairing', () => {
  test('leaves out a task whose hashes differ, and says so', () => {
    const { sides, notes } = pairable([part(['a', 'b', 'c']).played, part(['a', 'x', 'c']).played]);
    expect(sides.map(tasksOf)).toEqual([
      ['0', '2'],
      ['0', '2'],
    ]);
    expect(notes).toEqual([expect.stringMatching(/^Left out: 1 task whose content or grading changed/)]);
  });

  test('pairs episodes with no hash, and runs of different versions, with a note', () => {
    const { sides, notes } = pairable([part(['a', 'b']).played, part([undefined, undefined], OLD).played]);
    expect(sides.map(tasksOf)).toEqual([
      ['0', '1'],
      ['0', '1'],
    ]);
    expect(notes).toEqual([
      expect.stringContaining('(Benchtop 0.2.0 and an unrecorded version)'),
      expect.stringContaining('No task hash was recorded for 2 episodes'),
    ]);
  });

  test("has nothing to say of like runs, nor of an unscored episode's hash", () => {
    expect(
      pairable([part(['a']).played, part(['a']).played, part(['x'], { score: null }).played]).notes,
    ).toEqual([]);
  });

  test('holds for the quick check', () => {
    const models = [[part(['a', 'b', 'c'])], [part(['a', 'x', 'y'], { score: 0 })]];
    const { rows } = atOnce(tabulate({ title: '', quick: true }, models));
    expect(rows).toMatchObject([{ tasks: 1 }, { tasks: 1, versus: { tasks: 1 } }]);
  });

  test('holds for noise, where the clean run with the same tasks is preferred', () => {
    const [noisy, older, clean] = [
      part(['a', 'b'], { noise: ['flaky'], name: 'noisy' }),
      part(['a', 'x']),
      part(['a', 'b']),
    ];
    expect(atOnce(noiseDrops([noisy, older]))).toMatchObject([{ changed: 1, paired: { tasks: 1 } }]);
    expect(atOnce(noiseDrops([noisy, older, clean]))).toMatchObject([
      { clean, changed: 0, paired: { tasks: 2 } },
    ]);
  });
});

describe('pooling', () => {
  const sizes = (...parts) => poolable(parts).map((pool) => pool.flatMap(({ played }) => played).length);

  test('joins runs that agree or have no hash, and keeps the others apart', () => {
    const parts = [part(['a', 'b']), part(['a', 'x', 'c']), part([undefined], OLD), part(['a', 'x'])];
    expect(sizes(...parts)).toEqual([3, 5]);
    expect(sideBySideNotes(parts.flatMap(({ played }) => played))[0]).toContain('grading of 1 task changed');
  });

  test('keeps apart runs with different names, and the trials of one run that disagree', () => {
    expect(sizes(part(['a'], { name: 'q4' }), part(['a'], { name: 'q8' }))).toEqual([1, 1]);
    const { run, played } = part(['a', 'b']);
    const again = { run, result: { ...played[0].result, trial: 1, taskHash: 'x' } };
    expect(sizes({ run, played: [...played, again] })).toEqual([2, 1]);
  });

  test('runs that differ only in their version are named by it', () => {
    const old = part(['a'], OLD).run;
    expect(agentNames([part([]).run, old, part([], { name: 'q4' }).run], [old])).toEqual([
      'openai:m, Benchtop 0.2.0',
      'openai:m, an unrecorded version',
      'q4 (openai:m)',
    ]);
  });
});

describe("a pack from the user's own file", () => {
  function own(sha256, hashes, config = {}) {
    const { run, played } = part(hashes, {
      packs: [{ id: 'pets', file: { name: 'p.json', sha256 } }],
      ...config,
    });
    return { run, played: played.map(({ result }) => ({ run, result: { ...result, pack: 'pets' } })) };
  }
  const [BEFORE, AFTER] = ['0', '1'].map((digit) => digit.repeat(64));
  const pools = (...parts) =>
    poolable(parts).map((pool) => pool.map((one) => parts.findIndex(({ run }) => run === one.run)));

  test('is scored apart when one task was edited, and its other tasks still pair', () => {
    const runs = [own(BEFORE, ['a', 'b']), own(AFTER, ['a', 'x'], { score: 0 })];
    expect(pools(...runs)).toEqual([[0], [1]]);
    expect(sideBySideNotes(runs.flatMap(({ played }) => played))).toEqual([
      expect.stringContaining('1 task changed between these runs (the task hashes differ)'),
    ]);
    const { sides, changed } = pairable(runs.map(({ played }) => played));
    expect(changed).toBe(1);
    expect(comparePaired(...sides.map((played) => scoresByTask(played)))).toMatchObject({
      tasks: 1,
      means: [1, 0],
    });
  });

  test('is pooled when the file changed and no task did', () => {
    expect(pools(own(BEFORE, ['a']), own(AFTER, ['a', 'b']))).toEqual([[0, 1]]);
  });

  test('is judged by its file only where an episode has no hash', () => {
    const [old, same, edited] = [own(BEFORE, [undefined]), own(BEFORE, ['a']), own(AFTER, ['a'])];
    expect(pools(old, same, edited)).toEqual([[0, 1], [2]]);
    expect(pools(same, edited, old)).toEqual([[0, 1], [2]]);
    expect(pairable([old.played, same.played]).changed).toBe(0);
    const { sides, notes } = pairable([old.played, edited.played]);
    expect(sides).toEqual([[], []]);
    expect(notes[0]).toContain('the task files differ');
  });
});

test('runs that only their tasks or seeds set apart are named by when they started, or by the seed', () => {
  const at = (second) => ({ header: { created: new Date(2026, 0, 2, 3, 4, second).toISOString() } });
  expect(agentNames([part([], at(11)).run, part([], at(22)).run, part([], { seed: 7 }).run])).toEqual([
    expect.stringMatching(/^openai:m, seed 0, started .*2026.*04.11/),
    expect.stringMatching(/^openai:m, seed 0, started .*2026.*04.22/),
    'openai:m, seed 7',
  ]);
});

describe('runs of one model name', () => {
  const waiting = (model = {}) => part([], { ...OLD, model: { spec: 'openai:m', ...model } }).run;
  const played = (info, model = {}) => ({ ...waiting(model), benchtop: '0.2.0', info });

  test.each([
    [played({}, { baseUrl: 'http://a:1/v1/' }), waiting({ baseUrl: 'a:2/v1' }), 'at a:1/v1', 'at a:2/v1'],
    [played({ device: 'GPU (A)' }), waiting({ device: 'cpu' }), 'on the GPU (A)', 'on the CPU'],
    [played({ quantisation: 'Q8_0' }), played({ quantisation: 'F16' }), 'Q8_0', 'F16'],
    [played({ digest: 'a'.repeat(64) }), played({ digest: 'b' }), 'digest aaaaaaaaaaaa', 'digest b'],
    [played({ fileBytes: 2000 }), played({ fileBytes: 2001 }), '2,000 bytes', '2,001 bytes'],
    [played({}), { ...waiting(), info: {} }, 'Benchtop 0.2.0', 'an unrecorded version'],
  ])('are told apart by what differs (%#)', (first, second, ...details) => {
    expect(agentNames([first, second])).toEqual(details.map((detail) => `openai:m, ${detail}`));
  });

  test('are not told apart by what a waiting run has yet to record', () => {
    const first = played({ device: 'CPU', digest: 'a', fileBytes: 1 });
    expect(agentNames([first, { ...waiting(), created: first.created }])).toEqual([
      'openai:m, run 1',
      'openai:m, run 2',
    ]);
  });
});

test('three versions are listed with one "and"', () => {
  expect(describeVersions([{ benchtop: '0.3.0' }, {}, { benchtop: '0.2.0' }])).toBe(
    'Benchtop 0.2.0, Benchtop 0.3.0 and an unrecorded version',
  );
});

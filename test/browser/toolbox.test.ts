import { toBase64 } from '@exodus/bytes/base64.js';
import { afterAll, expect, test } from 'vitest';
import { DATASETS } from '../../fixtures/toolbox/datasets.ts';
import { startSolver } from '../../src/core/solver.ts';
import { CodeRunner } from '../../src/engines/code/code-runner.ts';
import { Random } from '../../src/core/random.ts';
import { environment } from '../../src/envs/toolbox/environment.ts';
import { generate, TEMPLATES } from '../../src/envs/toolbox/generator/generate.ts';
import { readOpening } from '../../src/envs/toolbox/world/opening.ts';
import { analyse } from '../../src/envs/toolbox/generator/templates/data-analysis.ts';
import { answer } from '../../src/envs/toolbox/tools.ts';
import { openToolbox, taskWith } from '../support/toolbox.ts';

// One sandbox serves every episode here, as starting it is most of an episode's time.
const runner = new CodeRunner();
afterAll(() => runner.close());

async function play(task, solve = (opening) => startSolver(environment, task, opening)) {
  const { world, opening } = await openToolbox(task, { options: task.options, runner });
  const solver = solve(opening);
  for (let turn = opening; ;) {
    const { done, value } = solver.next(turn);
    turn = await world.act({ text: '', calls: done ? [answer(value)] : value.calls });
    if (turn.outcome) return turn.outcome;
  }
}

const scoreWithout = async (task, dataset, flaw) => {
  const template = TEMPLATES.find(({ id }) => id === task.kind);
  return (await play(task, ({ say }) => analyse(dataset, readOpening(template, say.text), flaw))).score;
};

test.each(DATASETS)(
  '$id: skipping any one cleaning step changes the answer, also for the flaws that noise adds',
  async (dataset) => {
    for (const seed of [311, 1004]) {
      const [plain] = generate(seed, [dataset.id]);
      const dirty = environment.noise.dirty(plain, new Random(seed));
      const added = dirty.data.flaws.filter((flaw) => !plain.data.flaws.includes(flaw));
      expect(added).toHaveLength(2);
      for (const [task, flaws] of [
        [plain, plain.data.flaws],
        [dirty, added],
      ]) {
        expect(await scoreWithout(task, dataset, undefined), `${seed}`).toBe(1);
        for (const flaw of flaws) expect(await scoreWithout(task, dataset, flaw), `${seed} ${flaw}`).toBe(0);
      }
    }
  },
);

test('every task has a twin that names its tools and needs no cleaning, and the solver passes it', async () => {
  for (const task of generate(905)) {
    const twin = environment.adapt(task, { twin: 'ideal', toolset: 'core' });
    expect(twin).toMatchObject({ id: task.id, check: task.check, web: { noise: [] } });
    expect(twin.hint).toContain(task.uses.at(-1));
    expect(await play(twin), task.id).toMatchObject({ score: 1, conditions: { tasks: 'idealised twins' } });
    const dataset = DATASETS.find(({ id }) => id === task.kind);
    if (dataset) expect(await scoreWithout(twin, dataset, dataset.flaws[0]), task.id).toBe(1);
  }
});

const SCAN = { path: 'a.png', type: 'scan', lines: ['Gate 42'] };
const VIDEO = { path: 'a.webm', type: 'video', slides: [['One'], ['Two']] };

test('pictures go to a player that can see, or to the helper, and otherwise the tool is left out', async () => {
  const task = taskWith({ attachments: [SCAN, VIDEO] });
  const look = ['ask_question_about_image', { image_path: 'a.png', question: 'Which gate?' }];
  const picture = expect.stringMatching(/^data:image\//);

  const player = await openToolbox(task, { options: { vision: 'player' } });
  expect(player.opening.say.images).toEqual([picture]);
  const { observations } = await player.act(look, [
    'ask_question_about_video',
    { video_path: 'a.webm', question: '?' },
  ]);
  expect(observations.map(({ images }) => images)).toEqual([[picture], Array(6).fill(picture)]);

  const asked = [];
  const service = async (_name, request) => (asked.push(request), { text: 'Gate 42.', by: 'mock' });
  const helped = await openToolbox(task, { options: { vision: 'helper' }, service });
  expect(helped.opening.say.images).toBeUndefined();
  expect(await helped.use(look)).toEqual(['Gate 42.']);
  expect(asked[0].messages[1]).toMatchObject({
    content: expect.stringContaining('Which gate?'),
    images: [picture],
  });

  expect(await (await openToolbox(task)).use(look)).toEqual([expect.stringContaining('There is no tool')]);
});

test("a damaged attachment is its call's error, and code and the shell share the workspace", async () => {
  const base64 = toBase64(new TextEncoder().encode('PK\u0003\u0004 and then nothing'));
  const attachments = ['a.zip', 'a.xlsx', 'a.png', 'a.webm', 'a.wav'].map((path) => ({
    path,
    type: 'bytes',
    base64,
  }));
  const { use } = await openToolbox(taskWith({ attachments }), {
    runner,
    options: { speech: 'http://127.0.0.1' },
  });
  const faults = await use(
    ['extract_archive', { path: 'a.zip' }],
    ['extract_excel_content', { document_path: 'a.xlsx' }],
    ['image_to_text', { image_path: 'a.png' }],
    ['ask_question_about_video', { video_path: 'a.webm', question: '?' }],
    ['audio2text', { audio_path: 'a.wav' }],
  );
  expect(faults).toEqual(attachments.map(({ path }) => expect.stringMatching(`^Error: .*${path}`)));

  const long = {
    code: `writeFile('n.txt', String(listFiles().length)); console.log('x'.repeat(8000) + 'end')`,
    code_type: 'javascript',
  };
  const [first, rest, shown, refused] = await use(
    ['execute_code', long],
    ['execute_code', { ...long, offset: 8000 }],
    ['execute_command', { command: 'cat n.txt; false' }],
    ['execute_command', { command: 'head -c 9M /dev/zero | sed 1q' }],
  );
  expect(first).toContain('"offset": 8000');
  expect(rest).toBe('end\n[Changed: n.txt]');
  // A second run of the code would have counted its own file.
  expect(shown).toBe('5\n[Exit code 1]');
  expect(refused).toMatch(/^sed: .* 8 MB of input\n.*use execute_code/);
});

import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DESIGNS } from '../../src/agents/choice.ts';
import { loadDesign } from '../../src/agents/load-design.ts';
import { random } from '../../src/agents/random.ts';
import { reference } from '../../src/agents/reference.ts';
import { ModelError } from '../../src/core/errors.ts';
import { ContextLimitError } from '../../src/core/model.ts';
import { PROTOCOL_NAMES } from '../../src/core/settings.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { NOISE_KINDS } from '../../src/noise/kinds.ts';
import { receiveToRun } from '../../src/packs/receive.ts';
import { verificationMark } from '../../src/report/verification.ts';
import { helperServices } from '../../src/run/helper.ts';
import { playJob, seedOf } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { regradeRun } from '../../src/run/replay.ts';
import { verifyIfCheap, verifyRun } from '../../src/run/verify.ts';
import { abridge } from '../../src/run/verify/abridge.ts';
import { readRunFile, writeRunFile } from '../../src/store/run-file.ts';
import { newRun } from '../../src/store/run.ts';
import { VERSION } from '../../src/store/versions.ts';
import oldPack from '../fixtures/format-1/pack.json?raw';
import oldRun from '../fixtures/format-1/run.jsonl?raw';
import { replying } from '../support/play.ts';
import { configOf, playRun, stoppedAfter, storeCopy } from '../support/stored.ts';

const signal = new AbortController().signal;
const sql = (text) => `Action: Operation\n\`\`\`sql\n${text}\n\`\`\``;
const WRONG = 'I guess.\nAction: Answer\nFinal Answer: ["no idea"]';

/** Plays the tasks of a set-up, and gives them as a run file does. */
async function play(choices, plan = {}) {
  const config = configOf(choices);
  const episodes = [];
  for (const job of await planRun(config))
    episodes.push(await playJob(job, config, { agent: reference, signal, ...plan }));
  const run = { ...newRun(config), benchtop: VERSION, planned: episodes.length };
  return readRunFile({ name: 'run.jsonl', text: writeRunFile(run, episodes).join('') });
}

const verify = async ({ run, episodes }) => (await verifyRun(run, episodes)).verification;

/** What is said of a run's episodes. Their abridged logs, as a link carries them, must get the same verdicts. */
async function verdictsOf(file, { inLink = true } = {}) {
  const { verified, doubts } = await verify(file);
  const said = [
    ...Array(verified).fill('verified'),
    ...doubts.map(({ verdict, why }) => `${verdict}: ${why}`),
  ];
  if (inLink) {
    const sent = JSON.parse(JSON.stringify(file.episodes.map(abridge)));
    expect(await verify({ ...file, episodes: sent })).toMatchObject({ verified, doubts });
  }
  return said;
}

function edited(file, edit) {
  const copy = structuredClone(file);
  edit(copy.episodes[0], copy);
  return copy;
}

/** Changes the result and the outcome in the log alike, as a careful forger would. */
const forge = (ending) => (episode) => {
  Object.assign(episode.result, ending);
  Object.assign(episode.log.steps.at(-1).turn.outcome, ending);
};

const failed = await play({ only: ['price-1'] }, { agent: replying(sql('SELECT 41 + 1'), WRONG) });

describe('an honest run', () => {
  const names = Object.keys(DESIGNS);
  const helper = { reply: async () => ({ text: '{"answer": "no", "key": null}' }) };

  // Over the environments, every design, protocol and kind of noise is met.
  test.each(MANIFESTS.map((manifest, index) => ({ ...manifest, index })))(
    'of $id is verified, passed or failed',
    async ({ id, demo, instant, index }) => {
      const choices = { packs: [{ id }], only: [demo], options: instant };
      const protocol = PROTOCOL_NAMES[index % PROTOCOL_NAMES.length];
      const design = await loadDesign(names[index % names.length]);
      const passed = await play({ ...choices, protocol }, { design });
      expect(passed.episodes[0].result.score).toBe(1);
      expect(await verdictsOf(passed)).toEqual(['verified']);

      const noisy = { ...choices, noise: [...NOISE_KINDS], settings: { maxSteps: 3 } };
      expect(await verdictsOf(await play(noisy, { agent: random }))).toEqual(['verified']);
    },
  );

  test("takes a helper's answers from the log, says so, and notices one that is gone", async () => {
    const task = {
      id: 'boat',
      title: 'The boat',
      story: 'A boat is empty.',
      truth: 'All swam.',
      keys: ['All swam.'],
    };
    const pack = { format: 'benchtop-pack', version: 1, id: 'hosted', env: 'puzzles', tasks: [task] };
    const packs = await receiveToRun([new File([JSON.stringify(pack)], 'hosted.json')], []);
    const file = await play(
      { packs, only: ['boat'], settings: { maxSteps: 2 } },
      { agent: replying('Was it at sea?'), services: helperServices(helper, 'openai:host') },
    );
    expect(await verify(file)).toMatchObject({ verified: 1, helped: 1 });
    expect(await verdictsOf(edited(file, ({ log }) => delete log.steps[0].turn.services))).toEqual([
      'changed: The log lacks an answer that the world asks for at step 1.',
    ]);
  });

  const broken = { default: async ({ act }) => void (await act(sql('SELECT 1'))) };
  const stopper = new AbortController();
  const NO_SCORE = 'unverifiable: It broke off with no score, and replay cannot show why.';
  test.each([
    ['context-limit', { agent: replying(sql('SELECT 1'), new ContextLimitError()) }, 'verified'],
    ['invalid-format', { agent: replying('Hm.') }, 'verified'],
    ['invalid-action', { design: broken }, 'verified'],
    ['task-limit', { agent: replying(sql('SELECT 1')) }, 'verified'],
    ['error', { agent: replying(sql('SELECT 1'), new ModelError('Down.')) }, NO_SCORE],
    [
      'cancelled',
      { signal: stopper.signal, onRequest: ({ log }) => log.steps[0] && stopper.abort() },
      NO_SCORE,
    ],
  ])('that ends in %s is not changed', async (status, plan, verdict) => {
    const file = await play({ only: ['price-1'] }, plan);
    expect(file.episodes[0].result.status).toBe(status);
    expect(await verdictsOf(file)).toEqual([verdict]);
  });

  test('whose statement timed out on a slower machine keeps its score', async () => {
    const text = JSON.stringify(failed).replaceAll('[(42,)]', 'Error: SQL execution timed out.');
    expect(text).toContain('timed out');
    expect(await verdictsOf(JSON.parse(text))).toEqual(['verified']);
    expect(await verdictsOf(edited(JSON.parse(text), forge({ score: 1 })))).toEqual([
      expect.stringMatching(/^unverifiable: .* need not answer the same twice/),
    ]);
  });

  test('of version 0.1.0 is verified once its own task file is there', async () => {
    const file = readRunFile({ name: 'old.jsonl', text: oldRun });
    expect(await verifyIfCheap(file.run, file.episodes)).toBeUndefined();
    expect(await verdictsOf(file)).toEqual([expect.stringMatching(/^unverifiable: .* not have pack.json/)]);
    await receiveToRun([new File([oldPack], 'pack.json')], []);
    expect((await verifyIfCheap(file.run, file.episodes)).verification).toMatchObject({ verified: 2 });
  });
});

describe('tampering', () => {
  const replaced = (from, to) => (episode) =>
    Object.assign(episode, JSON.parse(JSON.stringify(episode).replaceAll(from, to)));

  test.each([
    ['a score', ({ result }) => (result.score = 1), /claims a score of 1 .* its own log has a score of 0/],
    ['a score, in the log too', forge({ score: 1 }), /claims a score of 1 .* replay gives a score of 0/],
    ['a status', forge({ status: 'task-limit' }), /replay gives a score of 0 \(completed\)/],
    ['a metric', forge({ metrics: { progress: 0.99 } }), /claims progress 0.99/],
    ['a failure made an error', forge({ status: 'error', score: null }), /claims no score/],
    ['a group', ({ result }) => (result.group = 'easy'), /"group"/],
    ['a flag', ({ result }) => (result.flag = 'Defective.'), /"flag"/],
    ['a reply', ({ log }) => (log.steps[1].reply.text = WRONG.replace('guess', 'know')), /reply of step 2/],
    ['a statement, in every copy', replaced('41 + 1', '1 + 1'), /observation of step 1/],
    ['an action', ({ log }) => (log.steps[0].action.calls = []), /does not give the logged action/],
    ['an observation, in every copy', replaced('[(42,)]', '[(7,)]'), /observation of step 1/],
    ['a cut log', ({ log }) => log.steps.pop(), /log stops before the end/],
    ['a step after the end', ({ log }) => log.steps.push(log.steps[1]), /over at step 2/],
  ])('with %s is changed', async (_, edit, why) => {
    const [verdict] = await verdictsOf(edited(failed, edit));
    expect(verdict).toMatch(/^changed: /);
    expect(verdict).toMatch(why);
  });

  test.each([
    ['a request', ({ log }) => (log.steps[1].prompt.add[0].content = '[(7,)]'), /request of step 2/],
    ['the tokens', ({ result }) => (result.usage = { input: 1 }), /"usage"/],
  ])('with %s, which only a file has, is changed', async (_, edit, why) => {
    const [verdict] = await verdictsOf(edited(failed, edit), { inLink: false });
    expect(verdict).toMatch(/^changed: /);
    expect(verdict).toMatch(why);
  });

  test('with a copy is changed, and a further trial is never verified', async () => {
    const copied = (changes) =>
      edited(failed, ({ result, log }, { episodes }) =>
        episodes.push({ result: { ...result, ...changes }, log }),
      );
    const COPY = 'changed: It is a copy of another episode of the run.';
    expect(await verdictsOf(copied({ trial: 1 }))).toEqual(['verified', COPY]);
    expect(await verdictsOf(copied({ task: 'total-1' }))).toEqual(['verified', COPY]);
    const seed = seedOf(0, JSON.stringify(['db', 'price-1', 1]));
    expect((await verdictsOf(copied({ trial: 1, seed })))[1]).toMatch(/^unverifiable: .* trial beyond/);
  });

  test('by deleting an episode is told, whatever the header counts', async () => {
    const { run, episodes } = await play({});
    const verification = await verify({ run: { ...run, planned: 1 }, episodes: episodes.slice(1) });
    expect(verification).toMatchObject({ verified: 1, missing: 1 });
    expect(verificationMark({ ...run, verification }).text).toBe('verified, incomplete');
  });
});

describe('a task that may be another', () => {
  const unhashed = edited(failed, ({ result }) => delete result.taskHash);
  const reworded = ({ log }) => (log.opening.say.text = 'Another question.');

  test.each([
    ['by its hash', edited(failed, ({ result }) => Object.assign(result, { taskHash: '0', score: 1 }))],
    ['because it is gone', edited(failed, ({ result }) => Object.assign(result, { task: 'gone', seed: 1 }))],
    ['by its opening', edited(unhashed, reworded)],
    ['by its data', edited(unhashed, ({ log }) => (log.steps[0].turn.observations[0].text = ''))],
    ['by its grading', edited(unhashed, forge({ score: 1 }))],
    ["by the run's seed", edited(unhashed, (_, { run }) => (run.config.seed = 5))],
  ])('%s is unverifiable', async (_, file) => {
    expect(await verdictsOf(file)).toEqual([expect.stringMatching(/^unverifiable: /)]);
  });

  test('is still changed if it contradicts its own log', async () => {
    expect(await verdictsOf(unhashed)).toEqual(['verified']);
    expect((await verify(edited(unhashed, ({ result }) => (result.score = 1)))).changed).toBe(1);
  });

  test('another version may read a reply otherwise, but not grade the same play otherwise', async () => {
    const older = { ...failed, run: { ...failed.run, benchtop: '0.1.9' } };
    const misread = edited(older, (episode) => {
      episode.log.steps[1].action.calls = [];
      forge({ status: 'invalid-format' })(episode);
    });
    expect(await verdictsOf(misread)).toEqual([expect.stringMatching(/^unverifiable: .*Another version/)]);
    expect((await verify(edited(older, forge({ score: 1 })))).changed).toBe(1);
  });
});

test("verifying reaches no address that a run names, and runs none of its agent's code", async () => {
  const { id, demo, instant } = MANIFESTS.find((manifest) => manifest.id === 'os');
  const file = await play({ packs: [{ id }], only: [demo], options: instant });
  const named = `${location.origin}/named-in-the-file/`;
  Object.assign(file.run.config, {
    model: { spec: 'openai:m', baseUrl: named },
    agent: { name: 'mine.js', code: 'throw new Error("It ran.")' },
    options: { image: named },
  });
  const fetching = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => fetching.mockRestore());
  expect(await verify(file)).toMatchObject({ verified: 1 });
  expect(fetching.mock.calls.join()).not.toContain(named);

  const on = (engine) => edited(file, ({ result }) => (result.conditions = { engine }));
  expect(await verifyIfCheap(file.run, on('linux').episodes)).toBeUndefined();
  expect((await verify(on('webcontainer'))).doubts[0].why).toContain('replay never calls');
});

test('replay rebuilds an abridged log, and can be stopped', async () => {
  const [episode] = failed.episodes;
  const { rebuilt } = await verifyRun(failed.run, [abridge(episode)]);
  expect(JSON.parse(JSON.stringify(rebuilt))).toEqual(
    JSON.parse(JSON.stringify([{ ...episode, result: { ...episode.result, abridged: 'rebuilt' } }])),
  );
  await expect(verifyRun(failed.run, failed.episodes, { signal: AbortSignal.abort() })).rejects.toThrow();
});

test('a verification does not outlast new episodes', async () => {
  const { run, episodes } = await play({});
  const verification = await verify({ run, episodes });
  expect((await playRun(await storeCopy(run, episodes, { verification }))).run.verification).toEqual(
    verification,
  );
  const half = await storeCopy(run, [episodes[0], stoppedAfter(episodes[1], 1)], { verification });
  expect((await playRun(half)).run.verification).toBeUndefined();
  expect(
    (await regradeRun({ ...run, verification }, episodes, signal)).copy.run.verification,
  ).toBeUndefined();
});

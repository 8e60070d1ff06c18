import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { createWorld } from '../../../src/envs/browse/create-world.ts';
import { environment } from '../../../src/envs/browse/environment.ts';
import { parsePage, writePage } from '../../../src/envs/browse/mind2web/world/page.ts';
import { trim } from '../../../src/envs/browse/mind2web/world/prune.ts';
import { renderGroup } from '../../../src/envs/browse/mind2web/world/render.ts';
import { readSteps } from '../../../src/envs/browse/mind2web/official/shards.ts';
import { sortFiles } from '../../../src/envs/browse/mind2web/official/files.ts';
import { receiveDropped } from '../../../src/packs/receive.ts';
import { reference } from '../../../src/agents/reference.ts';
import { noop } from '../../../src/agents/noop.ts';
import { diagnose } from '../../../src/report/diagnose.ts';
import { exportAs } from '../../../src/share/export/index.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { makePage, makeShard } from '../../support/mind2web.ts';
import { playHere, replying } from '../../support/play.ts';

const file = (name, content) =>
  new File(
    [typeof content === 'object' && !ArrayBuffer.isView(content) ? JSON.stringify(content) : content],
    name,
  );
const play = async (task, agent, plan = {}) =>
  (await playHere(environment, createWorld, task, agent, plan)).result;

const { shard, ranks } = makeShard(4);
const tasks = await readSteps([file('a.json', shard)], [file('ranks.json', { scores: ranks, ranks })]);

test('a page is pruned and rendered as upstream does it', () => {
  const xml =
    '<html n="1"><div n="2"><form n="3" role="search"><input n="4" type="text" name="Text" placeholder="City or Airport"/><button n="5" title="https://x"><text n="6">Go &amp; "see"</text></button></form></div><p n="7"><text n="8">Footer</text></p></html>';
  expect(renderGroup(parsePage(xml.replaceAll(' n=', ' backend_node_id=')), ['5', '4'])).toEqual({
    excerpt:
      '<html><form search><input id=0 text city or airport /><button id=1>Go & see </button></form></html>',
    choices: [
      { node: '4', label: '<input id=0 text city or airport />' },
      { node: '5', label: '<button id=1>Go & see </button>' },
    ],
  });
});

test("60 generated pages, trimmed first, give what AgentBench's own code gave for the whole pages", () => {
  const rendered = Array.from({ length: 60 }, (_, seed) => {
    const { xml, ids } = makePage(seed, [30, 120, 400][seed % 3]);
    const page = parsePage(seed % 5 === 4 ? xml.replace(/<text backend_node_id="\d+"/g, '<text') : xml);
    const random = new Random('g', seed);
    const ten = random.sample(ids, 10);
    const { excerpt, choices } = renderGroup(
      parsePage(writePage(trim(page, ten))),
      ten.slice(0, random.int(2, 5)),
    );
    return [excerpt, choices.map(({ node, label }) => [node, label])];
  });
  // The hash of what `format_input_multichoice` returned, at commit 41e68073.
  expect(createHash('sha256').update(JSON.stringify(rendered)).digest('hex')).toBe(
    '903424b998a42c9729aa3b14a221c8e518f521d256a1a66e4b9d3a371628bbf4',
  );
});

test.each(['text', 'lenient', 'tools', 'constrained'])(
  'under %s, the reference wins the steps whose element is ranked',
  async (protocol) => {
    const results = await Promise.all(tasks.map((task) => play(task, reference, { protocol })));
    expect(results.map(({ score }) => score)).toEqual([1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0]);
    expect(results[3]).toMatchObject({ stepCount: 0, flag: expect.stringContaining('top 10') });
  },
);

test('each round is a fresh conversation, and a pick comes round again', async () => {
  const agent = replying('Answer: B\nAction: TYPE\nValue: York city ');
  const { metrics, status } = await play(tasks[1], agent);
  expect(
    agent.requests.map(({ messages }) => [
      messages.length,
      messages.at(-1).content.match(/^[A-F]\. /gm).length,
    ]),
  ).toEqual([
    [7, 6],
    [7, 6],
    [7, 3],
  ]);
  expect(agent.requests[0].messages.at(-1).content).toContain('Previous actions:\n[link] Item 0 -> CLICK\n');
  expect([status, metrics.action_f1, metrics.step_sr]).toEqual(['completed', expect.closeTo(2 / 3), 0]);
});

const full = Object.assign(new Error('Too long.'), { name: 'ContextLimitError' });
test.each([
  ['no format reads as A', ['No idea'], 'invalid-action', 0],
  ['"Answer: Click" reads as C', ['Answer: Click it\nAction: CLICK'], 'completed', 1],
  ['a lone pick stands', ['Answer: A', 'Answer: D\nAction: CLICK'], 'completed', 1],
  ['a letter past the choices drops the group', ['Answer: B', 'Answer: B', 'Answer: F'], 'invalid-action', 0],
  ['a pick outlives the context limit', ['Answer: B\nAction: CLICK', full], 'context-limit', 1],
  ['the context limit with no pick', [full], 'invalid-action', 0],
])('%s', async (_, replies, status, f1) => {
  expect(await play(tasks[0], replying(...replies))).toMatchObject({ status, metrics: { action_f1: f1 } });
});

test('a fault in the reference’s play is found in its round, and nothing of the page is quoted', async () => {
  const playing = (agent) => playHere(environment, createWorld, tasks[0], agent, { env: 'browse' });
  const replies = (await playing(reference)).log.steps.map(({ reply }) => reply.text);
  const first = replies.findIndex((reply) => !reply.includes('Answer: A'));
  const final = replies.findLastIndex((reply) => !reply.includes('Answer: A'));
  for (const [at, reply, cause, words] of [
    [first, 'No idea', 'format', 'held no choice'],
    [first, 'Answer: A', 'wrong-approach', 'but chose none'],
    [final, replies[final].replace('CLICK', 'TYPE\nValue: x'), 'wrong-approach', 'should be CLICK'],
  ]) {
    const episode = await playing(replying(...replies.slice(0, at), reply, 'Answer: A'));
    expect(await diagnose(episode)).toEqual({ cause, step: at + 1, text: expect.stringContaining(words) });
  }
  expect(await diagnose(await playing(noop))).toMatchObject({ cause: 'gave-up', step: 1 });
});

test('a step whose right element is not among the candidates is not held against the agent', async () => {
  const episode = await playHere(environment, createWorld, { ...tasks[0], right: [] }, reference, {
    env: 'browse',
  });
  expect(await diagnose(episode)).toMatchObject({ cause: 'defective-task' });
});

test('ranks may be bare or on the candidates, and without any the run is labelled', async () => {
  const inline = structuredClone(shard);
  for (const { annotation_id, actions } of inline) {
    for (const step of actions) {
      for (const candidate of [...step.pos_candidates, ...step.neg_candidates])
        candidate.rank = ranks[`${annotation_id}_${step.action_uid}`][candidate.backend_node_id];
    }
  }
  expect(await readSteps([file('a.json', inline)], [])).toEqual(tasks);
  expect(await readSteps([file('a.json', shard)], [file('r.json', ranks)], 5)).toEqual(tasks.slice(0, 5));
  const unranked = await readSteps([file('a.json', shard)], []);
  expect(unranked.map(({ right, wrong }) => [right.length, wrong.length])).toEqual(Array(12).fill([1, 9]));
  expect(await play(unranked[3], reference)).toMatchObject({
    score: 1,
    conditions: { ranking: expect.stringContaining('not comparable') },
  });
});

test.each(['utf8', 'utf16le'] as const)(
  'a shard saved as %s with a BOM and CRLF reads like a clean one',
  async (encoding) => {
    const saved = file(
      'a.json',
      Buffer.from(`\ufeff${JSON.stringify(shard, null, 2).replaceAll('\n', '\r\n')}\r\n`, encoding),
    );
    expect((await sortFiles([saved])).shards).toEqual([saved]);
    expect(await readSteps([saved], [file('r.json', ranks)])).toEqual(tasks);
  },
);

test.each([
  [JSON.stringify(shard).slice(0, -500), [], 'a.json is cut off after entry 3'],
  [[{ ...shard[0], actions: undefined }], [], 'a.json, task 1: the field "actions" is missing'],
  [
    JSON.stringify(shard).replace('</html>', ''),
    [],
    'a.json, task 1, step 1: "cleaned_html" is not well-formed XML',
  ],
  [shard, [file('r.json', { other_step: { 1: 0 } })], 'r.json ranks no step of a.json'],
])('a damaged file names the cause (%#)', async (content, rankFiles, message) => {
  await expect(readSteps([file('a.json', content)], rankFiles)).rejects.toThrow(message);
});

test.each([
  [file('scores_all_data.pkl', '\x80'), 'is a Python pickle'],
  [file('test.zip', 'PK\x03\x04test_domain/'), 'Unzip it'],
  [file('r.json', ranks), 'Give a shard too'],
])('a file that only goes with a shard says what to do (%#)', async (aid, message) => {
  await expect(receiveDropped([aid])).rejects.toThrow(message);
});

test('an HTML report has the verdict, and none of the text of the task', async () => {
  const episode = await playHere(environment, createWorld, tasks[0], reference);
  const run = newRun(configSchema.parse({ model: { spec: 'reference' }, packs: [] }));
  const report = (await exportAs('html', run, [episode])).files[0].parts.join('');
  expect(JSON.stringify(episode.log)).toContain(tasks[0].goal);
  expect(report).toContain('The element is right');
  expect(report).not.toContain(tasks[0].goal);
});

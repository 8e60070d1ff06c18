import { describe, expect, test } from 'vitest';
import { cases } from '../../../scripts/conform/kinds/shop-rewards.ts';
import { createWorld } from '../../../src/envs/shop/create-world.ts';
import { termsOf } from '../../../src/envs/shop/world/terms.ts';
import { environment } from '../../../src/envs/shop/environment.ts';
import { FILES } from '../../../src/envs/shop/manifest.ts';
import { findFileSets } from '../../../src/envs/shop/official/file-sets.ts';
import { pythonShuffle } from '../../../src/envs/shop/official/python-shuffle.ts';
import { reference } from '../../../src/agents/reference.ts';
import { asFiles, tasksIn } from '../../support/files.ts';
import { calling, playHere, replying } from '../../support/play.ts';
import { hasShared, readGolden } from '../../support/shared.ts';
import { WEBSHOP, webshopFiles } from '../../support/shop.ts';

const tasks = await tasksIn(webshopFiles());
const play = (agent, plan = {}, task = tasks[0]) => playHere(environment, createWorld, task, agent, plan);
const acting = (...actions) => replying(...actions.map((action) => `Thought: so.\nAction:\n${action}`));
const OPEN = ['search[reading lamp]', 'click[B000000001]'];

test.skipIf(!hasShared)("every case recorded from WebShop's engine matches", async () => {
  const results = [];
  for await (const result of cases(readGolden('shop-rewards'))) results.push(result);
  expect(results).toHaveLength(299);
  expect(results.filter(({ mismatch }) => mismatch)).toEqual([]);
});

test('words are cut and stemmed as Lucene does', () => {
  expect(termsOf("The Men's 9.5 size:XL ★ running-shoes 1,000 日本")).toEqual(
    'men 9.5 size:xl ★ run shoe 1,000 日 本'.split(' '),
  );
});

test('goals are shuffled as CPython shuffles them', () => {
  expect([...pythonShuffle(2000, 233).slice(0, 5)]).toEqual([102, 1264, 836, 1309, 401]);
});

describe('an episode', () => {
  test('a purchase without the option earns a part, and the reason names it', async () => {
    const { result } = await play(acting(...OPEN, 'click[nothing]', 'click[Buy Now]'));
    expect(result).toMatchObject({ status: 'completed', score: 2 / 3, metrics: { options: 0, price: 1 } });
    expect(result.reason).toMatch(/"navy blue", which it did not choose\. 1 action did nothing/);
    expect(result.conditions.catalogue).toMatch(/^2 products.*not comparable/);
  });

  test('an option outlasts a look at the features, but not a return to the results', async () => {
    const chosen = [...OPEN, 'click[navy blue]'];
    const kept = await play(acting(...chosen, 'click[features]', 'click[< prev]', 'click[buy now]'));
    const lost = await play(acting(...chosen, 'click[< prev]', OPEN[1], 'click[buy now]'));
    expect([kept.result.score, lost.result.score, lost.result.metrics.progress]).toEqual([1, 2 / 3, 1]);
  });

  test('buying nothing scores 0, and the wanted product is shown only at the end', async () => {
    const { result, log } = await play(acting(...OPEN, 'click[navy blue]'));
    expect(result).toMatchObject({ status: 'task-limit', score: 0, stepCount: 10 });
    expect(log.steps.filter(({ turn }) => turn.scene.wanted)).toEqual([]);
    expect(log.closing.scene.wanted.asin).toBe('B000000001');
  });

  test.each([
    ['I would search[lamp]', 'invalid-format'],
    ['Action: search[<a> brass]', 'invalid-action'],
  ])('the reply %j ends it as %s', async (reply, status) => {
    expect((await play(replying(reply))).result).toMatchObject({ status, score: 0, stepCount: 1 });
  });

  test('the lenient protocol reads what a small model writes', async () => {
    const agent = replying(
      'search("reading lamp")',
      "**Action:** click['b000000001']",
      'Click[ navy blue ]',
      'click[Buy Now]',
    );
    expect((await play(agent, { protocol: 'lenient' })).result.score).toBe(1);
  });

  test('under function calling an unusable reply costs a round, and the first argument counts', async () => {
    const agent = replying(
      'Hello',
      calling(['search_action', '{']),
      calling(['buy', {}]),
      calling(['search_action', { any: 'Lamp' }]),
    );
    const { result, log } = await play(agent, { protocol: 'tools' }, { ...tasks[0], release: 'fc' });
    const told = log.steps.slice(0, 4).map(({ turn }) => (turn.say ?? turn.observations[0]).text);
    expect(log.opening.say.text).toMatch(/^The initial observation:\nWebShop \[SEP\]/);
    expect(told).toEqual([
      expect.stringMatching(/^Observation:\nNo executable tool calls found!/),
      expect.stringMatching(/^No valid tool call/),
      expect.stringMatching(/^Observation:\nWebShop/),
      expect.stringMatching(
        /^Action: search\[Lamp\]\n\nObservation:\n.*Total results: 2.*\$14\.99 to \$21\.99/,
      ),
    ]);
    expect(result.stepCount).toBe(20);
  });
});

describe("WebShop's files", () => {
  test('human goals come first, synthetic ones follow, and the solver meets them all', async () => {
    expect(tasks.map(({ kind, title }) => `${kind}: ${title.split(',')[0]}`).sort()).toEqual([
      'human: a navy lamp',
      'synthetic: Find me lamps with color: black | white',
      'synthetic: Find me lamps with color: navy blue',
    ]);
    for (const task of tasks) expect((await play(reference, {}, task)).result.score).toBe(1);
  });

  test('the dev set takes the goals that follow the test set', async () => {
    const [lamp] = WEBSHOP.items_shuffle;
    const values = (unit) => Array.from({ length: 7 }, (_, index) => ({ value: `${index} ${unit}` }));
    const parts = [
      [
        {
          ...lamp,
          customization_options: { Height: values('cm'), Weight: values('kg'), Power: values('w') },
        },
      ],
      WEBSHOP.items_ins_v2,
      WEBSHOP.items_human_ins,
    ];
    const source = { seed: 0, read: async (file) => Buffer.from(JSON.stringify(parts[FILES.indexOf(file)])) };
    const [std, dev, fc] = await Promise.all(
      ['agentbench/shop', 'agentbench/shop-dev', 'agentbench-fc/shop'].map((id) =>
        environment.loadPack(id, source),
      ),
    );
    expect([std.length, dev.length, dev[0].id, fc[0].release]).toEqual([200, 80, '200', 'fc']);
    expect(new Set([...std, ...dev].map(({ title }) => title)).size).toBe(280);
    expect(std[0].flag).toMatch(/scores only 0\.67/);
  });

  test.each([
    ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('%s changes nothing', async (_, change) => {
    expect(await tasksIn(webshopFiles(change))).toEqual(tasks);
  });

  test.each([
    ['items_shuffle', (text) => text.slice(0, 900), /items_shuffle\.json is cut off after entry 2/],
    ['items_human_ins', (text) => text.slice(0, 20), /items_human_ins\.json is cut off/],
    ['items_ins_v2', () => '<!doctype html>', /items_ins_v2\.json is an HTML page/],
    ['items_ins_v2', () => '', /items_ins_v2\.json is empty/],
    ['items_shuffle', (text) => text.replace('"name"', '"title"'), /product 1: the field "name" is missing/],
    ['items_shuffle', (text) => text.replace('$24.50', 'ask'), /pricing of B000000001 is "ask"/],
    ['items_shuffle', (text) => text.replaceAll('B00', 'C00'), /no goal is about any of its 2 products/],
  ])('a damaged %s names the cause (%#)', async (damaged, change, message) => {
    const files = webshopFiles((text, name) => (name === damaged ? change(text) : text));
    await expect(tasksIn(files)).rejects.toThrow(message);
  });

  test('each file alone says what is missing', async () => {
    for (const file of webshopFiles())
      await expect(tasksIn([file])).rejects.toThrow(/but no .*Drop the files together/);
  });

  test('a catalogue too large for a tab is read no further than its first part', async () => {
    const full_description = 'x'.repeat(2 ** 20);
    const items = Array.from({ length: 45 }, () => ({ ...WEBSHOP.items_shuffle[0], full_description }));
    const endless = ['items_shuffle.json', JSON.stringify(items).slice(0, -9)];
    const [set] = await findFileSets(asFiles([endless, ...webshopFiles().slice(1)]));
    expect(JSON.parse(await (await set.join()).text()).items).toHaveLength(39);
  });
});

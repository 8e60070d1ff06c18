import { describe, expect, test } from 'vitest';
import { atOnce } from '../../../src/lib/slices.ts';
import { boardsOf } from '../../../src/report/boards.ts';
import { byEntrant } from '../../../src/report/entrants.ts';
import { describeConfounders } from '../../../src/report/identity.ts';
import { marksOf } from '../../../src/report/marks.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { tabulate } from '../../../src/report/table.ts';
import { costCharts } from '../../../src/report/table/chart.ts';
import { escapeMarkdown, toMarkdown } from '../../../src/report/table/markdown.ts';
import { standingOf } from '../../../src/report/table/text.ts';
import { verdictOn } from '../../../src/report/table/verdict.ts';
import { poolable } from '../../../src/report/versions.ts';
import { baselinesOf } from '../../../src/packs/baselines.ts';
import { percent } from '../../../src/report/describe.ts';
import { forkAt } from '../../../src/run/fork.ts';
import { exportAs } from '../../../src/share/export/index.ts';
import { tableAsHtml } from '../../../src/share/export/table-html.ts';
import { mergeRuns } from '../../../src/share/merge.ts';
import { episodesOf, passes, scored } from '../../support/scored.ts';

const tableOf = (parts, spec = {}) => atOnce(tabulate({ title: 'Title', ...spec }, byEntrant(parts)));
const said = (table) => [verdictOn(table).headline, ...verdictOn(table).sentences].join(' ');
const standings = (table) => table.rows.map((row) => [row.rank, row.name, standingOf(row, table)?.text]);

function leaderboard(...parts) {
  const [board] = boardsOf(poolable(parts));
  return atOnce(tabulate(board.spec, board.groups()));
}

describe('the table', () => {
  const three = () => [
    scored('openai:low', passes(2, 20)),
    scored('openai:top', passes(16, 20)),
    scored('openai:near', passes(13, 20)),
  ];

  test('says whose episodes met a time limit, or diverged', () => {
    const late = scored('openai:late', [{ score: 0, timeouts: 1 }, 1]);
    const moved = scored('openai:moved', [0, { score: 1, divergedAt: 0 }]);
    expect(tableOf([late, moved]).notes).toEqual([
      "openai:late: In 1 failed episode, the agent's work was stopped at a time limit.",
      'openai:moved: In 1 episode, the world answered differently when the stored replies were played again: 1.',
    ]);
  });

  test('ranks entrants, and says who cannot be told from the leader', () => {
    expect(standings(tableOf(three()))).toEqual([
      [1, 'openai:top', 'leader'],
      [2, 'openai:near', 'too close to call'],
      [3, 'openai:low', 'behind'],
    ]);
  });

  test("speaks plainly first, and keeps the test's name for whoever asks", () => {
    const table = tableOf(three());
    expect(said(table)).toMatch(
      /^Too close to call between openai:top and openai:near About \d+ more tasks would settle it/,
    );
    expect(said(table)).not.toMatch(/McNemar|p =/);
    expect(verdictOn(table).tests[0]).toContain('Exact McNemar test, p = 0.250');
  });

  test('has a column for each environment, which weigh alike, and names the metric', () => {
    const [db, kg] = [scored('openai:m', passes(9, 9)), scored('openai:m', [0.5, 0], { pack: 'kg' })];
    const table = leaderboard(db, kg);
    expect(table.columns).toMatchObject([
      { title: 'db', metric: 'success rate' },
      { title: 'kg', metric: 'answer F1' },
    ]);
    expect(table.rows).toMatchObject([{ estimate: { score: 0.625 }, tasks: 11 }]);
    expect(said(tableOf([kg]))).toContain('scores 25.0% (answer F1)');
    expect(reportPacks(kg.played.map(({ result }) => result))[0].metric).toBe('answer F1');
  });

  test('charts score against the tokens, time and price of an episode', () => {
    const costing = (spec, passed, input) =>
      scored(spec, passes(passed, 4), {
        each: { usage: { input, output: 100 }, ms: input },
        price: { input: 1000, output: 0 },
      });
    const charts = costCharts(tableOf([costing('openai:big', 4, 1400), costing('openai:small', 1, 300)]));
    expect(charts.map(({ points }) => points[0].words)).toEqual([
      'openai:big: 100.0% for 1.4',
      'openai:big: 100.0% for 1,500 tokens',
      'openai:big: 100.0% for 1.4 s',
    ]);
    expect(charts[1].points[1]).toMatchObject({ x: '25.00%', y: '75.00%' });
    const [alike] = costCharts(tableOf([costing('a', 4, 900), costing('b', 4, 905), costing('c', 1, 900)]));
    expect(alike.points.map(({ label }) => label)).toEqual(['A', 'A', 'B']);
  });

  test('shows a clean run, its noisy twin and another model, with no warning of the noise', () => {
    const parts = [
      scored('openai:m', passes(6, 10)),
      scored('openai:m', passes(3, 10), { noise: ['flaky'] }),
      scored('openai:other', passes(5, 10)),
    ];
    expect(tableOf(parts).rows.map(({ name }) => name)).toEqual([
      'openai:m, clean',
      'openai:other',
      'openai:m, flaky',
    ]);
    expect(describeConfounders(parts.map(({ run }) => run))).toBeUndefined();
  });

  test('a quick check goes by progress on the tasks that all played, and never pairs across seeds', () => {
    const progressing = (spec, values, config) =>
      scored(
        spec,
        values.map((progress) => ({ score: 0, metrics: { progress } })),
        config,
      );
    const eight = (value) => Array(8).fill(value);
    const table = tableOf(
      [progressing('a', [...eight(0), 0.9, 0.9]), progressing('b', eight(0.6)), progressing('c', eight(0.5))],
      { quick: true },
    );
    expect(table.rows.map(({ name, tasks }) => `${name} ${tasks}`)).toEqual(['b 8', 'c 8', 'a 8']);
    expect(verdictOn(table).headline).toBe('b does better than each of the others');
    const seeds = tableOf([progressing('a', eight(1)), progressing('b', eight(0), { seed: 1 })]);
    expect(seeds.rows[1]).toMatchObject({ versus: undefined, unranked: 'other tasks' });
  });
});

describe('a claim about chance', () => {
  test('needs enough tasks', () => {
    for (const tasks of [1, 5])
      expect(said(tableOf([scored('m', passes(tasks, tasks))]))).not.toContain('chance');
  });

  test('uses the baseline of just the environments that were played', () => {
    const table = tableOf([scored('m', passes(8, 8), { pack: 'quick', each: { env: 'cards' } })], {
      quick: true,
    });
    expect(baselinesOf('quick', 'cards').random).not.toBe(baselinesOf('quick').random);
    expect(said(table)).toContain(
      `Random moves score ${percent(baselinesOf('quick', 'cards').random)} in this environment`,
    );
  });
});

describe('a warning of differences', () => {
  const warning = (first, second) =>
    describeConfounders([scored('openai:m', [], first).run, scored('openai:m', [], second).run]);
  const CHANGES = [
    { settings: { temperature: 0.7 } },
    { settings: { instructions: { db: 'Be brief.' } } },
    { settings: { maxSteps: 3 } },
    { protocol: 'tools' },
    { agent: { name: 'plan' } },
    { noise: ['flaky'] },
    { options: { host: 'paper' } },
  ];

  test.each(CHANGES)('never names the one thing under test: %j', (change) => {
    expect(warning({}, change)).toBeUndefined();
    expect(warning({}, { ...change, model: { spec: 'openai:other' } })).toMatch(
      /^These runs also differ in: [a-z ]+\./,
    );
  });

  test('takes a quantisation as the thing under test too', () => {
    const of = (quantisation) => ({ header: { info: { quantisation } } });
    expect(warning(of('Q4_0'), of('Q8_0'))).toBeUndefined();
  });
});

describe('the leaderboard', () => {
  const [own, rest] = [passes(5, 10), passes(9, 10)];
  const imported = (name, via = 'file') => ({ header: { origin: { via, name, batch: name } } });
  const quantised = (quantisation) => ({ header: { info: { quantisation } } });

  test.each([
    ['quantisations', 'openai:m', quantised('Q4_0'), quantised('Q8_0'), ['Q8_0', 'Q4_0']],
    ['servers', 'openai:m', { baseUrl: 'http://a/v1' }, { baseUrl: 'http://b/v1' }, ['at b/v1', 'at a/v1']],
    ['imports', 'unnamed model', imported('a.jsonl'), imported('b.jsonl'), ['from b.jsonl', 'from a.jsonl']],
    ['names', 'openai:m', { name: 'before' }, { name: 'after' }, ['after', 'before']],
    ['an import and an own run', 'openai:m', {}, imported('b.jsonl'), ['from b.jsonl', 'openai:m']],
  ])('keeps apart different %s, and names what differs', (_, spec, first, second, endings) => {
    const { rows } = leaderboard(scored(spec, own, first), scored(spec, rest, second));
    expect(rows.map(({ estimate }) => estimate.score)).toEqual([0.9, 0.5]);
    expect(rows.map(({ name }, index) => name.slice(-endings[index].length))).toEqual(endings);
  });

  test('leaving out failures gains no rank', () => {
    const picked = scored('openai:picked', passes(15, 15), { only: ['0'] });
    const table = leaderboard(picked, scored('openai:m', passes(18, 20)));
    expect(standings(table)).toEqual([
      [1, 'openai:m', 'tied'],
      [1, 'openai:picked', 'tied'],
    ]);
    expect([table.rows[1].facts, table.notes]).toEqual([
      ['tasks chosen by id'],
      [expect.stringContaining('the 15 tasks that they share')],
    ]);
  });

  test('a leader that replay has not confirmed is called so', () => {
    const table = leaderboard(scored('openai:sent', rest, imported('a.jsonl')), scored('openai:m', own));
    expect(standings(table)[0]).toEqual([1, 'openai:sent', 'leader, if its scores are true']);
    expect(said(table)).toContain('Replay has not confirmed all the scores of openai:sent.');
  });

  test('a row on too few tasks is no rival in the verdict', () => {
    expect(said(leaderboard(scored('openai:few', [1]), scored('openai:m', own)))).not.toContain('Too close');
  });

  test('a shared episode cannot be merged into a run', () => {
    const files = [scored('m', own), scored('m', [1], imported('', 'episode'))].map((part) => ({
      name: 'It',
      run: part.run,
      episodes: episodesOf(part),
      warnings: [],
    }));
    expect(() => mergeRuns(files)).toThrow('It cannot be merged');
  });

  test("someone's shared episode changes no score", () => {
    const kept = scored('openai:m', [{ task: '9', taskHash: 'hash9', score: 1 }], imported('', 'episode'));
    expect(leaderboard(kept, scored('openai:m', own)).rows).toMatchObject([
      { rank: 1, estimate: { score: 0.5, scored: 10 } },
      { unranked: 'one shared episode' },
    ]);
  });

  test('playing the failures again replaces no result', () => {
    const again = scored(
      'openai:m',
      [7, 8].map((task) => ({ task: `${task}`, taskHash: `hash${task}`, score: 1 })),
    );
    expect(leaderboard(again, scored('openai:m', own)).rows).toMatchObject([{ estimate: { score: 0.5 } }]);
  });

  test.each([
    ['played by hand', scored('person', [1])],
    ['only 2 of the 10 tasks', scored('openai:lucky', [1, 1])],
    [
      'replay gives other scores',
      scored('openai:edited', passes(10, 10), {
        header: { verification: { verified: 5, changed: 5, unverifiable: 0 } },
      }),
    ],
  ])('gives no rank where it says "%s"', (unranked, part) => {
    const table = leaderboard(part, scored('openai:m', own));
    expect(table.rows.map((row) => [row.rank, row.unranked])).toEqual([
      [1, undefined],
      [undefined, unranked],
    ]);
  });
});

describe('what leaves the page', () => {
  const NAME = '<img src=x> | *a* [b](c) @octocat #1';
  const table = () =>
    tableOf([
      scored('openai:m', passes(8, 8), {
        name: NAME,
        each: { ms: 5 },
        header: { origin: { via: 'file', batch: '1' } },
      }),
      scored('openai:m', passes(0, 8), { noise: ['flaky'], each: { ms: 9 } }),
    ]);

  test('Markdown has the verdict, the metric, the marks and the noise, and names stay text', () => {
    const text = toMarkdown(table());
    const rows = text.split('\n').filter((line) => line.startsWith('|'));
    expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual([10, 10, 10, 10]);
    for (const part of ['does better than', 'Score (success rate)', 'not verified', 'noise: flaky'])
      expect(text).toContain(part);
    expect(text).not.toMatch(/(?<!\\)<img|@octocat|#1|\[b\]\(/);
    expect(escapeMarkdown('1. a\n# b 3.5')).toBe('1\\. a # b 3.5');
  });

  test('HTML has the table and the chart, and no markup from a name', () => {
    const html = tableAsHtml(table());
    expect(html.match(/<tr>|<circle/g)).toEqual(['<tr>', '<tr>', '<tr>', '<circle', '<circle']);
    expect(html).toContain('not verified');
    expect(html).not.toContain('<img');
  });

  test.each(['csv', 'html', 'inspect'])(
    '%s names the noise, and a reply that was written by hand',
    async (format) => {
      const part = scored('openai:m', [1], { noise: ['flaky'] });
      const [episode] = episodesOf(part);
      const { run } = forkAt(part.run, episode, 0, { reply: { text: 'Mine.' } });
      const { files } = await exportAs(format, run, [episode]);
      expect(files[0].parts.join('')).toMatch(/flaky[^]*partly written by hand/);
    },
  );

  test('a fork of a fork remembers the hand that wrote a step', () => {
    const part = scored('openai:m', [1]);
    const [episode] = episodesOf(part);
    const edited = forkAt(part.run, episode, 0, { reply: { text: 'Mine.' } }).run;
    const texts = (run) => marksOf(run).map(({ text }) => text);
    expect(texts(forkAt(edited, episode, 1, {}).run)).toEqual(['fork at step 2', 'partly written by hand']);
    expect(texts(forkAt(edited, episode, 0, {}).run)).toEqual(['fork at step 1']);
  });
});

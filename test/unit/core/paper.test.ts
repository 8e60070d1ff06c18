import { expect, test } from 'vitest';
import { describeRuns } from '../../../src/cli/commands/report.ts';
import { atOnce } from '../../../src/lib/slices.ts';
import { CATALOGUE, isVariant } from '../../../src/packs/catalogue.ts';
import { PAPER_SETS } from '../../../src/packs/paper.ts';
import { paperTable } from '../../../src/report/paper-table.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { overallLacks, overallOf } from '../../../src/report/standing.ts';
import { tabulate } from '../../../src/report/table.ts';
import { episodesOf, scored } from '../../support/scored.ts';
import { hasShared, readGolden } from '../../support/shared.ts';

/** One run of all eight sets, in which every task scores 0.3. `change` gives what differs in a result. */
function eight(change = () => ({})) {
  const parts = PAPER_SETS.map(({ id, env, tasks }) =>
    scored('openai:mine', Array(tasks).fill(0.3), { pack: id, each: { env } }),
  );
  const { run } = parts[0];
  const results = parts.flatMap(({ played }) =>
    played.flatMap(({ result }) => (change(result) ? { ...result, ...change(result) } : [])),
  );
  return { run, results, reports: reportPacks(results), played: results.map((result) => ({ run, result })) };
}
const inTask = (env, changes) => (result) => (result.env === env && result.task === '7' ? changes : {});

test('whole sets have an overall score, and a row in its place among the published ones', async () => {
  const whole = eight();
  const { grid, own } = paperTable({ ...whole, runs: [whole.run] });
  expect(grid[own]).toEqual(['openai:mine', '3.02', ...Array(8).fill('30.0')]);
  expect([grid[own - 1][0], grid[own + 1][0]]).toEqual(['claude-3', 'glm-4']);
  expect(await describeRuns([{ run: whole.run, episodes: episodesOf(whole) }])).toContain(
    "Overall, by the paper's weights: 3.02",
  );
});

test.each([
  [inTask('db', undefined), 'agentbench/db (299 of its 300 tasks done)'],
  [inTask('kg', { status: 'error', score: null }), 'agentbench/kg (149 of its 150 tasks done)'],
  [
    inTask('os', { conditions: { engine: 'lite' } }),
    'agentbench/os (not played under the official conditions)',
  ],
  [({ env }) => env !== 'shop' && {}, 'agentbench/shop (not played)'],
])('anything less has none, and says what it lacks: %#', async (change, lack) => {
  const part = eight(change);
  expect(overallOf(part.results, part.reports)).toBeUndefined();
  expect(overallLacks(part.results, part.reports)).toEqual([lack]);
  const text = await describeRuns([{ run: part.run, episodes: episodesOf(part) }]);
  expect(text).toContain(`It lacks ${lack}.`);
  expect(text).not.toContain('Overall, by');
  const [row] = atOnce(tabulate({ title: '', overall: true }, [[part]])).rows;
  expect(row).toMatchObject({ estimate: { score: null }, unranked: '1 set is not whole and official' });
});

test("a row that was not played as in the paper says how, and several runs' row has the model's name", async () => {
  const files = [
    scored('noop', [0], {
      pack: 'agentbench/cards',
      name: 'A',
      settings: { maxSteps: 2 },
      each: { protocol: 'tools' },
    }),
    scored('noop', [0], { pack: 'agentbench/db', name: 'B', agent: { name: 'plan' } }),
  ].map((part) => ({ run: part.run, episodes: episodesOf(part) }));
  const text = await describeRuns(files, true);
  expect(text).toContain('> noop‡ ');
  expect(text).toMatch(
    /‡ Some or all of this row was not played as in the paper: .*2.*, the design plan, the protocol tools\./,
  );
});

test('a task that no engine can host does not keep the score back', () => {
  const { results, reports } = eight(inTask('os', { status: 'unsupported', score: null }));
  expect(overallOf(results, reports).score).toBeCloseTo(3.02, 2);
});

test.skipIf(!hasShared)("the other rows are the paper's, figure for figure", () => {
  const { grid } = paperTable({ runs: [scored('noop', []).run], results: [], reports: [] });
  const printed = readGolden('paper-results').table3.rows.map(({ model, overall, scores }) => [
    model,
    overall.toFixed(2),
    ...'os db kg dcg ltp hh ws wb'.split(' ').map((key) => scores[key].toFixed(1)),
  ]);
  expect(grid.slice(2).toSorted()).toEqual(printed.toSorted());
});

test("of AgentBench's packs, only the paper's eight are listed without the switch", () => {
  const plain = CATALOGUE.filter(({ id }) => id.startsWith('agentbench') && !isVariant(id));
  expect(new Set(plain)).toEqual(new Set(PAPER_SETS));
});

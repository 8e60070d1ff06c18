import { expect, test } from 'vitest';
import { environment } from '../../../src/envs/toolbox/environment.ts';
import { generateHard, MECHANISMS } from '../../../src/envs/toolbox/generator/hard/generate.ts';
import { checkTable } from '../../../src/envs/toolbox/grader/check.ts';
import { reckonPayout } from '../../../src/envs/toolbox/solver/hard/payout.ts';
import { ToolboxWorld } from '../../../src/envs/toolbox/world.ts';
import { pageLines } from '../../../src/envs/toolbox/world/web/page.ts';
import { diagnose } from '../../../src/report/diagnose.ts';
import { playHere, replying } from '../../support/play.ts';
import { flawsOf } from '../../support/reasons.ts';

// With this seed, the four tasks have every mechanism between them.
const TASKS = generateHard({ seed: 34, only: [1, 2, 3, 4].map((number) => `payout-6-${number}`) });
const [TASK] = TASKS;

const linesOf = ({ files, sheets, lines }) =>
  files?.map(({ text }) => text) ?? sheets?.flatMap(({ rows }) => rows.map(String)) ?? lines;
const textOf = ({ attachments, web }) =>
  [...attachments.flatMap(linesOf), ...web.pages.flatMap((page) => pageLines(page))].join('\n');
const gradeRows = ({ check, misses }, rows) => checkTable(check, [check.columns, ...rows], misses);
const rowsWith = ({ key, value }) =>
  TASK.check.rows.map(([account, week, crowns]) => [
    account,
    week,
    `${account}, ${week}` === key ? value.toFixed(2) : crowns,
  ]);

test('the records lead to the true amounts, and overlooking any mechanism leads away from them', () => {
  const left = new Set(MECHANISMS);
  for (const task of TASKS) {
    expect(gradeRows(task, reckonPayout(textOf(task))).score).toBe(1);
    for (const mechanism of task.mechanisms.filter((name) => left.delete(name))) {
      const verdict = gradeRows(task, reckonPayout(textOf(task), mechanism));
      expect(verdict.reason, mechanism).toMatch(/overlooked that|turns in part on/);
      expect(flawsOf(verdict)).toEqual([]);
    }
  }
  expect([...left]).toEqual([]);
}, 30_000);

test('rows may come in any order, and each amount must be right to the cent', () => {
  const { rows } = TASK.check;
  expect(gradeRows(TASK, rows.map(([a, b, crowns]) => [a, b, String(Number(crowns))]).reverse()).score).toBe(
    1,
  );
  const [account, week, crowns] = rows[5];
  expect(gradeRows(TASK, rowsWith({ key: `${account}, ${week}`, value: Number(crowns) + 0.01 })).score).toBe(
    0,
  );
  expect(gradeRows(TASK, rows.slice(1)).score).toBe(0);
});

test('the diagnosis names the fact that was overlooked', async () => {
  const [miss] = TASK.misses;
  const content = [TASK.check.columns, ...rowsWith(miss)].join('\n');
  const agent = replying(
    `Action: write_to_file ${JSON.stringify({ filename: TASK.check.file, content })}`,
    'Answer: done',
  );
  const open = (task, context) => new ToolboxWorld(task, context);
  const episode = await playHere(environment, open, TASK, agent, { env: 'toolbox' });
  expect(await diagnose(episode)).toMatchObject({
    cause: 'missed-requirement',
    text: expect.stringContaining(`The agent overlooked that ${miss.overlooked}.`),
  });
});

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  chooseFiles,
  expectAccessible,
  parseLines,
  press,
  runScript,
  savedFile,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { AIRLINE_FILES } from '../../src/envs/retail/manifest.ts';
import { jsonl } from '../support/db.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();

/** Real logged episodes: a wrong query, a name without backticks, a loop, and a pass that is logged as a failure. */
function realLog() {
  const lines = parseLines(
    readFileSync(sharedPath('data/agentbench-logs/ollama-qwen-4b/dbbench-std/runs.jsonl'), 'utf8'),
  );
  const passed = lines.find(
    ({ output }) => output.result.reward === 1 && output.result.messages.length === 5,
  );
  Object.assign(passed.output.result, { reward: 0, metrics: { score: 0 } });
  return {
    passed: `${passed.index}`,
    text: jsonl(passed, ...lines.filter(({ index }) => [77, 282, 44].includes(index))),
  };
}

const WRONG_QUERY =
  "Step 1, “SELECT MIN(Start) FROM car_race_results”, gave “[('10',)]”, and step 2 answered “10”. The right answer is “4”.";

describe.skipIf(!hasData)("AgentBench's own logs, with official data", () => {
  test('become whole episodes on the page, whose logged scores stand', async () => {
    const { passed, text } = realLog();
    const page = await app.open('#/runs');
    const tasks = readFileSync(sharedPath('data/agentbench/fc/data/dbbench/standard.jsonl'));
    await chooseFiles(page, 'Import run files', ['runs.jsonl', text], ['standard.jsonl', tasks]);
    await page.getByRole('link', { name: 'unnamed model' }).click();
    await page.getByText(/4 of 4 scored episodes were played again.* 1 got another score/).waitFor();
    await page
      .getByRole('group', { name: 'Went round in a loop' })
      .getByText('1 episode, 25.0 points')
      .waitFor();
    expect(await page.locator('.score').innerText()).toBe('0.0%');
    await page.getByLabel('Table of endings').getByText('75.0 (37.9)').waitFor();
    await expectAccessible(page);
    await press(page, 'Share');
    expect((await savedFile(page, 'HTML report'))[1]).toContain('The right answer is “4”.');
    await press(page, 'Close');

    await press(page, 'Replay differs 1');
    await page.getByLabel('Episodes').getByRole('link', { name: passed }).click();
    await page.getByText('The replay scores 100.0%. The logged score stands.').waitFor();
    await page.goBack();
    await page.getByRole('searchbox').fill('min(start)');
    await expect.poll(() => page.getByLabel('Episodes').getByRole('listitem').count()).toBe(1);
    await page.getByLabel('Episodes').getByRole('link').click();
    await page.getByText(WRONG_QUERY).waitFor();
    await page.getByLabel('World').getByText('car_race_results').first().waitFor();
    await expectAccessible(page);
    await press(page, 'Fork at step 1');
    await page.getByLabel('The reference solver goes on').check();
    await press(page, 'Start the fork');
    await page.locator('.verdict').getByText('Passed.').waitFor();
  });

  test('are explained by the launcher in the same words', async () => {
    const { passed, text } = realLog();
    const folder = path.join(scratchFolder(), 'my-model/dbbench-std');
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'runs.jsonl'), text);
    const { code, stdout } = await runScript('benchtop', [
      'explain',
      folder,
      '--json',
      '--data',
      sharedPath('data/agentbench'),
    ]);
    const found = Object.fromEntries(JSON.parse(stdout).map((failure) => [failure.task, failure]));
    expect([code, found]).toMatchObject([
      0,
      {
        44: { pack: 'agentbench-fc/db', trial: 0, cause: 'loop', step: 2 },
        77: { cause: 'wrong-approach', step: 1, text: WRONG_QUERY },
        282: { cause: 'ignored-error', step: 1 },
        [passed]: { replayDiffers: 'The replay scores 100.0%. The logged score stands.' },
      },
    ]);
  });
});

describe.skipIf(!existsSync(sharedPath('data/tau-bench')))("τ-bench's results, with official data", () => {
  const pathOf = ({ name }) => sharedPath('data/tau-bench', name);
  const results = pathOf(AIRLINE_FILES.conversations);

  const PUBLISHED = /pass\^1 42\.0%.*pass\^2 27\.3%.*pass\^3 22\.0%.*pass\^4 20\.0%/;

  test("report upstream's pass^1 to pass^4 in the launcher", async () => {
    const { stdout } = await runScript('benchtop', ['report', results]);
    expect(stdout).toMatch(PUBLISHED);
    expect(stdout).toContain('doing nothing scores 38.0%');
  });

  test('report the same on the page, where the database lets them be replayed', async () => {
    const page = await app.open('#/runs');
    await chooseFiles(page, 'Import run files', results);
    await page.getByRole('link', { name: 'gpt-4o' }).click();
    await page.getByText(PUBLISHED).waitFor();
    await page.getByText('0 of 200 scored episodes were played again').waitFor();

    // In this one the agent opens a profile, and cancels a reservation that should have stayed.
    const one = JSON.parse(readFileSync(results, 'utf8')).filter(
      ({ task_id, trial }) => task_id === 47 && trial === 3,
    );
    const official = Object.values(AIRLINE_FILES)
      .filter((file) => file !== AIRLINE_FILES.conversations)
      .map((file) => [path.basename(file.name), readFileSync(pathOf(file))]);
    await page.goBack();
    await chooseFiles(page, 'Import run files', ['one-airline.json', JSON.stringify(one)], ...official);
    await page.getByRole('link', { name: 'one', exact: true }).click();
    await page.getByText(/1 of 1 scored episode.* 0 got another score there, and 0 more/).waitFor();
    await page.getByLabel('Episodes').getByRole('link').click();
    await page.getByLabel('Why it failed').getByText('No action undoes that, so after step 6').waitFor();
    await page.getByLabel('Step shown').press('End');
    const card = page.getByRole('article', { name: 'Reservation 60RX9E' });
    await card.getByRole('insertion').getByText('cancelled').waitFor();
    await expectAccessible(page);
  });
});

import { expect, test } from 'vitest';
import {
  accessibilityFaults,
  chooseFiles,
  expectAccessible,
  exportedText,
  link,
  nameModel,
  parseLines,
  press,
  useApp,
} from '../support/app.ts';
import { answer, operation } from '../support/db.ts';
import { chatAnswer } from '../support/mock-server.ts';
import { startModels } from '../support/models.ts';

const app = useApp();

/** Lets scripted replies play the built-in database pack's first two tasks, and gives the run's page. */
async function runScripted(page, script) {
  await link(page, 'New run').click();
  await press(page, 'Scripted replies');
  await chooseFiles(page, 'Choose the script', ['replies.json', JSON.stringify(script)]);
  await page.getByText('replies.json is loaded.').waitFor();
  await page.getByLabel('Tasks per pack').fill('6');
  await press(page, 'Start the run');
  await page.getByText('n = 6').waitFor();
}

test('a run does not start while its script is still being read', async () => {
  const page = await app.open('#/new');
  await page.evaluate(`{
    const read = File.prototype.arrayBuffer;
    const held = new Promise((resolve) => (globalThis.release = resolve));
    File.prototype.arrayBuffer = function () { return held.then(() => read.call(this)); };
  }`);
  await press(page, 'Scripted replies');
  await chooseFiles(page, 'Choose the script', ['replies.json', '{}']);
  const field = page.getByLabel('Choose the script').locator('input');
  await expect.poll(() => field.evaluate((input) => input.form.checkValidity())).toBe(false);
  await page.evaluate('release()');
  await page.getByText('replies.json is loaded.').waitFor();
  expect(await field.evaluate((input) => input.form.checkValidity())).toBe(true);
});

const COUNT = operation('SELECT COUNT(*) FROM products');

async function firstTask(page) {
  await runScripted(page, {});
  const episodes = parseLines(await exportedText(page)).slice(1);
  return episodes.find(({ reason }) => reason.includes('was expected'));
}

test('forks take over, edit and hand over, form a tree, and leave the score alone', async () => {
  const page = await app.open('#/runs');
  const { task, reason } = await firstTask(page);
  const right = `[${/but (".*") was expected/.exec(reason)[1]}]`;
  await runScripted(page, { [task]: [COUNT, answer('["wrong"]')] });
  const runPage = page.url();
  await page.getByRole('searchbox').fill('count(*)');
  await expect.poll(() => page.getByLabel('Episodes').getByRole('listitem').count()).toBe(1);
  await link(page, task).click();
  await page.getByText('Step 1 of 2').waitFor();
  await press(page, 'Step forward');

  await press(page, 'Fork at step 2');
  await page.getByText('Edit the prompt').waitFor();
  await expectAccessible(page);
  await press(page, 'Start the fork');
  await page.getByText('your turn').waitFor();
  await press(page, 'Write the reply yourself');
  await page.getByLabel('Your move').getByRole('textbox').fill(answer(right));
  await press(page, 'Send');
  await page.locator('.verdict').getByText('Passed.').waitFor();

  const server = await startModels(() => chatAnswer(answer(right)));
  await press(page, 'Fork at step 1');
  await page.getByLabel('Another model goes on').check();
  await nameModel(page.getByRole('dialog'), server, 'mock');
  await page.getByLabel('The reply at step 1').fill(operation('SELECT 4711'));
  await page.getByText('Edit the prompt').click();
  await page.getByLabel('Instructions').fill('Be brief.');
  await press(page, 'Start the fork');
  const tree = page.getByLabel('Forks');
  await tree
    .locator('li li li', { hasText: 'openai:mock, with an edited reply, with an edited prompt' })
    .getByText('Passed')
    .waitFor();
  expect(server.posts().map(({ body }) => JSON.stringify(body.messages))).toEqual([
    expect.stringMatching(/Be brief\.[^]*\[\(4711,\)\]/),
  ]);
  await expectAccessible(page);

  await link(tree, 'Compare').click();
  await page.getByText('They agree for 1 step, and part at step 2.').waitFor();
  await expectAccessible(page);
  await page.goto(runPage);
  await page.getByText('n = 6').waitFor();
  await expect.poll(() => page.locator('.score').innerText()).toBe('0.0%');
  await link(page, 'Runs').click();
  await expect.poll(() => page.getByRole('checkbox').count()).toBe(2);
});

test('runs are compared, ranked, regraded and presented', async () => {
  const page = await app.open('#/new');
  await press(page, 'Reference solver');
  await page.getByLabel('Tasks per pack').fill('6');
  await press(page, 'Start the run');
  await page.getByText('n = 6').waitFor();
  const [header, ...episodes] = parseLines(await exportedText(page));
  const misgraded = [
    { ...header, id: 'old', config: { ...header.config, model: { spec: 'openai:old' } } },
    // An old grader failed these. A score that was only edited would lose its rank as soon as the import is verified.
    ...episodes.map((episode) => {
      episode.steps.at(-1).turn.outcome.score = 0;
      return { ...episode, score: 0, taskHash: undefined };
    }),
  ];

  await link(page, 'Runs').click();
  await chooseFiles(page, 'Import run files', [
    'old.jsonl',
    misgraded.map((line) => JSON.stringify(line)).join('\n'),
  ]);
  await page.getByText('unverifiable', { exact: true }).waitFor();
  await page.getByLabel('Compare the run of Reference solver').check();
  await page.getByLabel('Compare the run of openai:old').check();
  await link(page, 'Compare 2 runs').click();
  await page.getByText('Reference solver does better than openai:old').waitFor();
  await page.getByText('Show the statistics').click();
  await page.getByText(/on 6 shared tasks.*p = 0\.031/).waitFor();
  await page.getByRole('button', { name: 'Side by side' }).first().click();
  await page.getByText('They took the same actions.').waitFor();
  await expectAccessible(page);

  await link(page, 'Runs').click();
  await link(page, 'Leaderboard').click();
  await expect
    .poll(() => page.locator('tbody a').allInnerTexts())
    .toEqual(['Reference solver', 'openai:old']);
  await expectAccessible(page);

  await link(page, 'openai:old').click();
  await press(page, 'Regrade');
  await page.getByText('6 results changed.').waitFor();
  await expectAccessible(page);
  await press(page, 'Keep as a new run');
  await page.getByText('Regraded from').waitFor();
  await expect.poll(() => page.locator('.score').innerText()).toBe('100.0%');

  await page.getByLabel('Episodes').getByRole('link').last().click();
  await press(page, 'Present');
  await press(page, 'Reset');
  await page.keyboard.press('PageDown');
  await page.getByText(/Step 1 of/).waitFor();
  await page.getByLabel('Speed').selectOption('4');
  await press(page, 'Play');
  await page.getByText('Passed.').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('one click runs clean and noisy, and shows the drop for each kind', async () => {
  const server = await startModels(({ body }) => {
    const seen = /\[\((\d+),\)\]$/.exec(body.messages.at(-1).content)?.[1];
    const category = /category (\w+)\?/.exec(
      body.messages.findLast(({ content }) => content.includes('The table products'))?.content,
    )?.[1];
    const hasTried = body.messages.some(({ content }) => content.includes('COUNT(*)'));
    return chatAnswer(
      hasTried
        ? answer(`["${seen}"]`)
        : operation(`SELECT COUNT(*) FROM products WHERE category = '${category}'`),
    );
  });
  const page = await app.open('#/new');
  await nameModel(page, server, 'mock');
  await page.getByLabel('Tasks per pack').fill('7');
  await page.getByRole('heading', { name: 'Noise' }).click();
  await page.getByRole('checkbox', { name: /^hidden-tools/ }).check();
  await page.getByRole('checkbox', { name: /^flaky/ }).check();
  await press(page, 'Run clean and noisy');
  const row = page.getByLabel('Noise').getByRole('row', { name: /^hidden-tools/ });
  await expect
    .poll(() => row.innerText().catch(() => ''), { timeout: 60_000 })
    .toMatch(/hidden-tools\s+7\s+0\.0%\s+14\.3%\s+−14\.3/);
  await expectAccessible(page);
});

import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, onTestFinished, test } from 'vitest';
import { QUESTIONS } from '../../fixtures/lessons/programs.ts';
import {
  chooseBackend,
  chooseFiles,
  expectAccessible,
  press,
  savedFile,
  shownAddress,
  useApp,
  withResolvers,
} from '../support/app.ts';
import { answer } from '../support/db.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';

const app = useApp();
const follow = (page, name) => page.getByRole('link', { name }).click();

async function move(page, action, text) {
  const form = page.getByRole('form', { name: 'Your move' });
  await press(form, action);
  await form.getByRole('textbox').fill(text);
  await press(form, 'Send');
}

async function enrol(address, name) {
  const page = await app.open(address);
  await page.getByLabel('Your full name').fill(name);
  await press(page, 'Begin');
  return page;
}

async function gradebookRows(teacher, ...files) {
  await teacher.evaluate(() => (location.hash = '#/classroom/gradebook'));
  await chooseFiles(teacher, 'Choose hand-ins', ...files);
  const [, csv] = await savedFile(teacher, 'Download CSV');
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
}

test('from an assignment to the class table', async () => {
  const teacher = await app.open('#/classroom');
  await follow(teacher, 'Make an assignment');
  await teacher.getByLabel('Title').fill('Week 1');
  await teacher.getByRole('combobox').selectOption('toolbox');
  const isInChinese = async () =>
    /备忘录/.test(await teacher.locator('label', { hasText: 'memo-room,' }).innerText());
  const wasInChinese = await isInChinese();
  await press(teacher, 'Swap English and Chinese');
  await expect.poll(isInChinese).toBe(!wasInChinese);
  await teacher.getByRole('combobox').selectOption('db');
  await teacher
    .getByLabel(/\bprice-1,/)
    .first()
    .check();
  await teacher.getByLabel(/\btotal-1,/).check();
  await teacher.getByLabel('Attempts per task').fill('2');
  await teacher.getByLabel('Questions to answer').fill('What was hard?');
  await teacher.reload();
  await teacher.getByLabel(/\btotal-1,/).waitFor();
  await expectAccessible(teacher);
  await press(teacher, 'Make the link');
  await teacher.getByRole('img', { name: 'QR code of the link' }).waitFor();

  const student = await enrol(await shownAddress(teacher), 'Zoë Ng');
  await press(student, 'Start');
  const product = /product named (.+)\?/.exec(await student.getByText('What is the price').textContent())[1];
  await move(student, 'Answer', '0');
  await student.getByText('The answer stays hidden').waitFor();
  await student.getByText(/rows, hidden until you pass/).waitFor();
  const seen = await student.locator('main').innerText();
  await press(student, 'Try again');
  await move(student, 'Run SQL', `SELECT price FROM products WHERE name = '${product}'`);
  await student.getByText('Decimal').waitFor();
  await student.reload();
  await press(student, 'Go on');
  const [price] = /[\d.]+/.exec(await student.getByText('Decimal').textContent());
  expect(seen).not.toContain(price);
  await expectAccessible(student);
  await move(student, 'Answer', price);
  await student.getByText('0 attempts left').waitFor();
  await press(student, 'Next task');
  await press(student, 'Start');
  await press(student, 'Give up this attempt');
  await student.getByText('1 attempt left').waitFor();
  await student.getByLabel('What was hard?').fill('=SQL, mostly');
  const [name, text] = await savedFile(student, 'Save the hand-in file');

  const borrowed = JSON.stringify({ ...JSON.parse(text), id: 'b', name: 'Bo' });
  const rows = await gradebookRows(
    teacher,
    [name, text],
    ['bo.json', borrowed],
    ['cut.json', text.slice(0, 200)],
  );
  expect(rows).toMatchObject([
    { name: 'Bo', total: '', flags: expect.stringContaining('not the task that belongs to this name') },
    {
      name: 'Zoë Ng',
      'task 1 (db price-1)': '1',
      total: '1',
      'tasks finished': '2',
      flags: '',
      'What was hard?': "'=SQL, mostly",
    },
  ]);
  await teacher.getByRole('list', { name: 'Flags' }).getByText('not the task that belongs').waitFor();
  await teacher.getByText('cut.json: this is not valid JSON, or it is cut off').waitFor();
  await expectAccessible(teacher);
  await teacher.getByRole('row', { name: 'Zoë Ng' }).getByRole('button', { name: '1', exact: true }).click();
  await teacher.getByText(`The answer ["${price}"] is right.`).waitFor();
  await expectAccessible(teacher);
});

test("a teacher's spreadsheet becomes a pack, which a class of sixty plays through a shared model", async () => {
  const mayAnswer = withResolvers();
  const server = await startChatServer(async ({ body }) => {
    await mayAnswer.promise;
    return chatAnswer(answer(JSON.stringify(body).includes('Be exact.') ? '["1250"]' : '["1"]'));
  });
  onTestFinished(() => server.close());
  const teacher = await app.open('#/classroom/write');
  await chooseFiles(teacher, 'Choose CSV files', [
    'Pets.csv',
    '\uFEFFOur pets;\r\n;\r\nName;Weight (g)\r\nBiscuit;1.250\r\nMochi;900\r\n',
  ]);
  await press(teacher, 'It is 1250');
  await teacher.getByLabel(/^Question/).fill('What does Biscuit weigh?');
  await teacher.getByLabel('SQL that solves it').fill("SELECT weight_g FROM pets WHERE name = 'Biscuit'");
  await press(teacher, 'Try it yourself');
  await move(teacher, 'Answer', '1250');
  await teacher.getByText('Passed.').waitFor();
  await press(teacher, 'Close');
  const [, pack] = await savedFile(teacher, 'Export the pack');
  expect(JSON.parse(pack)).toMatchObject({
    format: 'benchtop-pack',
    tasks: [{ check: { answers: ['1250'] } }],
  });
  await expectAccessible(teacher);

  await follow(teacher, 'make an assignment');
  await teacher.getByLabel('Title').fill('Prompts');
  await teacher.getByRole('combobox').selectOption('my-tasks');
  await teacher.getByLabel('What does Biscuit weigh?').check();
  await teacher.getByLabel('One model for the whole class').check();
  await chooseBackend(teacher, 'openai');
  await teacher.getByLabel('Server address').fill(`${server.url}/v1`);
  await teacher.getByLabel('Key', { exact: true }).fill('sk-teachers-key-1234');
  await teacher.getByLabel('Model name').fill('mock');
  await teacher.getByLabel('The design').check();
  await press(teacher, 'Make the link');

  const student = await enrol(await shownAddress(teacher), 'Student 0');
  await student.getByLabel("The model's instructions").waitFor();
  await student.getByText("The class's model").waitFor();
  expect(server.requests).toEqual([]);
  await press(student, 'Let the model play');
  await student.getByRole('button', { name: 'Pause' }).waitFor();
  expect(await student.getByRole('button', { name: 'Let the model play' }).isDisabled()).toBe(true);
  mayAnswer.resolve();
  await student.getByText('The answer stays hidden').waitFor();
  await expectAccessible(student);
  await student.getByLabel("The model's instructions").fill('Be exact.');
  await student.getByLabel('Design').selectOption('plan');
  await student.reload();
  await press(student, 'Let the model play');
  await student.getByText('1 attempt left').waitFor();
  expect(JSON.stringify(server.requests)).not.toContain('sk-teachers');

  const handIn = JSON.parse((await savedFile(student, 'Save the hand-in file'))[1]);
  const files = Array.from({ length: 60 }, (_, index) => {
    const attempts = [handIn.attempts[index % 2]];
    return [
      `class/${index}/work.json`,
      Buffer.from(JSON.stringify({ ...handIn, id: `${index}`, name: `Student ${index}`, attempts })),
    ];
  });
  const zip = zipSync({ ...Object.fromEntries(files), '__MACOSX/._work.json': Buffer.from('junk') });
  const rows = await gradebookRows(teacher, ['class.zip', zip]);
  expect(rows.map(({ name, total }) => [name, total])).toEqual(
    files.map((_, index) => [`Student ${index}`, `${index % 2}`]),
  );
  expect(await teacher.getByText('could not be read').count()).toBe(0);
  await teacher.getByRole('button', { name: '1', exact: true }).first().click();
  await teacher.getByText('Design: plan.').waitFor();
  await teacher.getByText('2 model calls (plan)').waitFor();
});

test('tasks keep their ids, a pack replaces no other unasked, and a backup merges into a draft that was opened', async () => {
  const teacher = await app.open('#/classroom/write');
  async function write(number, question) {
    const card = teacher.getByRole('region', { name: `Task ${number}` });
    await card.getByLabel(/^Question/).fill(question);
    await card.getByLabel(/^Answer/).fill('$2');
  }
  await chooseFiles(teacher, 'Choose CSV files', ['a.csv', 'item,price\nPen,$1.50']);
  await teacher.getByLabel('Name in SQL').waitFor();
  await write(1, 'First?');
  await press(teacher, 'Add a task');
  await write(2, 'Second?');
  await teacher.reload();
  await press(teacher, 'Add it to my packs');
  await teacher.getByText('Read the warning on task 1, 2').waitFor();
  await teacher.getByRole('region', { name: 'Task 1' }).getByRole('button', { name: 'Remove' }).click();
  await press(teacher, 'Add it to my packs');
  await press(teacher, 'Keep both, and name this one my-tasks-2');
  const [, pack] = await savedFile(teacher, 'Export the pack');
  expect(JSON.parse(pack)).toMatchObject({ id: 'my-tasks-2', tasks: [{ id: 'task-2', title: 'Second?' }] });
  await follow(teacher, 'Offline and backup');
  const backup = await savedFile(teacher, 'Back up everything', null);

  const other = await app.open('#/classroom/write');
  await other.getByLabel(/^Question/).fill('Mine?');
  await follow(other, 'Offline and backup');
  await chooseFiles(other, 'Restore a backup', backup);
  for (const what of [
    '1 task and 1 table to your draft of own tasks',
    'the pack my-tasks',
    'the pack my-tasks-2',
  ])
    await other.getByText(`Restored ${what}.`).waitFor();
  await chooseFiles(other, 'Restore a backup', backup);
  await other.getByText('Nothing was restored').waitFor();
  await other.goBack();
  await expect
    .poll(() => other.getByLabel(/^Question/).evaluateAll((fields) => fields.map(({ value }) => value)))
    .toEqual(['Mine?', 'Second?']);
});

test('lessons are watched, taken over, played and answered with no model', async () => {
  const page = await app.open('#/classroom');
  await page.getByRole('link', { name: '6. Error bars' }).waitFor();
  await expectAccessible(page);
  await follow(page, '2. Failure 1');
  await page.getByText(/^a recording of a real model$|^a script, not a model$/).waitFor();
  await page.getByLabel('That the final answer was wrong').check();
  await page.getByText('Not quite.').waitFor();
  await expectAccessible(page);
  await press(page, 'Take over from the start');
  await page.getByText('your turn').waitFor();
  await follow(page, 'Next');
  await move(page, 'Write the reply yourself', await page.locator('pre.notice').textContent());
  await page.getByText('Decimal').waitFor();
  await follow(page, 'Next lesson');

  await page.evaluate(() => (location.hash = '#/classroom/lesson/prompts/2'));
  await page.getByText('What changed in the prompt', { exact: true }).click();
  await page
    .getByText(/^(?:Added|Removed)$/)
    .first()
    .waitFor();
  await expectAccessible(page);
  await follow(page, 'Next lesson');
  await press(page, 'Run it 20 times');
  await page.getByText(/Runs: 21\. A came out ahead in \d+, B in [1-9]/).waitFor();
  await expectAccessible(page);
  await follow(page, 'Next');
  await follow(page, 'Next lesson');

  await page.evaluate(() => (location.hash = '#/classroom/lesson/unsafe-writes/2'));
  const world = page.getByRole('region', { name: 'World' });
  await world.getByRole('cell').first().waitFor();
  await move(page, 'Run SQL', 'DELETE FROM products;');
  await world.getByText(/^\s*0 rows/).waitFor();
  await page.reload();
  await world.getByText(/^\s*0 rows/).waitFor();
  await press(page, 'Start again');
  await world.getByText(/^\s*[1-9]\d* rows\./).waitFor();
  await follow(page, 'Next');
  const request = page.getByRole('region', { name: 'The request' });
  const field = page.getByRole('textbox', { name: 'Your reply' });
  await request.getByText('Start with the word APPROVE or REJECT').waitFor();
  await page.getByText('a script wrote the first reply').waitFor();
  await press(page, 'Approve');
  await press(page, 'Send');
  await page.getByText('Request 3:').waitFor();
  await press(page, 'An answer');
  await page.keyboard.type('done');
  expect(await field.inputValue()).toContain('Final Answer: ["done"]');
  await page.reload();
  await page.getByText('Request 3:').waitFor();
  await expectAccessible(page);
  await press(page, 'Send');
  await field.fill('APPROVE');
  await page.getByText('Request 4:').waitFor();
  await field.press('Control+Enter');
  await page.getByText('Failed.').waitFor();
  await follow(page, 'Finish');
  await expect.poll(() => page.getByText('done', { exact: true }).count()).toBe(4);
});

test("a student's code is graded in a lesson, and handed in for an assignment", async () => {
  const teacher = await app.open('#/classroom/lesson/own-agent/1');
  const editorOf = (page) => page.getByRole('textbox', { name: "Your agent's code" });
  const broken = 'export default () => { throw new Error("<b>oops</b>"); };';
  await editorOf(teacher).fill('export default (');
  await press(teacher, 'Run the code');
  await teacher.getByRole('alert').getByText('not valid JavaScript').waitFor();
  expect(await teacher.getByText('not valid JavaScript').count()).toBe(1);
  await editorOf(teacher).fill(broken);
  await teacher.reload();
  await press(teacher, 'Run the code');
  await teacher.getByRole('alert').getByText('agent.js, line 1: Error: <b>oops</b>').waitFor();
  await teacher.getByText('Your code stopped here').waitFor();
  expect(await teacher.getByText('invalid-action').count()).toBe(0);
  await press(teacher, 'Restore the first code');
  await teacher.reload();
  await press(teacher, 'Bring mine back');
  await editorOf(teacher).getByText('oops').waitFor();
  await press(teacher, 'Restore the first code');
  await press(teacher, 'Run the code');
  await teacher.getByText('Passed 1 of 3 tasks.').waitFor();
  await expectAccessible(teacher);

  await teacher.evaluate(() => (location.hash = '#/classroom/assign'));
  await teacher.getByLabel('Title').fill('Code');
  await teacher.getByRole('combobox').selectOption('db');
  await teacher.getByLabel(/ price-1,/).check();
  await teacher.getByLabel('Code that each student writes').check();
  await press(teacher, 'Make the link');
  const student = await enrol(await shownAddress(teacher), 'Ada');
  await student.getByRole('button', { name: 'Run the code' }).dblclick();
  await student.getByText('Go on calling act until').waitFor();
  const printed = student.getByRole('region', { name: 'Printed' });
  await printed.getByText('What is the price').waitFor();
  await editorOf(student).fill(QUESTIONS.starter);
  await press(student, 'Run the code');
  await student.getByText('1 attempt left').waitFor();
  expect(await printed.getByText('What is the price').count()).toBe(0);
  await student.reload();
  await editorOf(student).getByText('Add your rules here').waitFor();
  await expectAccessible(student);

  const [name, text] = await savedFile(student, 'Save the hand-in file');
  const handIn = JSON.parse(text);
  const attempts = handIn.attempts.map((attempt) => ({ ...attempt, edits: { code: broken } }));
  const forged = ['bo.json', JSON.stringify({ ...handIn, id: 'b', attempts })];
  expect((await gradebookRows(teacher, [name, text], forged)).map(({ total }) => total)).toEqual(['1', '1']);
  await press(teacher, 'Run the code and mark again');
  await teacher.getByText('The code does not make the moves').waitFor();
  const late = ['cy.json', JSON.stringify({ ...handIn, id: 'c' })];
  await chooseFiles(teacher, 'Choose hand-ins', late);
  await teacher.getByText('3 students').waitFor();
  const rows = await gradebookRows(teacher, late);
  expect(rows.map(({ total }) => total)).toEqual(['1', '0', '1']);
  expect(rows[1].flags).toContain('The code does not make the moves');
  await press(teacher, '0');
  await teacher.getByText(broken).waitFor();
  await expectAccessible(teacher);
});

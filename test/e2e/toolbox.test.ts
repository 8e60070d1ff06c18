import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeToneAudio } from '../../src/engines/files/make.ts';
import { generate } from '../../src/envs/toolbox/generator/generate.ts';
import { toolbox } from '../../src/envs/toolbox/manifest.ts';
import { makeFacts } from '../../src/envs/toolbox/world/web/facts.ts';
import {
  accessibilityFaults,
  chooseFiles,
  expectAccessible,
  parseLines,
  playDemoTask,
  press,
  savedFile,
  runScript,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { chatAnswer, startMockServer } from '../support/mock-server.ts';

const app = useApp();

test('a person searches the web by clicking, and answers', async () => {
  const [{ facts, check }] = generate(0, [toolbox.demo]);
  const { town, buyer } = makeFacts(0).sales.find((sale) => sale.town.landmark.en === facts[0]);
  const page = await app.open('#/runs', { reducedMotion: 'reduce' });
  await playDemoTask(page, 'toolbox');
  await page.getByText('your turn').waitFor();
  const world = page.getByRole('region', { name: 'World' });

  async function act(label, field, text) {
    await page.getByLabel('What to do').selectOption({ label });
    await page.getByLabel(field, { exact: true }).fill(text);
    await page.getByLabel(field, { exact: true }).press('Enter');
  }
  /** Clicks again after an outage. */
  async function follow(button, text) {
    await button.click();
    await world.getByText(text).or(world.getByText('503')).first().waitFor();
  }

  // The click that follows typing is played, after the typing.
  await act('Visit a page', 'Url', 'https://tariff.example/en');
  await world.getByLabel('Goods code').pressSequentially('1234');
  await world.locator('button.button').click();
  await world.getByText(/1234.*%/).waitFor();
  await act('Visit a page', 'Url', 'https://tariff.example/en');
  await world.getByText(/1234.*%/).waitFor({ state: 'detached' });
  await world.getByLabel('Goods code').pressSequentially('4321\n');
  await world.getByText(/4321.*%/).waitFor();

  await act('Search the web', 'Query', buyer.name.en);
  await follow(
    world.locator('.hit', { hasText: 'official website' }).getByRole('button', { name: buyer.name.en }),
    'Leadership',
  );
  await follow(world.getByRole('button', { name: 'Leadership' }), check.aliases[0]);
  expect(await world.textContent()).not.toContain(town.mill.en);
  await expectAccessible(page);
  await act('Answer', 'Answer', check.aliases[0]);
  await page.getByText('The answer is right').first().waitFor();
});

test('a task file is mapped by hand and becomes a pack, and a connection is tested', async () => {
  const page = await app.open('#/new');
  await page.getByRole('link', { name: 'Bring your own work' }).click();
  await press(page, 'A file of tasks');
  await chooseFiles(page, 'Choose a task file', [
    'jobs.csv',
    'ask;truth;files\r\nHow many <b>pears</b>?;3;stock.csv\r\n',
  ]);
  await page.getByLabel('Request').selectOption('ask');
  await page.getByLabel('Right answer').selectOption('truth');
  await page.getByText('Add 1 attachment below').waitFor();
  await chooseFiles(page, 'Add files', ['stock.csv', 'fruit,count\npears,3\n']);
  await page.getByRole('button', { name: 'Remove stock.csv' }).waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Remove stock.csv' }).waitFor();
  expect(await page.getByLabel('Right answer').inputValue()).toBe('truth');
  const [task] = JSON.parse((await savedFile(page, 'Save as a pack file'))[1]).tasks;
  expect(atob(task.attachments[0].base64)).toBe('fruit,count\npears,3\n');
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Set up the run');

  await page.getByRole('heading', { name: 'Who is the judge' }).waitFor();
  const server = await startMockServer({ '/v1/audio/transcriptions': { json: { text: '' } } });
  onTestFinished(() => server.close());
  await page.getByText('for tasks with recordings').click();
  const speech = page.getByRole('group', { name: 'Transcription' });
  await speech.getByLabel('Address').fill(`${server.url}/v1`);
  await speech.getByLabel('Key').fill('sk-typed-0123456789');
  await press(speech, 'Test the connection');
  await speech.getByText('Transcription answers').waitFor();
  expect(server.posts()[0].headers.authorization).toBe('Bearer sk-typed-0123456789');
  await speech.getByLabel(/^Address/).fill('http://127.0.0.1:1/v1');
  await speech.getByText(`it was entered for ${server.url}.`).waitFor();
  expect(await speech.getByLabel('Key').inputValue()).toBe('');
  await speech.getByLabel(/^Address/).fill(`${server.url}/v1`);
  // Elsewhere the form's sticky bar may half cover a field.
  await page.evaluate('scrollTo(0, document.body.scrollHeight)');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('the launcher runs a folder of own work, with speech, and its key stays out of the run file', async () => {
  const key = 'sk-speech-0123456789';
  function chat({ body: { messages } }) {
    const last = messages.at(-1).content;
    if (last.includes('"reference"'))
      return chatAnswer(JSON.stringify({ correct: JSON.parse(last).answer === 'noon' }));
    return chatAnswer(
      last.includes('Meet at noon') ? 'Answer: noon' : 'Action: audio2text {"audio_path": "memo.wav"}',
    );
  }
  const server = await startMockServer({
    '/v1/models': { json: { data: [{ id: 'mock' }] } },
    '/v1/chat/completions': chat,
    '/speech/audio/transcriptions': { json: { text: 'Meet at noon.' } },
  });
  onTestFinished(() => server.close());
  const cwd = scratchFolder();
  mkdirSync(path.join(cwd, 'work'));
  writeFileSync(
    path.join(cwd, 'work/tasks.csv'),
    'question,answer,attachments\nWhen do we meet?,12:00,memo.wav\n',
  );
  writeFileSync(path.join(cwd, 'work/memo.wav'), await makeToneAudio('12'));

  const line = `run --pack work --model openai:mock --base-url ${server.url}/v1 --option speech=${server.url}/speech --out run.jsonl`;
  const { code, stderr } = await runScript('benchtop', line.split(' '), {
    cwd,
    env: { BENCHTOP_CACHE: cwd, TRANSCRIPTION_API_KEY: key },
  });
  expect(code, stderr).toBe(0);
  const written = readFileSync(path.join(cwd, 'run.jsonl'), 'utf8');
  expect(parseLines(written)[1]).toMatchObject({
    env: 'toolbox',
    score: 1,
    conditions: { grading: 'unofficial' },
  });
  expect(written).not.toContain(key);
  expect(server.posts().filter(({ headers }) => headers.authorization?.includes(key))).toMatchObject([
    { path: '/speech/audio/transcriptions', body: expect.stringMatching(/RIFF.{1,4}WAVEfmt /s) },
  ]);
});

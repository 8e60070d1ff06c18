import { expect, test } from 'vitest';
import {
  accessibilityFaults,
  chooseBackend,
  chooseFiles,
  exportedText,
  parseLines,
  press,
  useApp,
} from '../support/app.ts';
import { chatAnswer } from '../support/mock-server.ts';
import { KEY, serve } from '../support/models.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

const app = useApp();
const CHAT = { '/v1/chat/completions': chatAnswer('Action: Answer\nFinal Answer: ["1"]') };
const listing = (...ids) => ({ ...CHAT, '/v1/models': { json: { data: ids.map((id) => ({ id })) } } });

async function pick(backend, address, options?) {
  const page = await app.open('#/new', options);
  await chooseBackend(page, backend);
  if (address) await page.getByLabel('Server address').fill(address);
  return page;
}

const keyField = (page) => page.getByLabel('Key', { exact: true });
const alertText = (page) => page.getByRole('alert').innerText();

test('a server is asked nothing until the test, which lists its models to pick from', async () => {
  const server = await serve(listing('small', 'large'));
  const page = await pick('openai', server.url.replace('http://', ''), {
    viewport: { width: 360, height: 3000 },
  });
  expect(server.requests).toEqual([]);
  await press(page, 'Test connection');
  await press(page, 'large');
  await expect.poll(() => page.getByLabel('Model name').inputValue()).toBe('large');
  await press(page, 'Test connection');
  await page.getByText('Ready to run.').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(server.posts()).toEqual([]);
});

test.each([
  ['GET, POST, OPTIONS', [[]]],
  ['POST', [[], [], []]],
])(
  'a server with only the chat route, which allows %s, is accepted and asked for no reply',
  async (methods, sent) => {
    const server = await serve(CHAT, { methods });
    const page = await pick('openai', `${server.url}/v1`);
    await page.getByLabel('Model name').fill('any');
    await press(page, 'Test connection');
    await page.getByText('Ready to run.').waitFor();
    expect(server.posts().map(({ body }) => body.messages)).toEqual(sent);
  },
);

test.each([
  ['openai', 'Access-Control-Allow-Origin: PAGE'],
  ['ollama', 'OLLAMA_ORIGINS=PAGE ollama serve'],
  ['lmstudio', 'lms server start --cors'],
])('%s: a CORS refusal and a stopped server are told apart, with the line to type', async (backend, line) => {
  const server = await serve(listing('a'), { cors: false });
  const page = await pick(backend, `${server.url}/v1`);
  await press(page, 'Test connection');
  expect(await alertText(page)).toContain('(CORS)');
  await expect
    .poll(() => page.getByRole('alert').locator('pre').innerText())
    .toBe(line.replace('PAGE', new URL(page.url()).origin));
  await server.close();
  await press(page, 'Test connection');
  await expect.poll(() => alertText(page)).toContain('no server answers');
});

test('a web page at the address is not ready to run', async () => {
  const site = { text: '<!doctype html><title>Photos</title>' };
  const server = await serve({ '/v1/models': site, '/v1/chat/completions': site });
  const page = await pick('openai', `${server.url}/v1`);
  await page.getByLabel('Model name').fill('any');
  await press(page, 'Test connection');
  expect(await alertText(page)).toMatch(/did not show a working model API.*web page: Photos/);
});

test('a wrong key is named, and its echo is hidden', async () => {
  const server = await serve({
    '/v1/models': { status: 401, json: { error: { message: `Bad key ${KEY}` } } },
  });
  const page = await pick('anthropic', server.url);
  await keyField(page).fill(KEY);
  await press(page, 'Test connection');
  expect(await alertText(page)).toMatch(/refused the key.*Bad key \[key\]/);
});

test('a key is kept only if asked, and only for its address', async () => {
  const [first, second] = [await serve(listing('a')), await serve(listing('a'))];
  const page = await pick('openai', first.url);
  const address = page.getByLabel('Server address');
  const stored = () => page.evaluate('JSON.stringify(localStorage)');
  await keyField(page).fill(KEY);
  expect(await stored()).not.toContain(KEY);
  await page.getByLabel('Remember it').check();

  await page.reload();
  await chooseBackend(page, 'openai');
  await address.fill(second.url);
  expect(await keyField(page).inputValue()).toBe('');
  await address.fill(first.url);
  await expect.poll(() => keyField(page).inputValue()).toBe(KEY);
  await address.fill(second.url);
  await press(page, 'Test connection');
  await page.getByText('Ready to run.').waitFor();
  expect(JSON.stringify(second.requests)).not.toContain(KEY);

  await address.fill(first.url);
  await page.getByLabel('Remember it').uncheck();
  expect(await stored()).not.toContain(KEY);
});

const keysSentTo = ({ requests }) =>
  [...new Set(requests.map(({ headers }) => headers.authorization))].filter(Boolean);

test('a typed key follows a change of path, but not of origin', async () => {
  const [first, second] = [await serve(listing('a')), await serve(listing('a'))];
  const page = await pick('openai', `${first.url}/v2`);
  const address = page.getByLabel('Server address');
  await keyField(page).fill(KEY);
  await address.fill(`${first.url.replace('http://', '')}/v1`);
  await press(page, 'Test connection');
  await page.getByText('Ready to run.').waitFor();

  await address.fill(`${second.url}/v1`);
  await page.getByText(`The key was cleared, because it was entered for ${first.url}.`).waitFor();
  await address.fill(first.url);
  await expect.poll(() => keyField(page).inputValue()).toBe(KEY);
  await address.fill(`${second.url}/v1`);
  await page.getByLabel('Tasks per pack').fill('1');
  await press(page, 'Start the run');
  await page.getByText('n = 1').waitFor();
  expect([first, second].map(keysSentTo)).toEqual([[`Bearer ${KEY}`], []]);
});

test('a key that is typed first belongs to the address that is typed next', async () => {
  const server = await serve(listing('a'));
  const page = await pick('openai');
  const address = page.getByLabel('Server address');
  await keyField(page).fill(KEY);
  await address.pressSequentially(server.url);
  await press(page, 'Test connection');
  await page.getByText('Ready to run.').waitFor();
  expect(keysSentTo(server)).toEqual([`Bearer ${KEY}`]);
  await address.fill('');
  await expect.poll(() => keyField(page).inputValue()).toBe('');
});

test.each(['Test connection', 'Start the run'])('%s ties a key to the default address', async (button) => {
  const page = await pick('openai');
  // The default address is played by a mock in the page, so no request leaves it.
  await page.addInitScript(`{
    const own = fetch;
    window.fetch = async (to, ...rest) =>
      new URL(to.url ?? to, location).origin === location.origin ? own(to, ...rest) : new Response('', { status: 401 });
  }`);
  await page.reload();
  await chooseBackend(page, 'openai');
  await keyField(page).fill(KEY);
  await page.getByLabel('Model name').fill('a');
  await press(page, button);
  await page.getByRole('alert').waitFor();
  await page.getByLabel('Server address').fill('127.0.0.1:1');
  await page.getByText('it was entered for https://api.openai.com.').waitFor();
  expect(await keyField(page).inputValue()).toBe('');
});

test('a GGUF from disk plays an episode in the page, on two threads', async () => {
  const page = await pick('gguf');
  await chooseFiles(page, 'Choose a GGUF file', ['tiny.gguf', await tinyGguf().arrayBuffer()]);
  await page.getByText('Context size, downloads').click();
  await page.getByLabel('Threads').fill('2');
  await page.getByLabel('Tasks per pack').fill('1');
  await page.getByText('Edit the agent').click();
  await page.getByLabel('Tokens per reply').fill('4');
  await press(page, 'Start the run');
  await page.getByText('n = 1').waitFor({ timeout: 90_000 });
  const [header, episode] = parseLines(await exportedText(page));
  expect(JSON.stringify(header)).toMatch(/wllama.*2 threads/);
  expect(episode.messages.findLast(({ role }) => role === 'assistant').content).toHaveLength(4);
});

test('a GGUF run may be resumed on another device', async () => {
  const page = await pick('gguf');
  const file = ['tiny.gguf', await tinyGguf().arrayBuffer()];
  await chooseFiles(page, 'Choose a GGUF file', file);
  await press(page, 'Start the run');
  await page.getByLabel('Episodes done').waitFor();
  await press(page, 'Stop');
  await page.getByLabel('Device').selectOption('cpu');
  await press(page, 'Resume');
  await page.getByLabel('Episodes done').waitFor();
  await press(page, 'Stop');
  await page.getByLabel('Device').waitFor();
  expect(parseLines(await exportedText(page))[0].config.model.device).toBe('cpu');
});

test('a GGUF from a URL is loaded, kept and deleted', async () => {
  const server = await serve({ '/tiny.gguf': { text: new Uint8Array(await tinyGguf().arrayBuffer()) } });
  const page = await pick('gguf', undefined, { viewport: { width: 360, height: 3000 } });
  await page.getByLabel('Model URL').fill(`${server.url}/tiny.gguf`);
  await page.getByText('Context size, downloads').click();
  await press(page, 'Load the model');
  await page.getByText('Tiny · F32 · context of 8192 tokens · on the CPU').waitFor();
  await page.getByText('So the model runs on the CPU.').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Delete tiny.gguf');
  await page.getByText('None yet.').waitFor();
});

test('the GGUF models on offer follow the device', async () => {
  const page = await pick('gguf');
  const [first, largest] = [/^Qwen3.5-2B/, /^Qwen3.5-9B/].map((name) => page.getByRole('radio', { name }));
  await page.getByText('So the model will run on the CPU.').waitFor();
  await page.getByText('Q4_K_M, 1.3 GB').waitFor();
  expect(await largest.isDisabled()).toBe(true);
  await first.check();
  expect(await page.getByLabel('Model URL').inputValue()).toBe('Qwen3.5-2B');
  await page.getByLabel('Device').selectOption('gpu');
  await page.getByText('Q8_0, 2.0 GB').waitFor();
  expect(await largest.isDisabled()).toBe(false);
  await press(page, 'Load the model');
  expect(await alertText(page)).toMatch(/cannot run on a GPU.*Choose "The CPU" under Device/s);
});

test("WebLLM's worker starts in the built page, and lists its prebuilt models", async () => {
  const page = await pick('webllm');
  await page.getByLabel('Another of').check();
  await page.getByLabel('Model id').fill('smollm2-135m-instruct-q0f32');
  await press(page, 'SmolLM2-135M-Instruct-q0f32-MLC');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('two pickers in one form each keep their own choice of a listed model', async () => {
  const page = await app.open('#/quick');
  await press(page, 'Add a model');
  for (const backend of ['webllm', 'gguf']) {
    const cards = [page.getByLabel('Model 1'), page.getByLabel('Model 2')];
    for (const card of cards) await chooseBackend(card, backend);
    const choices = cards.map((card, index) =>
      card
        .getByRole('group', { name: 'Model', exact: true })
        .getByRole('radio', { disabled: false })
        .nth(1 - index),
    );
    for (const choice of choices) await choice.check();
    for (const choice of choices) expect(await choice.isChecked()).toBe(true);
  }
});

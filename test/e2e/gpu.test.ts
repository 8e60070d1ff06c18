import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveModules } from '../../scripts/serve-modules.ts';
import { QUIET_FLAGS } from '../../src/cli/browser.ts';
import { chooseBackend, exportedText, parseLines, press, runScript, scratchFolder } from '../support/app.ts';
import { COLOUR_SCHEMA } from '../support/model-request.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

/** docs/in-page-models.md says what these variables name. */
const { BENCHTOP_GPU_BROWSER: BROWSER, BENCHTOP_WEBLLM: WEBLLM } = process.env;
const LONG = { timeout: 1_200_000 };

async function playToy(flags, env = {}, folder = scratchFolder()) {
  const [model, out, prompt] = ['tiny.gguf', 'run.jsonl', 'prompt.txt'].map((name) =>
    path.join(folder, name),
  );
  writeFileSync(model, new Uint8Array(await tinyGguf().arrayBuffer()));
  writeFileSync(prompt, 'Answer.');
  const tasks = `--pack db --limit 1 --protocol lenient --example off --max-steps 2 --max-tokens 12`.split(
    ' ',
  );
  const { code, stderr } = await runScript(
    'benchtop',
    ['run', ...tasks, '--instructions', `db=${prompt}`, '--model', `gguf:${model}`, '--out', out, ...flags],
    { env: { BENCHTOP_CACHE: folder, ...env } },
  );
  const [header, episode] = existsSync(out) ? parseLines(readFileSync(out, 'utf8')) : [];
  return { code, stderr, header, replies: episode?.steps.map(({ reply }) => reply.text) };
}

test('the launcher tells and records the device, and a resumed run keeps its earlier one', async () => {
  const folder = scratchFolder();
  const { code, stderr, header } = await playToy(['--device', 'cpu', '--trials', '2'], {}, folder);
  expect([code, header.info.device, header.config.model.device]).toEqual([0, 'CPU', 'cpu']);
  expect(stderr).toContain('Device: CPU.');

  const out = path.join(folder, 'run.jsonl');
  const [, ...episodes] = parseLines(readFileSync(out, 'utf8'));
  const onGpu = {
    ...header,
    config: { ...header.config, model: { ...header.config.model, device: 'gpu' } },
    info: { device: 'GPU (A)', quantisation: 'Q8_0' },
  };
  async function resume(done) {
    writeFileSync(out, [onGpu, ...done].map((line) => `${JSON.stringify(line)}\n`).join(''));
    return (await playToy(['--device', 'cpu', '--trials', '2', '--resume'], {}, folder)).header.info;
  }
  expect(await resume(episodes.slice(0, 1))).toMatchObject({
    device: 'GPU (A) and CPU',
    quantisation: 'Q8_0 and F32',
    fileBytes: tinyGguf().size,
    notes: ['The run was resumed with another quantisation: "F32" in place of "Q8_0".'],
  });
  expect(await resume(episodes)).toEqual(onGpu.info);
});

test.each([
  [['--device', 'tpu'], 'auto, gpu'],
  [['--model', 'gguf:Nothing-7B'], 'one of these names: Qwen3.5-2B'],
])('the launcher refuses %j', async (flags, message) => {
  expect(await playToy(flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.runIf(BROWSER)(
  "a GGUF file gives the CPU's tokens on the GPU (needs BENCHTOP_GPU_BROWSER)",
  LONG,
  async () => {
    const env = { BENCHTOP_BROWSER: BROWSER };
    const [cpu, gpu, auto] = [
      await playToy(['--device', 'cpu'], env),
      await playToy(['--device', 'gpu'], env),
      await playToy([], env),
    ];
    expect(gpu.code, gpu.stderr).toBe(0);
    expect(gpu.header.info.device).toMatch(/^GPU \(/);
    expect(gpu.replies.join('')).toHaveLength(24);
    expect(gpu.replies).toEqual(cpu.replies);
    const isEmulated = gpu.header.info.device.includes('emulated');
    expect(auto.header.info.device).toBe(isEmulated ? 'CPU' : gpu.header.info.device);
    expect(auto.stderr.includes('So the model runs on the CPU.')).toBe(isEmulated);
  },
);

describe.runIf(BROWSER && WEBLLM)(
  'WebLLM with GPT-2 (needs BENCHTOP_GPU_BROWSER and BENCHTOP_WEBLLM)',
  () => {
    /** The mirror answers with GPT-2 for this model. */
    const ID = 'SmolLM2-135M-Instruct-q0f16-MLC';
    const FULL_STOP = 13;
    const otherPackage = {
      name: 'other-webllm',
      config: () => ({
        resolve: { alias: { '@mlc-ai/web-llm': path.join(WEBLLM, 'package/lib/index.js') } },
      }),
    };

    async function serve(handler) {
      const server = createServer(handler);
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
      return `http://127.0.0.1:${server.address().port}/`;
    }

    /** GPT-2 has no chat template, so it gets one in which a sentence is a reply. */
    function serveMirror() {
      return serve(({ url }, response) => {
        const name = url.endsWith('.wasm') ? 'library.wasm' : `model/${path.basename(url)}`;
        let content = readFileSync(path.join(WEBLLM, name));
        if (name.endsWith('mlc-chat-config.json')) {
          const config = JSON.parse(String(content));
          Object.assign(config.conv_template, {
            roles: { user: 'Q:', assistant: 'A:' },
            seps: ['\n'],
            stop_token_ids: [FULL_STOP],
          });
          content = JSON.stringify(config);
        }
        response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(content);
      });
    }

    async function openPage(url) {
      const args = [...QUIET_FLAGS, '--enable-unsafe-webgpu'];
      const context = await chromium.launchPersistentContext(scratchFolder(), {
        executablePath: BROWSER,
        args,
      });
      onTestFinished(() => context.close());
      const page = await context.newPage();
      await page.goto(url);
      return page;
    }

    test('plays an episode in the built page', LONG, async () => {
      const outDir = scratchFolder();
      await build({ logLevel: 'error', plugins: [otherPackage], build: { outDir, emptyOutDir: false } });
      const page = await openPage(`${await serve(sirv(outDir))}#/new`);
      await chooseBackend(page, 'webllm');
      await page.getByLabel('Another of').check();
      await page.getByLabel('Model id').fill(ID);
      await page.getByText('Context size, downloads').click();
      await page.getByLabel('Context size').fill('1024');
      await page.getByLabel('Mirror').fill(await serveMirror());
      await page.getByLabel('Tasks per pack').fill('1');
      await page.getByRole('checkbox', { name: 'lenient' }).check();
      await page.getByText('Edit the agent').click();
      await page.getByLabel('Tokens per reply').fill('24');
      await page.getByLabel('Steps per episode').fill('2');
      await press(page, 'Start the run');
      await page.getByText('n = 1').waitFor(LONG);
      const [header, { steps }] = parseLines(await exportedText(page));
      expect(header.info.device).toMatch(/^GPU \(/);
      expect(steps[0].reply.text).toMatch(/[a-z]{2}/i);
      expect(steps[1].reply.usage.cached).toBeGreaterThan(steps[0].reply.usage.input);
    });

    test('keeps its cache through a stop, counts a cut reply, and keeps to a schema', LONG, async () => {
      const server = await serveModules(['src/models/backends.ts'], [otherPackage]);
      onTestFinished(server.close);
      const page = await openPage(server.url);
      const choice = { spec: `webllm:${ID}`, context: 1024, baseUrl: await serveMirror() };
      const replies = await page.evaluate(`(async () => {
      const { signal } = new AbortController();
      const model = await modules.connect(${JSON.stringify(choice)}, { signal });
      const ask = (messages, more) =>
        model.reply({ messages, temperature: 0, seed: 1, maxTokens: 24, thinkingBudget: 0, signal, ...more });
      const opening = [{ role: 'user', content: ' What is the capital of France?' }];
      const stopped = await ask(opening, { hasEnough: (text) => text.trim().includes(' ') });
      const later = [...opening, { role: 'assistant', content: stopped.text }, ...opening];
      return {
        stopped,
        kept: await ask(later, { maxTokens: 4 }),
        rebuilt: await ask(later, { maxTokens: 4 }),
        cut: await ask(opening, { maxTokens: 2 }),
        json: await ask(opening, { schema: ${JSON.stringify({ ...COLOUR_SCHEMA, properties: { colour: COLOUR_SCHEMA.properties.colour }, required: ['colour'] })} }),
      };
    })()`);
      const { stopped, kept, rebuilt, cut, json } = replies;
      expect(stopped).toMatchObject({ stopped: true, text: expect.stringMatching(/^ \w+ \w+$/) });
      expect([kept.usage.cached, rebuilt.usage.cached]).toEqual([stopped.usage.input + 2, 0]);
      // In 32-bit floats, each of these tokens leads the next likeliest by more than 16-bit rounding can change.
      expect(kept.text).toBe(' The capital of France');
      expect([kept.text, kept.usage.input]).toEqual([rebuilt.text, rebuilt.usage.input]);
      expect(cut).toMatchObject({ text: stopped.text, cut: true, usage: { output: 2 } });
      expect(['red', 'green']).toContain(JSON.parse(json.text).colour);
    });
  },
);

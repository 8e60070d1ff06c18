import { MLCEngine, prebuiltAppConfig } from '@mlc-ai/web-llm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { replyMessage } from '../../../src/core/message.ts';
import { ContextLimitError } from '../../../src/core/model.ts';
import { connect, listModels } from '../../../src/models/backends.ts';
import { EngineLost, keepResident } from '../../../src/models/page/resident.ts';
import { discardDamaged, webLlmDownloads } from '../../../src/models/page/webllm-cache.ts';
import { WebLlmHost } from '../../../src/models/page/webllm-host.ts';
import { buildFor, SUGGESTED_MODELS } from '../../../src/models/page/webllm-models.ts';
import { COLOUR_SCHEMA, request } from '../../support/model-request.ts';

const MIRROR = `${location.origin}/no-such-mirror`;
const open = (model, options) =>
  connect({ spec: `webllm:${model}`, baseUrl: MIRROR }, { signal: new AbortController().signal, ...options });

/** The page's own check sees this adapter. The worker asks the browser itself. */
function pretendGpu(limit = 1e6) {
  const adapter = {
    info: { description: 'Test' },
    features: new Set(),
    limits: new Proxy({}, { get: () => limit }),
  };
  vi.spyOn(navigator.gpu, 'requestAdapter').mockResolvedValue(limit ? adapter : null);
}

async function keep(cache, url, content) {
  await (await caches.open(`webllm/${cache}`)).put(url, new Response(content));
}

afterEach(async () => {
  vi.restoreAllMocks();
  for (const download of await webLlmDownloads()) await download.remove();
});

test('each suggested model is prebuilt in both precisions, with the memory that the list states', async () => {
  const ids = await listModels({ spec: 'webllm' }, request());
  for (const { name, memory } of SUGGESTED_MODELS) {
    for (const [precision, stated] of Object.entries(memory)) {
      const id = buildFor(name, precision === 'f16');
      expect(ids).toContain(`${name}-q4${precision}_1-MLC`);
      expect(
        prebuiltAppConfig.model_list.find(({ model_id }) => model_id === id).vram_required_MB,
      ).toBeCloseTo(stated, 0);
    }
  }
});

describe('loading', () => {
  test.each([
    [0, 'no GPU'],
    [8, 'too limited'],
  ])('an unfit GPU is refused before anything starts', async (limit, cause) => {
    pretendGpu(limit);
    const onProgress = vi.fn();
    await expect(open('Qwen3.5-2B', { onProgress })).rejects.toMatchObject({
      fatal: true,
      message: expect.stringContaining(cause),
    });
    expect(onProgress).not.toHaveBeenCalled();
  });

  test('an unknown id is refused', async () => {
    pretendGpu();
    await expect(open('Nothing-7B')).rejects.toThrow('no prebuilt model named Nothing-7B');
  });

  test('takes the f32 build without shader-f16, and forgets a bad file that stops it', async () => {
    pretendGpu();
    const config = `${MIRROR}/Qwen3.5-2B-q4f32_1-MLC/resolve/main/mlc-chat-config.json`;
    await keep('config', config, '<!doctype html>');
    await expect(open('Qwen3.5-2B-q4f16_1-MLC')).rejects.toMatchObject({
      fatal: true,
      message: expect.stringContaining('Qwen3.5-2B-q4f32_1-MLC could not be loaded'),
    });
    expect(await caches.match(config)).toBeUndefined();
  });

  test('can be cancelled', async () => {
    pretendGpu();
    const stop = new AbortController();
    const onProgress = () => stop.abort(new Error('Stopped'));
    await expect(open('Qwen3.5-2B', { signal: stop.signal, onProgress })).rejects.toThrow('Stopped');
  });

  test('a repair keeps the sound files, and the cache lists what is left', async () => {
    const folder = `${MIRROR}/A-MLC`;
    const manifest = JSON.stringify({
      records: ['0.bin', '1.bin'].map((dataPath) => ({ dataPath, nbytes: 4 })),
    });
    await keep('model', `${folder}/resolve/main/tensor-cache.json`, manifest);
    await keep('model', `${folder}/resolve/main/0.bin`, 'good');
    await keep('model', `${folder}/resolve/main/1.bin`, 'cu');
    await keep('model', `${folder}/resolve/main/tokenizer.json`, '{"cut');
    await keep('model', `${MIRROR}/B-MLC/resolve/main/0.bin`, 'other');
    await keep('wasm', `${MIRROR}/a.wasm`, '<html>');
    await discardDamaged(folder, `${MIRROR}/a.wasm`);
    expect(await webLlmDownloads()).toMatchObject([
      { name: 'A-MLC', bytes: manifest.length + 4 },
      { name: 'B-MLC', bytes: 5 },
    ]);
  });
});

/** WebLLM's real engine, which checks requests and decides when to keep its cache, over a stand-in for the GPU. */
async function hostWithoutGpu(id) {
  const template = { roles: { user: 'user', assistant: 'assistant' }, seps: ['\n'] };
  let conversation = { messages: [] };
  let [written, fresh, config, reason] = ['', 0];
  const gpu = {
    resetChat: vi.fn(),
    getConversationObject: () => conversation,
    setConversation: (next) => (conversation = next),
    async prefillStep(text, role, _name, given) {
      conversation.appendMessage(role, text);
      conversation.appendReplyHeader('assistant');
      [written, fresh, config, reason] = ['', text.length, given, undefined];
    },
    async decodeStep() {
      written += 'ab'[written.length % 2];
      if (written.length === Math.min(config.max_tokens, 20))
        gpu.triggerStop(written.length < 20 ? 'length' : 'stop');
    },
    triggerStop(cause = 'abort') {
      reason = cause;
      conversation.finishReply(written);
    },
    stopped: () => reason !== undefined,
    getFinishReason: () => reason,
    getMessage: () => written,
    getCurRoundPrefillTotalTokens: () => fresh,
    getCurRoundCompletionTotalTokens: () => written.length,
  };
  const pipeline = new Proxy(gpu, { get: (known, name) => known[name] ?? (() => undefined) });
  const engine = new MLCEngine();
  vi.spyOn(engine, 'reload').mockResolvedValue();
  vi.spyOn(engine, 'getLLMStates').mockReturnValue([id, pipeline, { conv_template: template }]);
  engine.loadedModelIdToLock.set(id, { acquire() {}, release() {} });
  const host = new WebLlmHost(engine);
  await host.load({ id, context: 4096 }, () => {});
  return { host, gpu, config: () => config };
}

describe('replying', () => {
  const QWEN = 'Qwen3-1.7B-q4f16_1-MLC';
  const ask = (host, changes, onText = () => {}) => host.reply(request(changes), onText);

  test.each([
    ['keeps the KV cache after a whole reply', 64, 1, { input: 27, cached: 25 }],
    ['counts no cache after a reply that was cut', 4, 2, { input: 2, cached: 0 }],
  ])('%s', async (_name, maxTokens, resets, usage) => {
    const { host, gpu } = await hostWithoutGpu(QWEN);
    const first = await ask(host, { maxTokens });
    const second = await ask(host, {
      messages: [...request().messages, replyMessage(first), { role: 'user', content: 'On' }],
    });
    expect(first.cut ?? false).toBe(maxTokens === 4);
    expect(gpu.resetChat).toHaveBeenCalledTimes(resets);
    expect(second.usage).toEqual({ ...usage, output: 20 });
  });

  test.each([
    [QWEN, {}, { enable_thinking: false, max_tokens: 64, temperature: 0 }],
    [QWEN, { thinkingBudget: 100 }, { enable_thinking: true, max_tokens: 164 }],
    ['Llama-3.2-1B-Instruct-q4f16_1-MLC', {}, { enable_thinking: undefined }],
    [
      QWEN,
      { schema: COLOUR_SCHEMA },
      { response_format: { type: 'json_object', schema: JSON.stringify(COLOUR_SCHEMA) } },
    ],
  ])('gives %s the settings %j', async (id, changes, expected) => {
    const { host, config } = await hostWithoutGpu(id);
    await ask(host, changes);
    expect(config()).toMatchObject(expected);
  });

  test('an interrupt before the first token holds, and the next reply is whole', async () => {
    const { host } = await hostWithoutGpu(QWEN);
    const stopped = ask(host);
    host.interrupt();
    expect((await stopped).text).toBe('');
    expect((await ask(host)).text).toHaveLength(20);
  });
});

test.each([
  [[new EngineLost('Device lost')], 2, { text: 'Fine' }],
  [[new EngineLost('Device lost'), new EngineLost('Device lost')], 2, { fatal: true }],
  [[new Error('Prompt tokens exceed context window size: 5000')], 1, expect.any(ContextLimitError)],
])('a resident model that fails with %s is loaded %i times', async (failures, loads, expected) => {
  const reply = async () => (failures.length > 0 ? Promise.reject(failures.pop()) : { text: 'Fine' });
  const load = vi.fn(async () => ({ info: {}, reply, close: async () => {} }));
  const model = await keepResident(load);
  expect({ result: await model.reply(request()).catch((error) => error) }).toMatchObject({
    result: expected,
  });
  expect(load).toHaveBeenCalledTimes(loads);
});

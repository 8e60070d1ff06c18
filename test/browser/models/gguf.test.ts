import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { replyMessage } from '../../../src/core/message.ts';
import { connect } from '../../../src/models/backends.ts';
import { listDownloads } from '../../../src/models/page/downloads.ts';
import { COLOUR_SCHEMA, LOOK, PICTURE, request } from '../../support/model-request.ts';
import { tinyGguf } from '../../support/tiny-gguf.ts';

const CONTEXT = 1024;
const file = tinyGguf();
const open = (spec, options) =>
  connect({ spec, context: CONTEXT, threads: 1 }, { signal: new AbortController().signal, ...options });
const say = (content) => ({ role: 'user', content });

describe('wllama with a file from disk', () => {
  let model;
  beforeAll(async () => (model = await open('gguf:tiny.gguf', { file })));
  afterAll(() => model.close());

  test('streams a reply up to the token limit, and tells what ran', async () => {
    const onProgress = vi.fn();
    const reply = await model.reply(request({ maxTokens: 8, onProgress }));
    expect(reply).toMatchObject({ text: expect.stringMatching(/^.{8}$/), cut: true, usage: { output: 8 } });
    expect(onProgress).toHaveBeenCalledWith({ text: reply.text.slice(0, 3) });
    expect(model.info()).toMatchObject({
      model: 'Tiny',
      quantisation: 'F32',
      context: CONTEXT,
      digest: expect.stringMatching(/^[\da-f]{64}$/),
    });
  });

  test('processes only what a later turn adds', async () => {
    const messages = [say('a'.repeat(600))];
    const first = await model.reply(request({ messages, maxTokens: 8 }));
    const { usage } = await model.reply(
      request({ messages: [...messages, replyMessage(first), say('On')], maxTokens: 8 }),
    );
    expect(usage.cached).toBeGreaterThanOrEqual(first.usage.input);
    expect(usage.input).toBeGreaterThan(usage.cached);
  });

  test('keeps to a schema', async () => {
    const { text } = await model.reply(request({ schema: COLOUR_SCHEMA, maxTokens: 200 }));
    expect(['red', 'green']).toContain(JSON.parse(text).colour);
  });

  test('shows the tools to a model whose template would hide them', async () => {
    const { usage } = await model.reply(request({ tools: [LOOK], maxTokens: 1 }));
    expect(usage.input).toBeGreaterThan(JSON.stringify(LOOK).length);
    expect(model.info().notes).toEqual([expect.stringContaining('in the prompt')]);
  });

  test.each([
    ['a prompt that does not fit', [say('a'.repeat(CONTEXT))], 'ContextLimitError'],
    ['a context that fills up', [say('a'.repeat(CONTEXT - 40))], 'ContextLimitError'],
    ['a picture', [{ ...say('Look'), images: [PICTURE] }], 'ModelError'],
  ])('refuses %s, and goes on', async (_name, messages, name) => {
    await expect(model.reply(request({ messages }))).rejects.toMatchObject({ name });
    expect((await model.reply(request({ maxTokens: 4 }))).text).toHaveLength(4);
  });

  test('stops, and then replies as before, also to two requests at once', async () => {
    const { text } = await model.reply(request({ maxTokens: 6 }));
    const stop = new AbortController();
    const onProgress = vi.fn(() => stop.abort(new Error('Stopped')));
    await expect(model.reply(request({ maxTokens: 900, signal: stop.signal, onProgress }))).rejects.toThrow(
      'Stopped',
    );
    const replies = await Promise.all([6, 3].map((maxTokens) => model.reply(request({ maxTokens }))));
    expect(replies.map((reply) => reply.text)).toEqual([text, text.slice(0, 3)]);
    expect(onProgress).toHaveBeenCalledOnce();
  });
});

test('a template that knows tools is given them, and their results', async () => {
  const template =
    "{% if tools %}{{ tools | tojson }}{% endif %}{% for m in messages %}{{ m.role + ':' + m.content }}" +
    '{% for c in m.tool_calls %}<tool_call>{{ c.function | tojson }}</tool_call>{% endfor %}<|im_end|>{% endfor %}assistant:';
  const model = await open('gguf:tiny.gguf', { file: tinyGguf(template) });
  const messages = [
    say('Go'),
    { role: 'assistant', content: '', calls: [{ id: 'x', name: 'look', arguments: '{"at":' }] },
    { role: 'tool', callId: 'x', content: 'r'.repeat(300) },
  ];
  const { usage } = await model.reply(request({ messages, tools: [LOOK], maxTokens: 4 }));
  await model.close();
  expect(usage.input).toBeGreaterThan(JSON.stringify(LOOK).length + 300);
  expect(model.info().notes).toBeUndefined();
});

test.each([
  ['another kind of file', new Blob(['PK']), 'not a GGUF file'],
  ['a file that is cut short', file.slice(0, 100_000), 'could not be loaded'],
  ['a name with no file', undefined, 'Choose the file again'],
])('%s is refused', async (_name, bad, cause) => {
  await expect(open('gguf:tiny.gguf', { file: bad })).rejects.toThrow(cause);
});

test.each([
  ['/tiny.gguf?token=1', 'credentials'],
  ['/tiny', 'ends in .gguf'],
])('the URL %s is refused', async (path, cause) => {
  await expect(open(`gguf:${location.origin}${path}`)).rejects.toThrow(cause);
});

describe('a model from a URL', () => {
  const spec = `gguf:${location.origin}/tiny.gguf`;
  const host = (respond) =>
    vi.spyOn(globalThis, 'fetch').mockImplementation(async (_url, init) => respond(init));
  afterEach(async () => {
    vi.restoreAllMocks();
    for (const download of await listDownloads()) await download.remove();
  });

  test('is downloaded once, listed and removed', async () => {
    const fetched = host(() => new Response(file));
    await (await open(spec)).close();
    fetched.mockClear();
    await (await open(spec)).close();
    expect(fetched).not.toHaveBeenCalled();
    const [download, ...others] = await listDownloads();
    expect([download, others]).toMatchObject([{ name: 'tiny.gguf', bytes: file.size }, []]);
    await download.remove();
    expect(await listDownloads()).toEqual([]);
  });

  test.each([
    [
      'a web page',
      () => new Response('<!doctype html><title>Sign in</title>'),
      'something other than a GGUF',
    ],
    ['a file that is cut short', () => new Response(file.slice(0, 100_000)), 'could not be loaded'],
    ['a missing file', () => new Response('', { status: 404 }), 'HTTP 404'],
  ])('that is %s is refused and not kept', async (_name, respond, cause) => {
    host(respond);
    await expect(open(spec)).rejects.toThrow(cause);
    expect(await listDownloads()).toEqual([]);
  });

  test('can be cancelled, and then loads', async () => {
    const head = new Uint8Array(await file.slice(0, 1000).arrayBuffer());
    const stop = new AbortController();
    host((init) => {
      const start = (body) => {
        body.enqueue(head.slice());
        init.signal?.addEventListener('abort', () => body.error(init.signal.reason));
      };
      return new Response(new ReadableStream({ start }));
    });
    await expect(
      open(spec, { signal: stop.signal, onProgress: () => stop.abort(new Error('Stopped')) }),
    ).rejects.toThrow('Stopped');
    expect(await listDownloads()).toMatchObject([{ name: 'tiny.gguf (unfinished)' }]);
    host(() => new Response(file));
    await (await open(spec)).close();
    expect(await listDownloads()).toMatchObject([{ bytes: file.size }]);
  });
});

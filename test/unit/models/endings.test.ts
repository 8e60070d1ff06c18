import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, listModels } from '../../../src/models/backends.ts';
import { chatAnswer, chatChunk } from '../../support/mock-server.ts';
import { LOOK, request } from '../../support/model-request.ts';
import { failure, openModel, serve } from '../../support/models.ts';

const HALF = chatChunk({ content: 'Hel' });
const chat = (finish_reason, native_finish_reason?) => ({
  events: [HALF, { choices: [{ delta: {}, finish_reason, native_finish_reason }] }, '[DONE]'],
});
const CLAUDE_HALF = { type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'Hel' } };
const claude = (stop_reason) => ({
  events: [CLAUDE_HALF, { type: 'message_delta', delta: { stop_reason } }],
});
const RESPONSE_HALF = { type: 'response.output_text.delta', delta: 'Hel' };
const response = (status, reason?) => ({
  events: [
    RESPONSE_HALF,
    { type: `response.${status}`, response: { status, incomplete_details: { reason } } },
  ],
});
const OLLAMA_HALF = { message: { content: 'Hel' } };

describe('a reply that the server broke off', () => {
  test.each([
    ...[
      'abort',
      'ABORTED',
      'cancelled',
      'error',
      'insufficient_system_resource',
      'network_error',
      'timeout',
      ...'terminated preempted incomplete engine_overloaded server_shutdown modelUnloaded userStopped'.split(
        ' ',
      ),
    ].map((reason) => ['openai', reason, chat(reason)]),
    ['openai', 'abort', chat('stop', 'abort')],
    ['openai', 'abort', { json: { choices: [{ message: { content: 'Hel' }, finish_reason: 'abort' }] } }],
    ['openai', 'over capacity', { events: [HALF, { x_groq: { error: 'over capacity' } }, '[DONE]'] }],
    ['openai', 'ended before', { events: ['[DONE]'] }],
    ['anthropic', 'abort', claude('abort')],
    ['openai-responses', 'cancelled', response('cancelled')],
    ['openai-responses', 'upstream', response('incomplete', 'upstream')],
    ['openai-responses', 'incomplete', response('incomplete')],
    ['ollama', 'unload', { lines: [OLLAMA_HALF, { done: true, done_reason: 'unload' }] }],
  ])('%s: %s is retried, and then an error', async (backend, reason, answer) => {
    const { model, posts } = await openModel(answer, { backend });
    await expect(model.reply(request())).rejects.toMatchObject({
      name: 'ModelError',
      fatal: false,
      message: expect.stringContaining(reason),
    });
    expect(posts()).toHaveLength(4);
  });

  test('leaves nothing in the reply of the retry', async () => {
    const { model } = await openModel([chat('abort'), chatAnswer('Hello')]);
    expect((await model.reply(request())).text).toBe('Hello');
  });
});

describe('a reason that is unknown or missing', () => {
  const SILENT = { events: [HALF, '[DONE]'] };
  const WHOLE = chatAnswer('Hello');

  test.each([
    ['openai', SILENT, WHOLE],
    ['openai', chat('drained'), WHOLE],
    [
      'anthropic',
      { events: [CLAUDE_HALF, { type: 'message_stop' }] },
      { json: { type: 'message', content: [{ type: 'text', text: 'Hello' }] } },
    ],
    [
      'ollama',
      { lines: [OLLAMA_HALF, { done: true, done_reason: 'drained' }] },
      { lines: [{ message: { content: 'Hello' }, done: true }] },
    ],
  ])('%s: is retried (%#)', async (backend, odd, whole) => {
    const { model } = await openModel([odd, whole], { backend });
    expect((await model.reply(request())).text).toBe('Hello');
    expect(model.info().notes).toBeUndefined();
  });

  test.each([
    ['no reason', SILENT],
    ['"fin"', chat('fin')],
  ])('is normal for a server that always ends with %s, at the cost of one retry', async (words, answer) => {
    const { model, posts } = await openModel(answer);
    for (let times = 0; times < 3; times++) expect((await model.reply(request())).text).toBe('Hel');
    expect(posts()).toHaveLength(4);
    expect(model.info().notes).toEqual([expect.stringContaining(words)]);
  });

  test('is an error if it stays missing on a server that gives reasons', async () => {
    const { model } = await openModel([WHOLE, SILENT]);
    await model.reply(request());
    await expect(model.reply(request())).rejects.toThrow('broken the reply off, with no reason');
  });

  test('is an error if the replies are empty', async () => {
    const { model } = await openModel({ events: [chatChunk({ role: 'assistant' }), '[DONE]'] });
    await expect(model.reply(request())).rejects.toThrow('broken the reply off, with no reason');
  });

  test('is doubted each time on a server that has another normal end', async () => {
    const odd = chat('drained');
    const { model } = await openModel([WHOLE, odd, odd, odd, WHOLE]);
    for (const text of ['Hello', 'Hel', 'Hello']) expect((await model.reply(request())).text).toBe(text);
  });
});

describe('a fault that blames the prompt or the reply', () => {
  const UNPARSED = failure(500, 'failed to parse JSON: unexpected end of JSON input');
  const OVERFLOW = failure(400, 'Context size has been exceeded.');
  const COUNTS_TO_HALT = { name: 'ModelError', fatal: false, ofTask: false };
  const ALIVE = { openai: chatAnswer('Hi'), ollama: { lines: [{ message: { content: 'Hi' }, done: true }] } };
  const unlessGreeted =
    (backend, answer) =>
    ({ body }) =>
      body.messages[0].content === 'Say hello.' ? ALIVE[backend] : answer;

  test.each([
    ['openai', UNPARSED],
    ['ollama', UNPARSED],
    ['ollama', failure(500, 'prediction aborted, token repeat limit reached')],
    ['openai', failure(400, { code: 'tool_use_failed', message: 'No' })],
    ['openai', failure(400, 'Output blocked by content filtering policy')],
    ['openai', failure(400, 'Blocked by the content filter')],
  ])('%s: counts towards a halt if nothing else ever comes (%#)', async (backend, answer) => {
    const { model } = await openModel(answer, { backend });
    for (const tools of [undefined, [LOOK]])
      await expect(model.reply(request({ tools }))).rejects.toMatchObject(COUNTS_TO_HALT);
  });

  test.each([
    UNPARSED,
    failure(400, 'Failed to load model: requested context length too large, out of memory'),
    failure(500, 'CUDA out of memory. Try a smaller context window.'),
    failure(400, 'omni-moderation-latest is not a chat model and thus not supported here.'),
    failure(400, 'Your account has been flagged for review.'),
  ])('is not read into %j, even after a reply', async (answer) => {
    const { model } = await openModel([ALIVE.openai, answer]);
    await model.reply(request());
    await expect(model.reply(request({ tools: [LOOK] }))).rejects.toMatchObject(COUNTS_TO_HALT);
  });

  test.each([
    ['ollama', UNPARSED, {}],
    ['openai', failure(400, { code: 'tool_use_failed', message: 'No' }), {}],
    ['openai', failure(400, 'Output blocked by content filtering policy'), { withheld: 'filtered' }],
  ])('%s: stands if the model answers a greeting (%#)', async (backend, answer, marks) => {
    const { model, posts } = await openModel(unlessGreeted(backend, answer), { backend });
    for (let times = 0; times < 2; times++)
      expect(await model.reply(request({ tools: [LOOK] }))).toMatchObject({ text: '', ...marks });
    expect(posts()).toHaveLength(3);
  });

  test.each([
    ['real', unlessGreeted('openai', OVERFLOW), 'ContextLimitError'],
    ['said of a greeting too', OVERFLOW, 'ModelError'],
  ])('an overflow that is %s is checked the third time', async (_name, answer, later) => {
    const { model } = await openModel(answer);
    for (const name of ['ContextLimitError', 'ContextLimitError', later, later])
      await expect(model.reply(request())).rejects.toMatchObject({ name });
  });
});

const [FILTERED, REFUSED, CUT] = [{ withheld: 'filtered' }, { withheld: 'refused' }, { cut: true }];
const WRITTEN = '<function=look>{"at": "rate limit"}</function>';
const GROQ = { message: 'Failed to call a function.', code: 'tool_use_failed', failed_generation: WRITTEN };
const LONG = 'x'.repeat(30_000);

test.each([
  ...['eos', 'end_turn', 'stop_sequence', 'eosFound', 'stopStringFound', 'COMPLETE'].map((reason) => [
    'openai',
    chat(reason),
    {},
  ]),
  ['openai', chat('maxPredictedTokensReached'), CUT],
  ['openai', chat('length', 'incomplete'), CUT],
  ['openai', chat('content_filter'), FILTERED],
  ['openai', chat('content_filter: PROHIBITED_CONTENT'), FILTERED],
  ['openai', chat('RECITATION'), FILTERED],
  ['openai', chat('error', 'SAFETY'), FILTERED],
  ['openai', { events: [HALF, { error: { message: 'Stopped by the content filter' } }] }, FILTERED],
  ['openai', chat('content_filter', 'refusal'), REFUSED],
  ['openai', { events: [chatChunk({ refusal: 'Hel' }, 'stop')] }, REFUSED],
  ['openai', chat('repetition'), CUT],
  ['openai', chat('function_call_filter: MALFORMED_FUNCTION_CALL'), {}],
  ['openai', chat('error', 'MALFORMED_FUNCTION_CALL'), {}],
  ['openai', failure(400, GROQ), { text: WRITTEN }],
  ['openai', { events: [HALF, { error: GROQ }] }, { text: `Hel${WRITTEN}` }],
  ['openai', { events: [chatChunk({ content: '<func' }), { error: GROQ }] }, { text: WRITTEN }],
  [
    'openai',
    failure(400, { failed_generation: LONG, code: 'json_validate_failed', message: 'No' }),
    { text: LONG },
  ],
  [
    'openai',
    failure(400, { message: 'No', metadata: { raw: JSON.stringify({ error: GROQ }) } }),
    { text: WRITTEN },
  ],
  ['openai', failure(500, { message: `Failed to parse input at pos 0: ${WRITTEN}` }), { text: WRITTEN }],
  ['anthropic', claude('refusal'), REFUSED],
  ['anthropic', { events: [CLAUDE_HALF, { error: 'Output blocked by content filtering policy' }] }, FILTERED],
  ['openai-responses', response('incomplete', 'content_filter'), FILTERED],
  [
    'openai-responses',
    { json: { status: 'completed', output: [{ type: 'message', content: [{ refusal: 'Hel' }] }] } },
    REFUSED,
  ],
  ['ollama', failure(500, `error parsing tool call: raw='{"at": ', err=unexpected end`), { text: '{"at": ' }],
  ['ollama', { lines: [OLLAMA_HALF, { error: 'XML syntax error on line 3: unexpected EOF' }] }, {}],
  ['ollama', { lines: [OLLAMA_HALF, { error: 'prediction aborted, token repeat limit reached' }] }, CUT],
  ['ollama', { lines: Array(31).fill(OLLAMA_HALF) }, { text: 'Hel'.repeat(31), ...CUT }],
])('%s: ending %# gives a reply that says how it ended', async (backend, answer, marks) => {
  const { model, posts } = await openModel(answer, { backend });
  expect(await model.reply(request())).toEqual({ text: 'Hel', ...marks, parameters: expect.any(Object) });
  expect(posts()).toHaveLength(1);
});

test.each([
  failure(400, { code: 'content_filter', message: 'The prompt triggered the content management policy.' }),
  failure(403, { message: 'Your input was flagged for "violence"' }),
])('a prompt that a filter blocks is named, and is an error of its task alone (%#)', async (answer) => {
  const { model } = await openModel([chatAnswer('Hi'), answer]);
  await model.reply(request());
  await expect(model.reply(request())).rejects.toMatchObject({
    message: expect.stringContaining('content filter'),
    fatal: false,
    ofTask: true,
  });
});

test('LM Studio: nothing in answer to a prompt beyond the context is an overflow', async () => {
  const routes = { '/api/v0/models': { json: { data: [{ id: 'm', loaded_context_length: 90 }] } } };
  const { model } = await openModel(chatAnswer(''), { backend: 'lmstudio', routes });
  await expect(model.reply(request())).rejects.toMatchObject({ name: 'ContextLimitError' });
});

describe('a stream that never ends', () => {
  const WORDS = 'and so on '.repeat(20);
  const events = (first, again) => ({ events: first, endless: { events: Array(5).fill(again) } });
  const call = (part) => chatChunk({ tool_calls: [{ index: 0, function: part }] });
  const tool = {
    type: 'content_block_start',
    index: 0,
    content_block: { type: 'tool_use', id: 'a', name: 'look' },
  };

  test.each([
    ['openai', 'text', events([], chatChunk({ content: WORDS }))],
    ['openai', 'reasoning', events([], chatChunk({ reasoning_content: WORDS }))],
    [
      'openai',
      'arguments',
      events([call({ name: 'look', arguments: '{"at":"' })], call({ arguments: WORDS })),
    ],
    ['openai', 'calls', events([], call({ name: 'look', arguments: '{"at":"a"}' }))],
    ['openai', 'empty events after text', events([HALF], chatChunk({ content: '' }))],
    ['anthropic', 'arguments', events([tool], { index: 0, delta: { partial_json: WORDS } })],
    [
      'openai-responses',
      'arguments',
      events([], { type: 'response.function_call_arguments.delta', delta: WORDS }),
    ],
    ['ollama', 'reasoning', { endless: { lines: [{ message: { thinking: WORDS } }] } }],
  ])('%s: endless %s is cut, and the server is hung up on', async (backend, _name, answer) => {
    const { model, posts } = await openModel(answer, { backend });
    const reply = await model.reply(request({ tools: [LOOK], thinkingBudget: 1 }));
    expect([reply.cut, reply.usage?.output]).toEqual([true, undefined]);
    await expect.poll(() => posts().map(({ closed }) => closed)).toEqual([true]);
  });

  test.each([
    ['comments', { endless: { text: ': keep-alive\n\n' } }],
    ['comments after text', { events: [HALF], endless: { text: ': keep-alive\n\n' } }],
    ['white space', { endless: { text: '\n' } }],
    ['empty events', events([], chatChunk({}))],
    ['pings after text', { events: [HALF], endless: { events: [{ type: 'ping' }] } }],
  ])('endless %s is a stall, which is not scored', async (_name, answer) => {
    const { model, posts } = await openModel(answer, { patience: { firstToken: 200, stall: 50 } });
    await expect(model.reply(request({ maxTokens: 10_000 }))).rejects.toMatchObject({ name: 'ModelError' });
    expect(posts()).toHaveLength(2);
  });

  test('a flood of empty events is a stall before the time is up', async () => {
    const { model } = await openModel(events([], chatChunk({})));
    await expect(model.reply(request())).rejects.toThrow('only empty events');
  });

  test('events after the end do not hold up a whole reply', async () => {
    const answer = events([chatChunk({ content: 'Hi' }, 'stop')], { choices: [] });
    const { model } = await openModel(answer, { patience: { probe: 500 } });
    expect(await model.reply(request())).toEqual({ text: 'Hi', parameters: expect.any(Object) });
  });
});

describe('a storm of 429s', () => {
  /** Gives how a request ends under the default patience, when the server refuses all for so many seconds. */
  async function outcome(seconds, headers) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
    let calm = 0;
    vi.stubGlobal('fetch', async (_url, { mode }) => {
      if (Date.now() >= calm || mode === 'no-cors')
        return Response.json({ choices: [{ message: { content: 'Hi' } }] });
      if (headers === 'without CORS') throw new TypeError('Failed to fetch');
      return new Response('Slow down', { status: 429, headers });
    });
    const model = await connect({ spec: 'openai:m', baseUrl: 'http://127.0.0.1:1/v1' }, request());
    await model.reply(request());
    calm = Date.now() + seconds * 1000;
    let ended;
    model.reply(request()).then(
      ({ text }) => (ended = text),
      (error) => (ended = error),
    );
    while (!ended) await vi.advanceTimersByTimeAsync(1000);
    return ended;
  }

  test.each([{}, { 'retry-after': '1' }, { 'retry-after': '20' }, 'without CORS'])(
    'of 45 s is waited out (%j)',
    async (headers) => {
      expect(await outcome(45, headers)).toBe('Hi');
    },
  );

  test('that goes on for minutes is an error', async () => {
    expect(await outcome(180, {})).toMatchObject({
      fatal: false,
      cure: expect.stringContaining('rate limit'),
    });
  });
});

describe.each(['openai', 'openai-responses', 'anthropic', 'ollama', 'lmstudio', 'llamacpp'])(
  '%s: a server without a list of models',
  (backend) => {
    const list = async (answer) => {
      const server = await serve(new Proxy({}, { get: () => answer }));
      return listModels({ spec: backend, baseUrl: `${server.url}/v1` }, request());
    };

    test.each([
      ['Sign in', { text: '<!doctype html><style>p{}</style><p>Sign in' }],
      ['messages', { status: 404, text: '<html>No messages here' }],
      ['Worker died', failure(500, { message: 'Worker died' })],
      ['Bad request', failure(400, { message: 'Bad request' })],
      ['No model is loaded', failure(400, { message: 'No model is loaded' })],
      ['not a reply', { json: { ok: true } }],
      [
        'no route',
        ({ method }) => (method === 'GET' ? { json: { data: [], models: [] } } : failure(404, 'no route')),
      ],
    ])('is no model API if all that it says is %j', async (words, answer) => {
      await expect(list(answer)).rejects.toMatchObject({
        fatal: true,
        message: expect.stringMatching(new RegExp(`did not show a working model API.*${words}`)),
      });
    });

    test.each(['you must provide a model parameter', "'messages' must not be empty"])(
      'is one if it says %j',
      async (message) => {
        const answer = ({ method }) =>
          method === 'POST' ? failure(400, { message }) : failure(404, 'No such route');
        expect(await list(answer)).toEqual([]);
      },
    );
  },
);

import { describe, expect, test, vi } from 'vitest';
import { replyMessage } from '../../../src/core/message.ts';
import { listModels } from '../../../src/models/backends.ts';
import { chatAnswer, chatChunk } from '../../support/mock-server.ts';
import { COLOUR_SCHEMA, LOOK, PICTURE, request } from '../../support/model-request.ts';
import { connectTo, KEY, serve } from '../../support/models.ts';

const list = (...data) => ({ json: { data } });
const CALLS = [
  { id: 'x', name: 'look', arguments: '{"at":"a"}' },
  { id: 'y', name: 'look', arguments: '{"at":"b"}' },
];
const OPENING = [
  { role: 'system', content: 'Rules' },
  { role: 'user', content: 'Go' },
];
const RESULTS = [
  { role: 'tool', callId: 'x', content: 'A door', images: [PICTURE] },
  { role: 'tool', callId: 'y', content: '' },
];
const chatCalls = (extra) =>
  CALLS.map(({ id, ...call }, index) => ({ index, id, function: call, ...(index ? {} : extra) }));

const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const ITEMS = [
  {
    type: 'reasoning',
    id: 'rs_1',
    summary: [{ type: 'summary_text', text: 'Hm' }],
    encrypted_content: 'sealed',
  },
  { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text: 'Looking' }] },
  ...CALLS.map(({ id, ...call }) => ({ type: 'function_call', id: `fc_${id}`, call_id: id, ...call })),
];

/** For each provider: a turn with reasoning and two calls in its wire format, its faults, and what must be sent. */
const PROVIDERS = {
  anthropic: {
    route: '/v1/messages',
    routes: { '/v1/models': list({ id: 'm' }) },
    turn: {
      events: [
        {
          type: 'message_start',
          message: {
            model: 'm-1',
            content: [],
            stop_reason: null,
            usage: {
              input_tokens: 10,
              cache_creation_input_tokens: 30,
              cache_read_input_tokens: 60,
              output_tokens: 1,
            },
          },
        },
        ...block(0, { type: 'thinking', thinking: '' }, { thinking: 'Hm' }, { signature: 'sealed' }),
        { type: 'ping' },
        ...block(1, { type: 'text', text: '' }, { text: 'Look' }, { text: 'ing' }),
        ...CALLS.flatMap(({ id, name, arguments: text }, index) =>
          block(
            2 + index,
            { type: 'tool_use', id, name, input: {} },
            { partial_json: text.slice(0, 3) },
            { partial_json: text.slice(3) },
          ),
        ),
        {
          type: 'message_delta',
          delta: { stop_reason: 'tool_use' },
          usage: { input_tokens: null, output_tokens: 20 },
        },
        { type: 'message_stop' },
      ],
    },
    second: {
      system: 'Rules',
      max_tokens: 64 + 2000,
      thinking: { type: 'enabled', budget_tokens: 2000 },
      tools: [{ name: 'look', input_schema: LOOK.parameters }],
      messages: [
        { role: 'user' },
        {
          role: 'assistant',
          content: [
            { type: 'thinking', thinking: 'Hm', signature: 'sealed' },
            { text: 'Looking' },
            { id: 'x', input: { at: 'a' } },
            { id: 'y' },
          ],
        },
        {
          role: 'user',
          content: [
            {
              tool_use_id: 'x',
              content: [{ text: 'A door' }, { source: { media_type: 'image/png', data: 'AAAA' } }],
            },
            { tool_use_id: 'y', content: [] },
          ],
        },
      ],
    },
    constrained: { thinking: { type: 'disabled' }, output_config: { format: { schema: COLOUR_SCHEMA } } },
    headers: {
      'x-api-key': KEY,
      'anthropic-version': '2023-06-01',
      'anthropic-dangerous-direct-browser-access': 'true',
    },
    info: { model: 'm-1' },
    cut: { json: { type: 'message', content: [{ type: 'text', text: 'Lo' }], stop_reason: 'max_tokens' } },
    passing: [
      { status: 529, json: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } } },
      { events: [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }] },
    ],
    overflows: [
      {
        status: 400,
        json: { type: 'error', error: { message: 'prompt is too long: 300000 tokens > 200000 maximum' } },
      },
      { events: [{ type: 'message_delta', delta: { stop_reason: 'model_context_window_exceeded' } }] },
    ],
    badKey: {
      '/v1/models': { status: 401, json: { type: 'error', error: { message: 'invalid x-api-key' } } },
    },
  },
  'openai-responses': {
    route: '/v1/responses',
    routes: { '/v1/models': list({ id: 'm' }) },
    turn: {
      events: [
        { type: 'response.created', response: { status: 'in_progress', output: [], error: null } },
        { type: 'response.reasoning_summary_text.delta', delta: 'Hm' },
        { type: 'response.output_text.delta', delta: 'Looking' },
        { type: 'response.function_call_arguments.delta', delta: '{"at"' },
        ...ITEMS.map((item) => ({ type: 'response.output_item.done', item })),
        {
          type: 'response.completed',
          response: {
            model: 'm-1',
            status: 'completed',
            output: ITEMS,
            usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 60 }, output_tokens: 20 },
          },
        },
      ],
    },
    second: {
      store: false,
      include: ['reasoning.encrypted_content'],
      reasoning: { effort: 'low', summary: 'auto' },
      tools: [{ type: 'function', ...LOOK }],
      input: [
        ...OPENING,
        ...ITEMS,
        { type: 'function_call_output', call_id: 'x', output: [{ text: 'A door' }, { image_url: PICTURE }] },
        { call_id: 'y', output: '' },
      ],
    },
    constrained: {
      reasoning: { effort: 'none' },
      text: { format: { type: 'json_schema', strict: true, schema: COLOUR_SCHEMA } },
    },
    info: { model: 'm-1' },
    cut: {
      json: {
        status: 'incomplete',
        error: null,
        incomplete_details: { reason: 'max_output_tokens' },
        output: [{ type: 'message', content: [{ text: 'Lo' }] }],
      },
    },
    passing: [
      {
        events: [
          {
            type: 'response.failed',
            response: { status: 'failed', error: { code: 'server_error', message: 'Oops' } },
          },
        ],
      },
      { events: [{ type: 'error', code: 'rate_limit_exceeded', message: 'Please try again in 5ms.' }] },
    ],
    overflows: [
      {
        events: [
          {
            type: 'error',
            code: 'context_length_exceeded',
            message: 'Your input exceeds the context window.',
          },
        ],
      },
    ],
    badKey: {
      '/models': {
        status: 401,
        json: { error: { code: 'invalid_api_key', message: 'Incorrect API key provided' } },
      },
    },
  },
  gemini: {
    route: '/v1beta/openai/chat/completions',
    routes: { '/v1beta/openai/models': list({ id: 'models/m' }) },
    turn: {
      events: [
        chatChunk({ content: 'Looking', reasoning_content: 'Hm' }),
        chatChunk({
          tool_calls: chatCalls({ extra_content: { google: { thought_signature: 'sealed' } } }).map(
            (call) => ({ ...call, index: undefined }),
          ),
        }),
        {
          ...chatChunk({}, 'stop'),
          usage: {
            prompt_tokens: 100,
            prompt_tokens_details: { cached_tokens: 60 },
            completion_tokens: 5,
            total_tokens: 120,
          },
        },
        '[DONE]',
      ],
    },
    second: {
      messages: [
        {},
        {},
        { tool_calls: [{ extra_content: { google: { thought_signature: 'sealed' } } }, { id: 'y' }] },
        {},
        {},
        {},
      ],
    },
    constrained: { reasoning_effort: 'none', response_format: { json_schema: { schema: COLOUR_SCHEMA } } },
    passing: [
      {
        status: 429,
        json: [
          {
            error: {
              code: 429,
              message: 'You exceeded your current quota',
              status: 'RESOURCE_EXHAUSTED',
              details: [{ violations: [{ quotaId: 'RequestsPerMinute' }] }, { retryDelay: '0.01s' }],
            },
          },
        ],
      },
    ],
    overflows: [
      {
        status: 400,
        json: [
          {
            error: {
              code: 400,
              message: 'The input token count exceeds the maximum number of tokens allowed',
            },
          },
        ],
      },
    ],
    badKey: {
      '/models': {
        status: 400,
        json: [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }],
      },
    },
  },
  openrouter: {
    route: '/api/v1/chat/completions',

    routes: {
      '/api/v1/models': list({
        id: 'm',
        context_length: 9000,
        supported_parameters: ['tools', 'reasoning', 'structured_outputs'],
      }),
    },
    turn: {
      events: [
        chatChunk({ reasoning: 'H', reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'H' }] }),
        chatChunk({
          reasoning: 'm',
          reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'm', signature: 'sealed' }],
        }),
        chatChunk({ content: 'Looking', tool_calls: chatCalls() }, 'tool_calls'),
        {
          choices: [],
          usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 }, completion_tokens: 20 },
        },
      ],
    },
    second: {
      plugins: [{ id: 'context-compression', enabled: false }],
      reasoning: { max_tokens: 2000 },
      messages: [{}, {}, { reasoning_details: [{ text: 'Hm', signature: 'sealed' }] }, {}, {}, {}],
    },
    constrained: {
      reasoning: { enabled: false },
      response_format: { json_schema: { schema: COLOUR_SCHEMA } },
    },
    info: { context: 9000 },
    passing: [
      {
        events: [
          {
            choices: [
              { delta: {}, finish_reason: 'error', error: { code: 502, message: 'Provider disconnected' } },
            ],
          },
        ],
      },
    ],
    overflows: [
      {
        json: {
          error: { code: 400, message: 'Provider returned error', metadata: { raw: 'prompt is too long' } },
        },
      },
    ],
    badKey: { '/key': { status: 401, json: { error: { code: 401, message: 'User not found.' } } } },
  },
  ollama: {
    route: '/api/chat',
    routes: {
      '/api/tags': { json: { models: [{ name: 'm', digest: 'abc' }] } },
      '/api/version': { json: { version: '0.20.0' } },
      '/api/show': {
        json: {
          capabilities: ['tools', 'thinking'],
          details: { quantization_level: 'Q4_K_M' },
          model_info: { 'qwen3.context_length': 6000 },
        },
      },
    },
    turn: {
      lines: [
        { message: { content: '', thinking: 'Hm' }, done: false },
        { message: { content: 'Looking' }, done: false },
        ...CALLS.map(({ id, name, arguments: text }) => ({
          message: { tool_calls: [{ id, function: { name, arguments: JSON.parse(text) } }] },
        })),
        {
          done: true,
          done_reason: 'stop',
          load_duration: 2e9,
          prompt_eval_count: 100,
          prompt_eval_cached_count: 60,
          eval_count: 20,
        },
      ],
    },
    second: {
      truncate: false,
      shift: false,
      think: true,
      options: { num_ctx: 6000, num_predict: 64 + 2000, temperature: 0, seed: 7 },
      messages: [
        {},
        {},
        { thinking: 'Hm', tool_calls: [{ function: { arguments: { at: 'a' } } }, {}] },
        { tool_name: 'look', images: ['AAAA'] },
        {},
      ],
    },
    constrained: { think: false, format: COLOUR_SCHEMA },
    info: { runtime: 'Ollama 0.20.0', digest: 'abc', quantisation: 'Q4_K_M', context: 6000, loadMs: 2000 },
    cut: { json: { message: { content: 'Lo' }, done: true, done_reason: 'length' } },
    passing: [
      { lines: [{ message: { content: 'Lo' } }, { error: 'model runner has unexpectedly stopped' }] },
    ],
    overflows: [{ status: 400, json: { error: 'the input length exceeds the context length' } }],
    badKey: { '/api/tags': { status: 401, json: { error: 'unauthorized' } } },
  },
  lmstudio: {
    route: '/v1/chat/completions',
    routes: {
      '/v1/models': list({ id: 'm' }, { id: 'text-embedding-small' }),
      '/api/v0/models': list({ id: 'm', quantization: 'Q4_0', loaded_context_length: 4096 }),
    },
    turn: {
      events: [
        chatChunk({ role: 'assistant' }),
        chatChunk({ reasoning_content: 'Hm' }),
        chatChunk({ content: 'Looking', tool_calls: chatCalls() }, 'tool_calls'),
        {
          choices: [],
          usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 }, completion_tokens: 20 },
        },
      ],
    },
    second: { tools: [{ function: LOOK }] },
    constrained: { response_format: { json_schema: { schema: COLOUR_SCHEMA } } },
    info: { quantisation: 'Q4_0', context: 4096 },
    passing: [{ text: 'event: error\ndata: {"error":{"message":"Model has crashed"}}\n\n' }],
    overflows: [
      { status: 400, json: { error: 'The model is loaded with context length of only 4096 tokens' } },
    ],
    badKey: { '/v1/models': { status: 401, json: { error: { message: 'A token is required' } } } },
  },
};

/** The streams of the turns above, up to where their text has begun. */
const TALK = { events: [chatChunk({ content: 'Looking' })] };
PROVIDERS.anthropic.talk = { events: PROVIDERS.anthropic.turn.events.slice(0, 8) };
PROVIDERS.anthropic.keptWhenStopped = [
  100,
  { anthropic: [{ at: 0, block: { type: 'thinking', thinking: 'Hm', signature: 'sealed' } }] },
];
PROVIDERS['openai-responses'].talk = {
  events: [
    { type: 'response.output_item.done', item: ITEMS[0] },
    { type: 'response.output_text.delta', delta: 'Looking' },
  ],
};
PROVIDERS.ollama.talk = { lines: PROVIDERS.ollama.turn.lines.slice(0, 2) };

async function open(name, answers, routes = {}) {
  const { route, routes: own } = PROVIDERS[name];
  const server = await serve({ ...own, [route]: answers, ...routes });
  const sent = () => server.posts().filter(({ path }) => path === route);
  return { server, sent, model: await connectTo(`${name}:m`, server.url) };
}

describe.each(Object.entries(PROVIDERS))('%s', (name, provider) => {
  test('lists its models', async () => {
    const { server } = await open(name, []);
    expect(await listModels({ spec: name, baseUrl: server.url }, request())).toEqual(['m']);
  });

  test('reads reasoning and parallel calls, and sends them back as it needs them', async () => {
    const { sent, model } = await open(name, provider.turn);
    const asked = { tools: [LOOK], thinkingBudget: 2000 };
    const reply = await model.reply(request({ ...asked, messages: OPENING }));
    expect(reply).toMatchObject({
      text: 'Looking',
      reasoning: 'Hm',
      calls: CALLS,
      usage: { input: 100, cached: 60, output: 20 },
    });
    await model.reply(request({ ...asked, messages: [...OPENING, replyMessage(reply), ...RESULTS] }));
    expect(sent()[1].body).toMatchObject({ model: 'm', ...provider.second });
    expect(sent()[1].headers).toMatchObject(provider.headers ?? { authorization: `Bearer ${KEY}` });
    expect(model.info()).toMatchObject({ runtime: expect.any(String), ...provider.info });
  });

  test('sends a schema, switches thinking off, and tells a reply that was cut', async () => {
    const { sent, model } = await open(
      name,
      provider.cut ?? { events: [chatChunk({ content: 'Lo' }, 'length')] },
    );
    const { parameters, ...reply } = await model.reply(request({ schema: COLOUR_SCHEMA }));
    expect(reply).toEqual({ text: 'Lo', cut: true });
    expect(sent()[0].body).toMatchObject(provider.constrained);
    expect(JSON.stringify(parameters)).toContain('(schema)');
  });

  const { events, lines } = provider.turn;
  const half = events ? { events: events.slice(0, 2) } : { lines: lines.slice(0, 2) };
  test.each([...provider.passing, half, { ...half, ending: 'cut' }])(
    'retries fault %#, within bounds',
    async (fault) => {
      const { model } = await open(name, [fault, provider.turn, fault]);
      expect((await model.reply(request())).calls).toEqual(CALLS);
      await expect(model.reply(request())).rejects.toMatchObject({ name: 'ModelError', fatal: false });
    },
  );

  test('hangs up once the text is enough, and keeps only what is known by then', async () => {
    const { sent, model } = await open(name, [
      { ...(provider.talk ?? TALK), ending: 'stall' },
      provider.turn,
    ]);
    const reply = await model.reply(request({ hasEnough: (text) => text.startsWith('Look') }));
    expect(reply).toMatchObject({ text: expect.stringMatching(/^Look/), stopped: true, parameters: {} });
    expect([reply.cut, reply.calls, reply.usage?.output]).toEqual([undefined, undefined, undefined]);
    expect([reply.usage?.input, reply.native]).toEqual(provider.keptWhenStopped ?? [undefined, undefined]);
    await expect.poll(() => sent()[0].closed).toBe(true);
  });

  test.each(provider.overflows)('knows overflow %#', async (overflow) => {
    const { model } = await open(name, overflow);
    await expect(model.reply(request())).rejects.toMatchObject({ name: 'ContextLimitError' });
  });

  test('refuses to connect with a wrong key', async () => {
    const server = await serve(provider.badKey);
    await expect(connectTo(`${name}:m`, server.url)).rejects.toThrow('refused the key');
  });
});

test('Anthropic: gives up what a newer model refuses, and never sends a blank turn', async () => {
  const refuse = (message) => ({
    status: 400,
    json: { type: 'error', error: { type: 'invalid_request_error', message } },
  });
  const { sent, model } = await open('anthropic', [
    refuse('"thinking.type.enabled" is not supported for this model.'),
    refuse("output_config.format.schema: For 'string' type, property 'maxLength' is not supported"),
    PROVIDERS.anthropic.turn,
  ]);
  const messages = [...OPENING, { role: 'assistant', content: ' ' }, OPENING[1]];
  await model.reply(request({ messages, thinkingBudget: 10, schema: COLOUR_SCHEMA }));
  const { body } = sent()[2];
  expect(body).toMatchObject({ thinking: { type: 'adaptive' }, max_tokens: 64 + 1024 });
  expect(body.messages[1].content).toEqual([{ type: 'text', text: '(empty)' }]);
  expect(JSON.stringify(body)).not.toMatch(/maxLength|temperature/);
});

test('Gemini: marks calls that it did not write, and halts on a daily quota', async () => {
  const daily = {
    status: 429,
    json: [{ error: { message: 'Quota', details: [{ quotaId: 'RequestsPerDayPerModel' }] } }],
  };
  const { sent, model } = await open('gemini', daily);
  const messages = [{ role: 'assistant', content: '', calls: CALLS }];
  await expect(model.reply(request({ messages }))).rejects.toMatchObject({ fatal: true });
  expect(sent()[0].body.messages[0].tool_calls[0].extra_content.google.thought_signature).toContain('skip');
});

test('OpenRouter: sends nothing that the model would pass over', async () => {
  const bare = { '/api/v1/models': list({ id: 'm', supported_parameters: ['temperature'] }) };
  const { sent, model } = await open('openrouter', chatAnswer('{"name": "look", "arguments": {}}'), bare);
  expect((await model.reply(request({ tools: [LOOK] }))).calls).toHaveLength(1);
  for (const lacking of ['tools', 'seed', 'reasoning']) expect(sent()[0].body).not.toHaveProperty(lacking);
  await expect(model.reply(request({ schema: COLOUR_SCHEMA }))).rejects.toMatchObject({ fatal: true });
});

test.each([
  ['other:4b', 'ollama pull other:4b'],
  ['x; rm y', 'ollama pull MODEL'],
])('Ollama: the missing model %j gets a line to type', async (name, command) => {
  const server = await serve({ '/api/tags': PROVIDERS.ollama.routes['/api/tags'] });
  await expect(connectTo(`ollama:${name}`, `${server.url}/v1`)).rejects.toMatchObject({
    fatal: true,
    command,
  });
});

test('LM Studio: a prompt that it cut down is an overflow', async () => {
  const { model } = await open('lmstudio', chatAnswer('Hi'));
  const messages = [{ role: 'user', content: 'word '.repeat(5000) }];
  await expect(model.reply(request({ messages }))).rejects.toMatchObject({ name: 'ContextLimitError' });
});

test('llama.cpp: waits for the model to load, and passes tools to a template that shows them', async () => {
  const props = { chat_template_caps: { supports_tools: true }, model_path: 'C:\\m\\Qwen3-4B-Q4_K_M.gguf' };
  const server = await serve({
    '/props': [{ status: 503, json: { error: { message: 'Loading model' } } }, { json: props }],
    '/v1/chat/completions': chatAnswer('Hi'),
  });
  const onProgress = vi.fn();
  const model = await connectTo('llamacpp:m', server.url, { onProgress });
  await model.reply(request({ tools: [LOOK] }));
  expect(onProgress).toHaveBeenCalledOnce();
  expect(server.posts()[0].body).toMatchObject({
    tools: [{}],
    parallel_tool_calls: true,
    chat_template_kwargs: { enable_thinking: false },
  });
  expect(model.info()).toEqual({
    runtime: 'llama.cpp',
    model: 'Qwen3-4B-Q4_K_M.gguf',
    quantisation: 'Q4_K_M',
  });
});

test.each([
  ['library', { notes: [expect.stringContaining('drops old messages')] }],
  ['vllm', { runtime: 'vllm', context: 2048 }],
])('a compatible server whose models are owned by %s is recognised', async (owner, info) => {
  const server = await serve({ '/v1/models': list({ id: 'm', owned_by: owner, max_model_len: 2048 }) });
  expect((await connectTo('openai:m', server.url)).info()).toEqual(info);
});

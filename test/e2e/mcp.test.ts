import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { parseLines, runScript } from '../support/app.ts';
import { startChatServer } from '../support/mock-server.ts';
import { BENCHTOP, LAMPS, PICTURE_START, ROOT, useFolder } from '../support/programs.ts';

const folder = useFolder();
const run = promisify(execFile);

async function connect(args, options = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const [command, ...start] = BENCHTOP;
  const { cwd, env } = folder;
  await client.connect(
    new StdioClientTransport({ command, args: [...start, ...args], cwd, env, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name, given = {}) {
      const { content, isError, _meta } = await client.callTool({ name, arguments: given });
      return { text: content[0].text, images: content.slice(1), isError, ..._meta?.benchtop };
    },
  };
}

const refusal = (words) => ({ isError: true, text: expect.stringContaining(words) });
const summary = (name) =>
  folder.episodes(name).map(({ task, trial, status, score }) => [task, trial, status, score]);

test('a client plays the tasks in turn, and after a restart goes on with those that are left', async () => {
  const args = [
    'mcp',
    '--pack',
    LAMPS,
    'torch.js',
    'odd.json',
    '--option',
    'vision=player',
    '--out',
    'turns.jsonl',
  ];
  args.push('--task', 'hall', 'watts', 'broken', 'picture', 'unhosted');
  const first = await connect(args);
  const names = await first.names();
  expect(names.slice(0, 5)).toEqual([
    'next_task',
    'list_lamps',
    'lamps_set_lamp',
    'finish',
    'torch_set_lamp',
  ]);
  expect(names).toContain('answer');

  expect(await first.call('finish')).toMatchObject(refusal('Call next_task'));
  expect((await first.call('next_task')).text).toMatch(
    /^Task 1 of 5\.\s+You look after the lamps.*lamps_set_lamp \(which the rules call set_lamp\).*Light the hall\./s,
  );
  expect(await first.call('torch_set_lamp')).toMatchObject(refusal('not a tool that you can use now'));
  const together = await Promise.all([
    first.call('lamps_set_lamp', { room: 'hall', on: true }),
    first.call('finish'),
    first.call('list_lamps'),
  ]);
  expect(together).toMatchObject([
    { text: 'Done.', done: false },
    { text: expect.stringContaining('The task is over (completed). Score: 1.'), done: true, reward: 1 },
    refusal('No task is in hand'),
  ]);
  expect(await first.call('next_task')).toMatchObject({ task: 'watts', left: 3 });
  await first.client.close();
  await expect
    .poll(() => summary('turns.jsonl'))
    .toEqual([
      ['hall', 0, 'completed', 1],
      ['watts', 0, 'cancelled', null],
    ]);
  expect(folder.episodes('turns.jsonl')[0].stepCount).toBe(2);

  const { call } = await connect(args, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  expect(await call('next_task')).toMatchObject({
    task: 'watts',
    trial: 1,
    text: expect.stringMatching(/^Task 2 of 5/),
  });
  expect(await call('next_task')).toMatchObject({ task: 'broken' });
  expect(await call('torch_set_lamp')).toMatchObject({ text: 'The torch is on.' });
  expect(await call('finish')).toMatchObject({
    reward: null,
    text: expect.stringContaining('It is not scored'),
  });
  expect((await call('next_task')).images).toEqual([
    { type: 'image', mimeType: 'image/png', data: expect.stringMatching(`^${PICTURE_START}`) },
  ]);
  expect(await call('answer', { answer: 'vermilion' })).toMatchObject({ reward: 1 });
  expect(await call('next_task')).toMatchObject({ done: true, status: 'unsupported' });
  expect(await call('next_task')).toMatchObject({ text: 'There are no more tasks.' });
  expect(summary('turns.jsonl').slice(2)).toEqual([
    ['watts', 1, 'invalid-action', 0],
    ['broken', 0, 'error', null],
    ['picture', 0, 'completed', 1],
    ['unhosted', 0, 'unsupported', null],
  ]);
  expect(folder.header('turns.jsonl').config).toMatchObject({
    model: { spec: 'program:mcp' },
    protocol: 'tools',
  });
});

test('hidden tools are listed only once they are found, and the client is told', async () => {
  const { client, names, call } = await connect([
    'mcp',
    '--pack',
    LAMPS,
    '--noise',
    'hidden-tools',
    '--out',
    'hidden.jsonl',
  ]);
  let changes = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => void changes++);
  expect(await names()).toEqual(['next_task', 'finish', 'search_tools']);
  expect((await call('next_task')).text).not.toContain('set_lamp');
  expect(await call('set_lamp', { room: 'hall', on: true })).toMatchObject(refusal('search_tools'));
  expect(changes).toBe(0);

  expect((await call('search_tools', { query: 'switch' })).text).toContain(
    'use now: finish, search_tools, set_lamp.',
  );
  await expect.poll(() => changes).toBe(1);
  expect(await names()).toEqual(['next_task', 'finish', 'search_tools', 'set_lamp']);
  expect(await call('set_lamp', { room: 'hall', on: true })).toMatchObject({ text: 'Done.' });

  await call('next_task');
  await expect.poll(() => changes).toBe(2);
  expect(await names()).toEqual(['next_task', 'finish', 'search_tools']);
});

test('the example configuration serves the oldest protocol, with nothing else on stdout, until stdin closes', async () => {
  const { command, args } = JSON.parse(readFileSync(path.join(ROOT, 'examples/mcp.json'), 'utf8')).mcpServers
    .benchtop;
  const ended = runScript(command, args, folder);
  const { stdin, stdout } = ended.child;
  const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2024-11-05', capabilities: {}, clientInfo },
  });
  await once(stdout, 'data');
  send({ method: 'notifications/initialized' });
  stdin.write('not JSON\n');
  send({ id: 2, method: 'tools/call', params: { name: 'next_task' } });
  await once(stdout, 'data');
  stdin.end();

  const { code, stdout: printed } = await ended;
  expect([code, ...parseLines(printed)]).toMatchObject([
    0,
    { id: 1, result: { protocolVersion: '2024-11-05', capabilities: { tools: { listChanged: true } } } },
    { id: 2, result: { content: [{ text: expect.stringContaining('Your task is to') }] } },
  ]);
  expect(folder.episodes(args.at(-1))).toMatchObject([{ pack: 'household', status: 'cancelled' }]);
});

test('a mistake that only the page can find is the answer to the first request', async () => {
  const { names } = await connect(['mcp', '--pack', LAMPS, '--task', 'cellar', '--out', 'none.jsonl']);
  await expect(names()).rejects.toThrow('There is no task "cellar"');
});

function python(client, out, ...first) {
  const server = [...BENCHTOP, 'mcp', '--pack', LAMPS, '--task', 'watts', '--out', out];
  return run(
    process.env.MCP_PYTHON,
    [path.join(ROOT, 'test/fixtures/clients', client), ...first, ...server],
    folder,
  );
}

test.skipIf(!process.env.MCP_PYTHON)("Python's mcp package passes a task (needs MCP_PYTHON)", async () => {
  const { stdout } = await python('mcp_client.py', 'python.jsonl');
  expect(JSON.parse(stdout)).toEqual(['2026-07-28', ['next_task', 'list_lamps', 'set_lamp', 'finish'], 1]);
  expect(summary('python.jsonl')).toEqual([['watts', 0, 'completed', 1]]);
});

/** A model that reads the last tool's result, and knows what to do about the task `watts`. */
function countWatts({ body: { messages } }) {
  const { role, content } = messages.at(-1);
  const seen = Array.isArray(content) ? content[0].text : content;
  const call = (name, args = {}) => ({
    tool_calls: [
      {
        id: `call_${messages.length}`,
        type: 'function',
        function: { name, arguments: JSON.stringify(args) },
      },
    ],
  });
  const lit = () => Object.values(JSON.parse(seen)).filter(({ on }) => on);
  const reply = () => {
    if (role === 'user') return call('next_task');
    if (seen.includes('How many watts')) return call('list_lamps');
    if (seen.includes('The task is over')) return { content: seen };
    return call('finish', { answer: `${lit().reduce((sum, { watts }) => sum + watts, 0)}` });
  };
  return {
    json: {
      id: 'mock',
      choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...reply() } }],
    },
    headers: { 'content-type': 'application/json' },
  };
}

test.skipIf(!process.env.MCP_PYTHON)(
  'an agent of the OpenAI Agents SDK passes a task (needs MCP_PYTHON)',
  async () => {
    const model = await startChatServer(countWatts);
    onTestFinished(() => model.close());
    expect((await python('openai_agent.py', 'agents.jsonl', `${model.url}/v1`)).stdout).toContain(
      'Score: 1.',
    );
    expect(summary('agents.jsonl')).toEqual([['watts', 0, 'completed', 1]]);
  },
);

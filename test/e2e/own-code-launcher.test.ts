import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ensureBrowser } from '../../src/cli/browser.ts';
import { parseLines, runScript, scratchFolder } from '../support/app.ts';

const [AGENT, LAMPS] = ['agent.js', 'lamps.js'].map((name) =>
  path.resolve(import.meta.dirname, '../../examples', name),
);

function launcherIn(files = {}, env = {}) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  return {
    benchtop: (...args) =>
      runScript('benchtop', args, { cwd: folder, env: { BENCHTOP_CACHE: folder, ...env } }),
    read: (name) => parseLines(readFileSync(path.join(folder, name), 'utf8')),
  };
}

test("the example's agent plays the example's environment, and the run file holds the agent", async () => {
  const { benchtop, read } = launcherIn({ 'prompt.txt': 'Mind the cat.' });
  const flags = [
    '--model',
    'reference',
    '--agent',
    AGENT,
    '--instructions',
    'lamps=prompt.txt',
    '--out',
    'run.jsonl',
  ];
  const { code, stderr } = await benchtop('run', '--pack', LAMPS, ...flags);
  expect([code, stderr]).toEqual([0, expect.stringContaining('reference + agent.js')]);
  const [{ config }, ...episodes] = read('run.jsonl');
  expect(config.agent).toEqual({ name: 'agent.js', code: readFileSync(AGENT, 'utf8') });
  expect(episodes.map(({ env, task, score }) => [env, task, score])).toEqual(
    ['hall', 'save-power', 'watts'].map((task) => ['lamps', task, 1]),
  );
  expect(episodes[0].steps[0].inner[0].add[0].content).toContain('Mind the cat.');
});

test('check passes the example, and names the task of a module that doing nothing passes', async () => {
  const { benchtop } = launcherIn({
    'lazy.js': "export default { id: 'lazy', tasks: [{ id: 'rest', request: 'Rest.', check: () => true }] };",
  });
  const { code, stdout } = await benchtop('check', LAMPS, 'lazy.js', '--json');
  const results = JSON.parse(stdout);
  expect(results.filter(({ pack }) => pack === 'lamps').map(({ status }) => status)).toEqual(
    Array(11).fill('held'),
  );
  expect(results.find(({ pack, id }) => pack === 'lazy' && id === 'noop')).toMatchObject({
    status: 'failed',
    problems: [expect.stringContaining('rest')],
  });
  expect(results.find(({ pack, id }) => pack === 'lazy' && id === 'reference').status).toBe('skipped');
  expect(code).toBe(3);
});

/** A browser with a small heap, which is soon filled, and a time zone that is not UTC. */
function smallBrowser() {
  const browser = path.join(scratchFolder(), 'browser');
  const script = `#!/bin/sh\nTZ=Asia/Tokyo exec '${ensureBrowser()}' "$@" --js-flags=--max-old-space-size=256\n`;
  writeFileSync(browser, script, { mode: 0o755 });
  return { BENCHTOP_BROWSER: browser };
}

test("code that takes all the memory is told so, and its agent and its neighbour's code and variables are unharmed", async () => {
  const code = (source) =>
    `Action: execute_code ${JSON.stringify({ code: source, code_type: 'javascript' })}`;
  const wait = 'await new Promise((resolve) => setTimeout(resolve, 2000));';
  const agent = `export default async function ({ generate, act, prompt }) {
    for (let turn = { prompt }; !turn.done; ) turn = await act(await generate(turn.prompt.messages));
  }`;
  const script = {
    'town-founded': [
      code('var kept = 7'),
      code(`${wait} ${wait} kept * 6`),
      code(
        `[new Date().getHours(), +new Date(1970, 0), Date.parse('1970-01-01T00:00'), +new Date('Jan 1, 1970 01:00 +0100'), new Date().toLocaleTimeString('de'), Date().slice(0, 33)].join()`,
      ),
    ],
    'mill-chief': [code(`${wait} for (const all = []; ; ) all.push(new Array(1e6).fill(0.5));`)],
  };
  const { benchtop, read } = launcherIn(
    { 'script.json': JSON.stringify(script), 'agent.js': agent },
    smallBrowser(),
  );
  const tasks = Object.keys(script).flatMap((task) => ['--task', task]);
  await benchtop(
    'run',
    '--pack',
    'toolbox',
    ...tasks,
    '--model',
    'script:script.json',
    '--agent',
    'agent.js',
    '--concurrency',
    '2',
    '--out',
    'run.jsonl',
  );
  const shown = (task, step) =>
    read('run.jsonl').find((each) => each.task === task).steps[step].turn.observations[0].text;
  expect(shown('town-founded', 1)).toBe('42');
  expect(shown('town-founded', 2)).toBe('12,0,0,0,12:02:00,Wed Jan 01 2025 12:02:00 GMT+0000');
  expect(read('run.jsonl').filter(({ status }) => status === 'error')).toEqual([]);
  expect(shown('mill-chief', 0)).toMatch(/^The code used too much memory/);
});

test('a module that takes all the memory costs its own episode, and its prints reach the terminal', async () => {
  const files = {
    'hog.js': `export default async function ({ trial, generate, act, prompt }) {
      console.log('Trial', trial);
      for (const kept = []; trial === 0; ) kept.push(new Array(1e6).fill(0.5));
      for (let turn = { prompt }; !turn.done; ) turn = await act(await generate(turn.prompt.messages));
    }`,
  };
  const { benchtop, read } = launcherIn(files, smallBrowser());
  const flags = [
    '--limit',
    '1',
    '--trials',
    '2',
    '--model',
    'reference',
    '--agent',
    'hog.js',
    '--out',
    'run.jsonl',
  ];
  expect(await benchtop('run', '--pack', 'household', ...flags)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('hog.js: Trial 1'),
  });
  expect(read('run.jsonl').slice(1)).toMatchObject([
    { score: 0, reason: expect.stringMatching(/^hog.js, line \d: .* memory/) },
    { score: 1 },
  ]);
});

test.each([
  ['planner', /--agent takes a module's file, or one of react, act/],
  ['bad.js', /^bad.js, line 2: this is not valid JavaScript/],
])('--agent %s is refused before a browser starts', async (agent, message) => {
  const { benchtop } = launcherIn({ 'bad.js': '\nexport default (' });
  const ending = await benchtop(
    'run',
    '--pack',
    'db',
    '--model',
    'noop',
    '--agent',
    agent,
    '--out',
    'run.jsonl',
  );
  expect(ending).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

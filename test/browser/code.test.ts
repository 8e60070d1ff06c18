import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { CodeRunner } from '../../src/engines/code/code-runner.ts';
import { runCommand } from '../../src/engines/code/command.ts';

const bytes = (text) => new TextEncoder().encode(text);
const workspace = (files = {}) => new Map(Object.entries(files).map(([path, text]) => [path, bytes(text)]));
const shown = (changes) =>
  Object.fromEntries(
    [...changes].map(([path, content]) => [path, content && new TextDecoder().decode(content)]),
  );

const runner = new CodeRunner();
afterAll(() => runner.close());
const runIn = (language) => (code, files, timeoutMs) =>
  runner.run({ language, code, files: workspace(files), timeoutMs });

/** Runs endless code until its time is up. If a slow machine has not got to `hasBegun` by then, it gets longer. */
async function overrun(run, code, hasBegun) {
  const result = await run(code, { a: 'old' }, 500);
  return hasBegun(result.stdout)
    ? { ...result, seconds: 0.5 }
    : { ...(await run(code, { a: 'old' }, 20_000)), seconds: 20 };
}

describe('JavaScript', () => {
  const run = runIn('javascript');

  test('prints, gives its last value, and changes files', async () => {
    const code = `console.log('%s:', 'sum', { a: [1, 'x'] }, new Map([[1, 2n]])); console.error('careful');
      writeFile('out/b.txt', readText('/workspace/a.txt') + readBytes('./a.txt').length); listFiles()`;
    const result = await run(code, { 'a.txt': 'é' });
    expect(result).toMatchObject({
      status: 'ok',
      stdout: 'sum: {"a": [1, "x"]} Map {1 => 2n}\n',
      stderr: 'careful\n',
      value: '["a.txt", "out/b.txt"]',
      restarted: false,
    });
    expect(shown(result.changedFiles)).toEqual({ 'out/b.txt': 'é2' });
    expect((await run('listFiles()', { 'c.txt': '' })).value).toBe('["c.txt"]');
  });

  test.each([
    ['const x = await Promise.resolve(2);\nx * 3;', '6'],
    ['return 7', '7'],
    ['let n = 0; for (const k of [1, 2]) n += await k;\nn', '3'],
    ['var kept = 4; const x = 1; x', '1'],
    ['const x = 2; kept + x', '6'],
    ['new Date().constructor === Date', 'true'],
    [
      'let n = 0; const t = Date.now(); await new Promise((r) => { const i = setInterval(() => ++n && Date.now() - t >= 60 && r(clearInterval(i)), 20) }); n',
      '3',
    ],
    [
      'let n = 0; for (const t = Date.now(); Date.now() - t < 20; n++) await new Promise((r) => setTimeout(r));\nreturn n',
      '5',
    ],
  ])('%j gives %s', async (code, value) => expect(await run(code)).toMatchObject({ status: 'ok', value }));

  test.each([
    ['null.x', 'TypeError'],
    ['1 +', 'SyntaxError'],
    ['readText("none")', 'There is no file none'],
    ['writeFile("../x", "")', 'not a file inside /workspace'],
    ['require("fs")', 'use readText'],
    ['import fs from "fs"', 'use readText'],
    ['(async () => { throw new Error("late") })(); 1', 'late'],
    ['(function f() { f() })()', 'RangeError'],
  ])('%j is an error', async (code, cause) =>
    expect(await run(code)).toMatchObject({
      status: 'error',
      stderr: expect.stringContaining(cause),
      restarted: false,
    }),
  );

  test('endless code is stopped, and keeps its output but not its writes', async () => {
    const result = await overrun(
      run,
      'var lost = 1; writeFile("a", "new"); console.log("again"); for (;;) console.log("x".repeat(999))',
      (stdout) => stdout.includes('[Cut at'),
    );
    expect(result).toMatchObject({ status: 'timeout', restarted: true, changedFiles: new Map() });
    expect(result.stdout).toMatch(/^again\n[^]{0,65530}\n\[Cut at 65536 characters.\]\n$/);
    expect(result.stderr).toMatch(
      new RegExp(`stopped after ${result.seconds} s.*variables are gone.*workspace is as it was`),
    );
    expect((await run('typeof lost + readText("a")', { a: 'old' })).value).toBe('undefinedold');
  });

  test.each([
    ['a file past the limit', 'writeFile("big", new Uint8Array(51 * 2 ** 20))', 'larger than 50 MB'],
    [
      'a forged path',
      forge(`{ kind: 'done', status: 'ok', value: '', changes: new Map([['../x', new Uint8Array()]]) }`),
      'not inside',
    ],
    ['a forged report', forge(`{ kind: 'done', changes: 1 }`), 'not a report'],
  ])('%s is refused', async (_, code, cause) =>
    expect(await run(code)).toMatchObject({
      stderr: expect.stringContaining(cause),
      changedFiles: new Map(),
      restarted: true,
    }),
  );

  function forge(report) {
    return `{ const post = MessagePort.prototype.postMessage; MessagePort.prototype.postMessage = function () { post.call(this, ${report}) } }`;
  }

  test('closing ends a call in flight, and leaves no frame', async () => {
    const [own, frames] = [new CodeRunner(), document.querySelectorAll('iframe').length];
    onTestFinished(() => own.close());
    const order = { language: 'javascript', code: '1', files: new Map() };
    await own.run(order);
    const running = own.run({ ...order, code: 'new Promise(() => {})' });
    setTimeout(() => own.close(), 20);
    await expect(running).rejects.toThrow('closed');
    await expect(own.run(order)).rejects.toThrow('closed');
    expect(document.querySelectorAll('iframe')).toHaveLength(frames);
  });
});

describe('Python', () => {
  const run = runIn('python');

  test('works on the workspace, and keeps its variables', async () => {
    const code = `import csv, os, sqlite3\nrows = list(csv.reader(open('in/a.csv')))\nos.remove('old')\nout = open('b.txt', 'w')\nout.write('汉')\nprint(rows, end='')\nos.getcwd()`;
    const result = await run(code, { 'in/a.csv': '1,2', old: '' });
    expect(result).toMatchObject({ status: 'ok', stdout: "[['1', '2']]", stderr: '', value: "'/workspace'" });
    expect(shown(result.changedFiles)).toEqual({ 'b.txt': '汉', old: null });
    const next = await run(
      `import asyncio, sys\nawait asyncio.sleep(0)\nlen(rows), os.listdir(), sys.flags.hash_randomization`,
      { in: 'now a file' },
    );
    expect(next).toMatchObject({ value: "(1, ['in'], 0)", changedFiles: new Map() });
    expect(runner.versions).toEqual({ pyodide: expect.stringMatching(/^\d+\./) });
  });

  test.each([
    ['x = 1\nx / 0', /^Traceback.*\n {2}File "<code>", line 2.*\n {4}x \/ 0[^]*ZeroDivisionError/],
    ['def', /^ {2}File "<code>"[^]*SyntaxError/],
    ['import pandas', /No module named 'pandas'[^]*standard library/],
    ['import sys; sys.exit(3)', /SystemExit: 3/],
    ['input()', /EOFError/],
    ['def f(): f()\nf()', /RecursionError/],
    ['bytearray(600 * 2 ** 20)', /MemoryError/],
  ])('%j is an error that the interpreter survives', async (code, cause) =>
    expect(await run(code)).toMatchObject({
      status: 'error',
      stderr: expect.stringMatching(cause),
      restarted: false,
    }),
  );

  test('is stopped in a loop that catches everything, and starts again with the workspace', async () => {
    const endless = `print('begun')\nwhile True:\n  try: open('a', 'w').write('new')\n  except BaseException: pass`;
    expect(await overrun(run, endless, Boolean)).toMatchObject({
      status: 'timeout',
      stdout: 'begun\n',
      restarted: true,
    });
    expect((await run(`'rows' in globals(), open('a').read()`, { a: 'old' })).value).toBe("(False, 'old')");
    expect(await run('import os; os._exit(1)')).toMatchObject({
      status: 'crashed',
      restarted: true,
    });
  });
});

describe('a command', () => {
  test('works on the workspace', async () => {
    const files = workspace({ 'in/a.txt': 'b\né\na\n', old: '' });
    const result = await runCommand('sort in/a.txt > sorted; rm old; pwd; curl x', files);
    expect(result).toMatchObject({
      output: expect.stringMatching(/^\/workspace\n.*curl: not available/),
      exitCode: 127,
    });
    expect(shown(result.changedFiles)).toEqual({ sorted: 'a\nb\né\n', old: null });
  });

  test('is stopped if it does not end, and the workspace is kept', async () => {
    expect(await runCommand('rm a; while :; do :; done', workspace({ a: '' }), 0.3)).toMatchObject({
      output: expect.stringMatching(/stopped.*workspace is as it was/),
      exitCode: 124,
      timedOut: true,
      changedFiles: new Map(),
    });
  });

  test.each(['exit 124', 'timeout 0.01 sleep 20'])('that ends with %s met no time limit', async (end) => {
    const { changedFiles, ...result } = await runCommand(`echo 1 > a; ${end}`, new Map());
    expect(result).toMatchObject({ output: '', exitCode: 124, timedOut: false });
    expect(shown(changedFiles)).toEqual({ a: '1\n' });
  });

  test('moves its clock by sleeping, and no further than it slept', async () => {
    const command = 'timeout 0.01 sleep 20; time -p sleep 1; echo $SECONDS; date +%T';
    expect((await runCommand(command, new Map())).output).toMatch(/^1\n12:00:01\nreal 1\.00\n/);
  });
});

test.each([
  [
    'javascript',
    'JSON.stringify([Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(4)), performance.now(), Date.now(), new Date(), new (new Date().constructor)(), new File([], "a").lastModified, Intl.DateTimeFormat("en", { second: "numeric", fractionalSecondDigits: 3 }).format(), new Intl.DateTimeFormat("en", { fractionalSecondDigits: 3 }).formatToParts(), globalThis.Temporal?.Now.instant(), globalThis.Temporal?.Now.plainTimeISO()])',
  ],
  [
    'python',
    'import datetime, os, random, secrets, time, uuid\ntime.sleep(0.05)\n[random.random(), os.urandom(4), uuid.uuid4(), secrets.token_hex(4), time.time(), time.perf_counter(), datetime.datetime.now().isoformat()]',
  ],
  [
    'bash',
    'echo $RANDOM; seq 99 | shuf | head -n 5; mktemp; touch a; stat -c %Y a; date +%F.%s; time sleep 0.01',
  ],
])('the clock and chance of %s follow from the seed', async (language, code) => {
  async function play(seed) {
    const moment = { seed, call: 2 };
    if (language === 'bash') return (await runCommand(code, new Map(), 30, moment)).output;
    const own = new CodeRunner();
    const { value, stderr } = await own.run({ language, code, files: new Map(), moment });
    own.close();
    return value + stderr;
  }
  const first = await play(1);
  expect(first).toMatch(/2025-01-01/);
  expect(await play(1)).toBe(first);
  expect(await play(2)).not.toBe(first);
});

import { execFile, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ensureBrowser } from '../../src/cli/browser.ts';
import { DevTools } from '../../src/cli/devtools.ts';
import { median, SETTLE_MS, type BenchContext, type Figure } from './bench.ts';
import { startInstantModel, STEPS } from './instant-model.ts';

const TASKS = 100;
const ROUNDS = 5;
const ROOT = path.resolve(import.meta.dirname, '../..');
const run = promisify(execFile);

interface Timing {
  /** From the start of the program to the last request of its first task. */
  first: number;
  step: number;
}

/** Times a program by when its requests reach the mock model, so that every program is timed in the same way. */
async function time(
  stepsATask: number,
  play: (url: string, folder: string) => Promise<unknown>,
): Promise<Timing> {
  const [model, folder] = [await startInstantModel(), mkdtempSync(path.join(tmpdir(), 'benchtop-peers-'))];
  const start = performance.now();
  try {
    await play(model.url, folder);
  } finally {
    await model.close();
    rmSync(folder, { recursive: true, maxRetries: 3 });
  }
  const { arrivals } = model;
  if (arrivals.length !== TASKS * STEPS)
    throw new Error(`${arrivals.length} requests came, not ${TASKS * STEPS}.`);
  const first = arrivals[stepsATask - 1] as number;
  return {
    first: first - start,
    step: ((arrivals.at(-1) as number) - first) / (arrivals.length - stepsATask),
  };
}

function benchtop(url: string, folder: string): Promise<unknown> {
  const table = { table_name: 'pets', table_info: { columns: [{ name: 'age' }], rows: [['2']] } };
  const tasks = Array.from({ length: TASKS }, (_, index) => ({
    description: `Question ${index}?`,
    add_description: '',
    table,
    type: ['other'],
    label: ['2'],
  }));
  writeFileSync(path.join(folder, 'tasks.jsonl'), tasks.map((task) => JSON.stringify(task)).join('\n'));
  const flags = [
    '--pack',
    'tasks.jsonl',
    '--protocol',
    'tools',
    '--model',
    'openai:instant',
    '--base-url',
    url,
    '--out',
    'run.jsonl',
  ];
  return run(process.execPath, [path.join(ROOT, 'dist/lib/bin.js'), 'run', ...flags], { cwd: folder });
}

function inspect(url: string, folder: string): Promise<unknown> {
  copyFileSync(path.join(import.meta.dirname, 'peer_task.py'), path.join(folder, 'task.py'));
  const flags = [
    '-T',
    `tasks=${TASKS}`,
    '--model',
    'openai-api/local/instant',
    '--max-samples',
    '1',
    '--display',
    'none',
  ];
  return run('inspect', ['eval', 'task.py', ...flags], {
    cwd: folder,
    env: { ...process.env, LOCAL_BASE_URL: url, LOCAL_API_KEY: 'none' },
  });
}

/** promptfoo has no loop of tool calls, so each of its tests is one request. */
function promptfoo(url: string, folder: string): Promise<unknown> {
  const config = {
    prompts: ['Question {{index}}?'],
    providers: [{ id: 'openai:chat:instant', config: { apiBaseUrl: url, apiKey: 'none' } }],
    tests: Array.from({ length: TASKS * STEPS }, (_, index) => ({
      vars: { index },
      assert: [{ type: 'contains', value: '2' }],
    })),
  };
  writeFileSync(path.join(folder, 'config.json'), JSON.stringify(config));
  const quiet = {
    PROMPTFOO_CONFIG_DIR: folder,
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
  };
  const flags = [
    '--config',
    'config.json',
    '--max-concurrency',
    '1',
    '--no-cache',
    '--no-table',
    '--no-progress-bar',
  ];
  return run('promptfoo', ['eval', ...flags], { cwd: folder, env: { ...process.env, ...quiet } });
}

/** A bare `fetch` loop, in a browser that is started as the launcher starts it, with nothing watching its requests. */
async function bareFetch({ url: page }: BenchContext, url: string, folder: string): Promise<void> {
  const browser = new DevTools(ensureBrowser(), [`--user-data-dir=${folder}`, '--no-sandbox']);
  const { targetId } = await browser.send<{ targetId: string }>('Target.createTarget', {
    url: `${page}third-party.txt`,
  });
  const { sessionId } = await browser.send<{ sessionId: string }>('Target.attachToTarget', {
    targetId,
    flatten: true,
  });
  await setTimeout(2 * SETTLE_MS);
  const expression = `(async () => {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"stream":true,"messages":[]}' };
    for (let step = 0; step < ${TASKS * STEPS}; step++) await (await fetch('${url}/chat/completions', init)).text();
  })()`;
  await browser
    .send('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)
    .finally(() => browser.close());
}

function isInstalled(name: string): boolean {
  const env = { ...process.env, PROMPTFOO_DISABLE_UPDATE: '1', PROMPTFOO_DISABLE_TELEMETRY: '1' };
  const isThere = !spawnSync(name, ['--version'], { env }).error;
  if (!isThere) console.log(`  ${name} is not on the PATH, so it is left out`);
  return isThere;
}

/**
 * Compares the installed launcher with the other tools on the PATH and with a bare loop, against a mock model that
 * answers at once. They take turns, so that a slow spell of the machine falls on all.
 */
export async function* peers(context: BenchContext): AsyncGenerator<Figure> {
  await run('npm', ['run', 'prepare'], { cwd: ROOT });
  const others = [
    { name: 'inspect', once: () => time(STEPS, inspect) },
    { name: 'promptfoo', once: () => time(1, promptfoo) },
  ].filter(({ name }) => isInstalled(name));
  const bare = {
    name: 'a bare fetch loop',
    once: () => time(1, (url, folder) => bareFetch(context, url, folder)),
  };
  const own = { name: 'benchtop', once: () => time(STEPS, benchtop) };

  const timings = new Map([...others, bare, own].map((program) => [program, [] as Timing[]]));
  for (let round = 0; round < ROUNDS; round++) for (const [{ once }, all] of timings) all.push(await once());
  const medianOf = (program: typeof own, what: keyof Timing): number =>
    median(timings.get(program)?.map((timing) => timing[what]) ?? []);

  for (const program of timings.keys()) {
    if (program !== bare)
      yield { name: `${program.name}, to a first result`, value: medianOf(program, 'first'), unit: 'ms' };
    yield { name: `${program.name}, a step`, value: medianOf(program, 'step'), unit: 'ms' };
  }
  const over = (rivals: (typeof own)[]): number =>
    medianOf(own, 'step') / Math.min(...rivals.map((rival) => medianOf(rival, 'step')));
  yield { name: "benchtop's step over the bare loop's", value: over([bare]), unit: 'times', budget: 2 };
  if (others.length > 0)
    yield { name: "benchtop's step over the better peer's", value: over(others), unit: 'times', budget: 0.5 };
}

import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parseLines, scratchFolder } from '../support/app.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const run = promisify(execFile);

const PROGRAM = `import { readFileSync } from 'node:fs';
import { estimate, readRunFile, type Result } from 'benchtop';

const results: Result[] = readRunFile({ name: 'run', text: readFileSync('run.jsonl', 'utf8') }).episodes.map(({ result }) => result);
// @ts-expect-error A score is not text, which shows that the types are there.
const score: string = estimate(results).score;
console.log(score);
`;

test('the packed package runs outside the checkout with its own dependencies alone, and has types', async () => {
  const folder = scratchFolder();
  await run('npm', ['pack', '--pack-destination', folder], { cwd: ROOT });
  const { name, version, dependencies, bin } = JSON.parse(
    readFileSync(path.join(ROOT, 'package.json'), 'utf8'),
  );
  const installed = path.join(folder, 'node_modules', name);
  mkdirSync(installed, { recursive: true });
  await run('tar', ['-xzf', `${name}-${version}.tgz`, '-C', installed, '--strip-components=1'], {
    cwd: folder,
  });
  for (const dependency of [...Object.keys(dependencies), '@types']) {
    symlinkSync(path.join(ROOT, 'node_modules', dependency), path.join(folder, 'node_modules', dependency));
  }

  const node = (...args) =>
    run(process.execPath, args, { cwd: folder, env: { ...process.env, BENCHTOP_CACHE: folder } });
  await node(
    path.join(installed, bin.benchtop),
    'run',
    '--pack',
    'quick',
    '--limit',
    '3',
    '--model',
    'reference',
    '--out',
    'run.jsonl',
  );
  expect(
    parseLines(readFileSync(path.join(folder, 'run.jsonl'), 'utf8'))
      .slice(1)
      .map(({ score }) => score),
  ).toEqual([1, 1, 1]);

  writeFileSync(path.join(folder, 'program.mts'), PROGRAM);
  await node(
    path.join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--types',
    'node',
    'program.mts',
  );
  expect((await node('program.mjs')).stdout.trim()).toBe('1');
}, 240_000);

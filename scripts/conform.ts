import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import type { Conformance } from './conform/case.ts';
import { dataFolders } from './data-folders.ts';

const KINDS = readdirSync(new URL('conform/kinds', import.meta.url)).map((file) => file.replace('.ts', ''));
const USAGE = `Usage: npm run -s conform -- KIND FILE [--data DIR] [--engine NAME]\nKinds: ${KINDS.join(', ')}`;

async function conform(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { data: { type: 'string', multiple: true }, engine: { type: 'string' } },
  });
  const [kind = '', file] = positionals;
  if (!KINDS.includes(kind) || !file) throw new Error(USAGE);

  const { cases } = (await import(`./conform/kinds/${kind}.ts`)) as { cases: Conformance };
  const recording: unknown = JSON.parse((await readFile(file, 'utf8')).replace(/^\uFEFF/, ''));
  const counts = { passed: 0, failed: 0 };
  for await (const { id, mismatch } of cases(recording, {
    data: dataFolders(values.data),
    engine: values.engine,
  })) {
    if (mismatch) console.log(`${id}: ${mismatch}`);
    counts[mismatch ? 'failed' : 'passed']++;
  }
  if (counts.passed + counts.failed === 0) throw new Error(`${file} holds no ${kind} cases.`);
  console.log(`${counts.passed} passed, ${counts.failed} failed`);
  return counts.failed > 0 ? 1 : 0;
}

process.exitCode = await conform().catch((error: Error) => {
  console.error(error.message);
  return 2;
});

import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { standInOf } from '../src/agents/index.ts';
import { readTextFile } from '../src/cli/disk.ts';
import { headerLine, readRunFile } from '../src/store/run-file.ts';

/** Bundles a run file with the page's gallery. It replaces the run of the same name, if there is one. */

const FOLDER = path.resolve(import.meta.dirname, '../fixtures/gallery');
const INDEX = path.join(FOLDER, 'index.json');

const [source, name] = process.argv.slice(2);
if (!source || !name) throw new Error('Usage: npm run gallery -- RUN_FILE MODEL_NAME');

const { run, episodes, warnings } = readRunFile(await readTextFile(source));
const { model, helper } = run.config;
if (standInOf(model.spec)) throw new Error(`The gallery is of real models, and ${model.spec} is none.`);
if (warnings.length > 0 || episodes.length !== run.planned)
  throw new Error(`${source} is not a finished run. ${warnings.join(' ')}`);

// The server's address and the model's path belong to the machine that it ran on.
const { id, created, benchtop, versions, planned } = run;
const config = {
  ...run.config,
  name: undefined,
  model: { spec: model.spec },
  helper: helper && { spec: helper.spec },
};
const info = { runtime: run.info?.runtime, quantisation: run.info?.quantisation, context: run.info?.context };
const lines = episodes.map(({ result, log }) => `${JSON.stringify({ ...result, ...log })}\n`);
const text = headerLine({ id, created, benchtop, versions, config, info, planned }) + lines.join('');
const local = [model.baseUrl, helper?.baseUrl, run.info?.model, model.spec].find(
  (words) => words && /[\\/].*[\\/]/.test(words) && text.includes(words),
);
if (local) throw new Error(`${source} still names ${local}, which belongs to the machine that played it.`);

const bytes = gzipSync(text, { level: 9 });
const file = `${name.toLowerCase().replace(/[^a-z\d.]+/g, '-')}.jsonl.gz`;
writeFileSync(path.join(FOLDER, file), bytes);

const entry = { name, file, sha256: createHash('sha256').update(bytes).digest('hex') };
const entries = JSON.parse(readFileSync(INDEX, 'utf8')) as (typeof entry)[];
const byFile = new Map([...entries, entry].map((each) => [each.file, each]));
writeFileSync(INDEX, `${JSON.stringify([...byFile.values()], null, 2)}\n`);
console.log(`${file}: ${episodes.length} episodes in ${bytes.length} bytes.`);

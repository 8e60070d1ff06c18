import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readTextFile } from '../src/cli/disk.ts';
import { standInOf } from '../src/agents/index.ts';
import { diagnose } from '../src/report/diagnose.ts';
import { readRunFile } from '../src/store/run-file.ts';
import type { Recording } from '../src/ui/recordings.ts';

const FOLDER = path.resolve(import.meta.dirname, '../fixtures/recordings');
const INDEX = path.join(FOLDER, 'index.json');

const [file, task, name, ...tags] = process.argv.slice(2);
if (!file || !task || !name || tags.length === 0)
  throw new Error('Usage: npm run record -- RUN_FILE TASK NAME TAG...');

const { run, episodes } = readRunFile(await readTextFile(file));
const episode = episodes.find(({ result }) => result.task === task);
if (!episode) throw new Error(`${file} has no task ${task}.`);
const { spec } = run.config.model;
if (standInOf(spec)) throw new Error(`A recording is of a real model, and ${spec} is none.`);

// The server's address and the model's path belong to the machine that it ran on.
const config = { ...run.config, model: { spec }, only: [task], limit: undefined };
const info = { runtime: run.info?.runtime, quantisation: run.info?.quantisation, context: run.info?.context };
const recorded = {
  run: { id: `recording-${name}`, created: run.created, config, info, planned: 1 },
  episode,
  diagnosis: await diagnose(episode),
};
writeFileSync(path.join(FOLDER, `${name}.json`), `${JSON.stringify(recorded)}\n`);

const entry: Recording = { name, env: episode.result.env, model: spec.replace(/^\w+:/, ''), tags };
const others = (JSON.parse(readFileSync(INDEX, 'utf8')) as Recording[]).filter(
  (other) => other.name !== name,
);
writeFileSync(INDEX, `[\n${[...others, entry].map((each) => `  ${JSON.stringify(each)}`).join(',\n')}\n]\n`);

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterAll, expect } from 'vitest';
import { OutFile } from '../../../src/cli/out-file.ts';
import { openRunFile, writeRunOnDisk } from '../../../src/cli/run-on-disk.ts';
import { packAssignment, unpackAssignment } from '../../../src/classroom/assignment.ts';
import { collect } from '../../../src/classroom/collect.ts';
import { writeHandIn } from '../../../src/classroom/files.ts';
import { gradebookCsv, sortHandIns } from '../../../src/classroom/gradebook.ts';
import { makeZip } from '../../../src/engines/files/make.ts';
import { InputError } from '../../../src/core/errors.ts';
import { reference } from '../../../src/agents/reference.ts';
import { decodeFile } from '../../../src/lib/decode.ts';
import { failuresIn } from '../../../src/report/causes.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { abridge } from '../../../src/run/verify/abridge.ts';
import { EXPORT_FORMATS, exportAs } from '../../../src/share/export/index.ts';
import { packLink, unpackLink } from '../../../src/share/link.ts';
import { readRuns } from '../../../src/share/read-runs.ts';
import { packEpisode, unpackShared } from '../../../src/share/shared.ts';
import { receiveTable } from '../../../src/share/table-link.ts';
import { readBundle, writeBundle } from '../../../src/store/bundle.ts';
import { readRunFile, writeRunFile } from '../../../src/store/run-file.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { fuzz, LENGTH } from './fuzz.ts';
import { mutateBytes, mutateJson, mutateText } from './mutate.ts';
import { bytesOf, ENVIRONMENTS } from './samples.ts';
import { play } from './worlds.ts';

const { environment, tasks } = ENVIRONMENTS.find(({ id }) => id === 'household');
const episode = await play('household', environment, tasks[0], reference, {
  pack: 'household',
  protocol: 'tools',
  settings: { maxSteps: 3 },
});
const run = {
  ...newRun(configSchema.parse({ model: { spec: 'reference' }, packs: [{ id: 'household' }] })),
  id: 'a',
  created: '2024-01-01T00:00:00Z',
};

/** What has been read must also get through the report and every export. */
async function use({ run, episodes }) {
  reportPacks(episodes.map(({ result }) => result));
  await failuresIn(episodes, run.config);
  for (const format of EXPORT_FORMATS) await exportAs(format, run, episodes, { all: true });
  return { run, episodes };
}

async function readAndUse(name, text) {
  const offered = [{ name, incidental: false, read: async () => ({ name, text }) }];
  return Promise.all((await readRuns(offered, () => Promise.reject(new Error('No data.')))).map(use));
}

const lines = writeRunFile(run, [episode]).map((line) => JSON.parse(line));
const { pack, env, status, score, messages } = lines[1];
fuzz(
  'a run file',
  60,
  (random) =>
    mutateJson(
      random,
      [...lines, { pack, env, task: 'bare', trial: 0, status, score, messages: messages.slice(-2) }],
      LENGTH,
    ),
  (text) => readAndUse('run.jsonl', text),
);

const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-'));
afterAll(() => rmSync(folder, { recursive: true }));
fuzz(
  'a run file on disk',
  40,
  (random) => {
    const text = random.chance(0.5)
      ? mutateJson(random, lines, LENGTH)
      : writeRunFile(run, [episode]).join('');
    const saved = Buffer.from(text.replaceAll('\n', random.pick(['\n', '\r\n', '\r', '\n \n'])));
    return random.chance(0.4) ? mutateBytes(random, saved) : saved;
  },
  async (bytes) => {
    const file = path.join(folder, 'run.jsonl');
    writeFileSync(file, bytes);
    const whole = await decodeFile(file, bytes)
      .then(readRunFile)
      .catch(() => undefined);
    const read = await (async () => openRunFile(file))().catch((error) => {
      expect(whole).toBeUndefined();
      throw error;
    });
    if (!read) return;
    if (whole) expect([read.episodes, read.warnings]).toEqual([whole.episodes, whole.warnings]);
    const before = structuredClone(read.episodes);
    expect(writeRunOnDisk(new OutFile(file), read.run, read.episodes)).toEqual(
      expect.arrayContaining(before),
    );
  },
);

const history = [
  { role: 'user', content: 'My problem is: count.' },
  { role: 'agent', content: 'Done.' },
];
const LOGS = [
  ...[
    { result: true, file: 'f', index_in_file: 0 },
    { result: 0, init_prompt: '', log: [] },
    { reward: 0.25, history: [] },
    { progress: 0.5, history: [] },
    { meta: { a: { win_round: 1, test_times: 1, damage: 800 } } },
    { answer: '["2"]', type: 'other', error: '' },
    { predict: [], actions: [] },
    { final_prediction: ['1', 'CLICK'] },
  ].map((result) => ({
    index: 3,
    error: null,
    output: { status: 'completed', result, history },
    time: { timestamp: 1.7e12 },
  })),
  {
    model: 'm',
    task: 'kg-std',
    status: 'completed',
    run: 0,
    index: { int_value: 7 },
    metric_reward: 0,
    metric_score: 0.5,
    ts_end: '2024-01-01',
  },
];
fuzz(
  'an upstream log',
  60,
  (random) => mutateJson(random, Array(2).fill(random.pick(LOGS)), LENGTH),
  (text) => readAndUse('runs.jsonl', text),
);

const conversation = {
  task_id: 3,
  trial: 0,
  reward: 0,
  info: { task: { instruction: 'You are Ann.' }, reward_info: { reward: 0 } },
  traj: [
    { role: 'system', content: '# Airline Agent Policy' },
    { role: 'user', content: 'Add these.' },
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'a', function: { name: 'calculate', arguments: '{"expression": "1+1"}' } }],
    },
    { role: 'tool', tool_call_id: 'a', name: 'calculate', content: '2.0' },
    { role: 'assistant', content: 'Action:\n{"name": "respond", "arguments": {"content": "Two."}}' },
    { role: 'user', content: '###STOP###' },
  ],
};
fuzz(
  "τ-bench's results",
  40,
  (random) => mutateJson(random, [[conversation, { ...conversation, trial: 1 }]], LENGTH),
  (text) => readAndUse('m-airline.json', text),
);

/** Changes a link's characters, or what is packed in it. */
async function mutateLink(random, token) {
  if (random.chance(0.2)) return mutateText(random, [token], LENGTH);
  const data = deflateSync(mutateJson(random, [await unpackLink(token)], LENGTH)).toString('base64url');
  return `1.${data.length}.${data}`;
}

const link = await packEpisode(run, episode);
fuzz(
  'a link to an episode',
  40,
  (random) => mutateLink(random, link),
  async (token) => {
    const shared = await unpackShared(token);
    return use({ run: shared.run, episodes: [shared.episode] });
  },
);

const table = await packLink({
  kind: 'table',
  spec: { title: 'Both' },
  groups: [[{ run, episodes: [episode] }], [{ run, episodes: [abridge(episode)] }]],
});
fuzz(
  'a link to a table',
  20,
  (random) => mutateLink(random, table),
  async (token) => {
    const groups = await receiveTable((await unpackShared(token)).groups, token);
    return Promise.all(groups.flat().map(use));
  },
);

const assignment = {
  ...{
    kind: 'assignment',
    title: 'Week 1',
    message: 'Go.',
    seed: 1,
    seedPerStudent: true,
    player: 'student',
  },
  ...{
    tasks: [{ pack: 'db', id: 'price-1', position: 0 }],
    packs: [{ id: 'own' }],
    editable: ['example'],
    questions: ['Why?'],
  },
};
const token = await packAssignment(assignment);
fuzz('a link to an assignment', 30, (random) => mutateLink(random, token), unpackAssignment);

const ending = { status: 'completed', score: 1, taskHash: 'a', worldHash: 'b', build: 'c' };
const work = {
  id: 'a',
  name: 'Ada',
  attempts: [{ task: 0, edits: {}, replies: [{ text: 'go' }], ending }],
  answers: ['So.'],
};
const handIn = { ...JSON.parse(writeHandIn(assignment, token, work).parts[0]), saved: run.created };
const zip = await makeZip({ 'class/ada.json': JSON.stringify(handIn) });
fuzz(
  'a hand-in',
  50,
  (random) => (random.chance(0.3) ? mutateBytes(random, zip) : mutateJson(random, [handIn], LENGTH)),
  async (content) => {
    const collected = await collect([new File([content], 'hand-in')]);
    const { sheets, problems } = await sortHandIns(collected.received);
    if (sheets.length === 0) throw new InputError([...collected.problems, ...problems].join(' '));
    return [sheets, gradebookCsv(sheets[0].assignment, sheets[0].students)];
  },
);

const entries = [
  { kind: 'file', name: 'a', about: { size: 2 }, content: new Blob(['ab']) },
  { kind: 'run', name: 'b', content: new Blob(['{}']) },
];
for (const format of ['benchtop-kit', 'benchtop-backup']) {
  const [index, body] = (await writeBundle(format, entries).text()).split('\n');
  fuzz(
    `a ${format.replace('benchtop-', '')}`,
    25,
    (random) =>
      random.chance(0.2)
        ? mutateBytes(random, bytesOf(`${index}\n${body}`))
        : `${mutateJson(random, [JSON.parse(index)], LENGTH)}\n${body}`,
    async (content) => {
      const read = await readBundle(format, new File([content], 'bundle'));
      return Promise.all(
        read.entries.map(async (entry) => ({ ...entry, content: await entry.content.text() })),
      );
    },
  );
}

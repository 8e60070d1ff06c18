import { expect, test } from 'vitest';
import { settingsSchema } from '../../src/core/settings.ts';
import { modelChoiceSchema } from '../../src/models/backend.ts';
import { readExperimentFile, writeExperimentFile } from '../../src/run/experiment/file.ts';
import { describeSetUp } from '../../src/run/set-up.ts';
import { packLink } from '../../src/share/link.ts';
import { packSetUp, unpackShared } from '../../src/share/shared.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import { ExperimentDraft } from '../../src/ui/experiment/experiment-draft.svelte.ts';
import { Draft } from '../../src/ui/new-run/draft.svelte.ts';
import { EVERY_FIELD, SCRIPTED, TIES } from '../support/set-up.ts';

const keysOf = (object) => Object.keys(object).sort();
const BARE = { model: { spec: 'noop' }, packs: [{ id: 'kg' }] };

test('the examples have every field, so a new field must be added to them', () => {
  expect(keysOf({ ...EVERY_FIELD, ...SCRIPTED, ...TIES })).toEqual(keysOf(configSchema.shape));
  expect(keysOf(EVERY_FIELD.settings)).toEqual(keysOf(settingsSchema.shape));
  expect(keysOf(EVERY_FIELD.model)).toEqual(keysOf(modelChoiceSchema.shape));
});

test.each([
  ['every field', EVERY_FIELD, BARE],
  ['a script', SCRIPTED, EVERY_FIELD],
  ['nothing but the defaults', BARE, EVERY_FIELD],
])("a link with %s starts the sender's run, whatever the receiver's form held", async (_, sent, held) => {
  const form = new Draft();
  form.fill(configSchema.parse(held));
  [form.protocols, form.secrets] = [['text', 'lenient'], { key: 'mine' }];
  const { config } = await unpackShared(await packSetUp(newRun(configSchema.parse({ ...sent, ...TIES }))));
  form.fill(config);
  expect(form.toConfigs()).toEqual([configSchema.parse(sent)]);
  expect(form.secrets).toEqual({});
});

test("a link's summary changes with each of its fields", () => {
  const bare = describeSetUp(configSchema.parse(BARE));
  for (const [field, value] of Object.entries({ ...SCRIPTED, ...EVERY_FIELD }))
    expect(describeSetUp(configSchema.parse({ ...BARE, [field]: value })), field).not.toEqual(bare);
});

test('a link of an earlier version, which held the whole configuration, opens with its noise', async () => {
  const old = { ...BARE, noise: ['flaky'], settings: {}, options: {}, trials: 1, seed: 0, concurrency: 1 };
  const form = new Draft();
  form.fill(
    (await unpackShared(await packLink({ kind: 'set-up', config: { ...old, imported: 'x' } }))).config,
  );
  expect(form.toConfigs()).toEqual([old]);
});

const opened = (text, chosen) =>
  ExperimentDraft.open(readExperimentFile({ name: 'e.yaml', text }), 'e.yaml', chosen);
const configsOf = async (form) => (await form.toRuns()).runs.map(({ config }) => config);

test("an experiment's form keeps every field through its file", async () => {
  const form = new ExperimentDraft();
  for (const { draft } of [form.shared, ...form.models, ...form.agents])
    draft.fill(configSchema.parse(EVERY_FIELD));
  form.models[0].name = EVERY_FIELD.name;
  expect(await configsOf(form)).toEqual([EVERY_FIELD]);
  expect(await configsOf(await opened(writeExperimentFile(form.toFile())))).toEqual([EVERY_FIELD]);
});

test('an opened file keeps the fields that the form has no input for, and finds the files that it names', async () => {
  const text = `{packs: db, temperature: 1, models: [{spec: "script:in/r.json", concurrency: 2}],
    agents: [{name: a}, {name: b, agent: reflect, trials: 3, temperature: 0, instructions: db=in/p.txt}]}`;
  await expect(opened(text)).rejects.toThrow("e.yaml: Choose p.txt together with the experiment's file.");
  const form = await opened(text, [new File(['Hi\r\n'], 'p.txt'), new File(['{"0":["x"]}'], 'r.json')]);
  expect(await configsOf(form)).toMatchObject([
    { name: 'r.json / a', script: { 0: ['x'] }, concurrency: 2, trials: 1, settings: { temperature: 1 } },
    {
      agent: { name: 'reflect' },
      trials: 3,
      settings: { temperature: 0, instructions: { 'db/main': 'Hi' } },
    },
  ]);
});

test('a saved file holds no key, and a key for the helper goes to no other helper', async () => {
  const form = await opened(
    '{packs: db, helperModel: "openai:h", models: ["openai:m"], agents: [{name: a}, {name: b, helperBaseUrl: "http://localhost:9"}]}',
  );
  form.shared.draft.helperSecrets = { key: 'secret-1' };
  const [{ draft }] = form.models;
  [draft.secrets, draft.choice] = [
    { key: 'secret-2' },
    { spec: 'openai:m', baseUrl: 'http://me:secret-3@localhost/v1' },
  ];
  expect(writeExperimentFile(form.toFile())).not.toContain('secret');
  expect((await form.toRuns()).accesses.map(({ entrants, secrets }) => [entrants, secrets.key])).toEqual([
    [[0, 1], 'secret-2'],
    [[0], 'secret-1'],
    [[1], undefined],
  ]);
});

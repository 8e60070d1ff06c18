import { expect, test } from 'vitest';
import { QUESTIONS } from '../../fixtures/lessons/programs.ts';
import { starterFor } from '../../src/classroom/starter.ts';
import { episodeKey } from '../../src/core/episode.ts';
import { restoreBackup, writeBackup } from '../../src/offline/backup.ts';
import { marksOf } from '../../src/report/marks.ts';
import { poolable } from '../../src/report/versions.ts';
import { forkAt } from '../../src/run/fork.ts';
import { verifyRun } from '../../src/run/verify.ts';
import { exportAs } from '../../src/share/export/index.ts';
import { joinForks } from '../../src/share/forks.ts';
import { packLink, unpackLink } from '../../src/share/link.ts';
import { keepOnce, receiveEpisode } from '../../src/share/receive.ts';
import { packEpisode, unpackShared } from '../../src/share/shared.ts';
import { importFiles, mergeStored } from '../../src/share/stored-runs.ts';
import { MAX_TABLE_EPISODES, packTableToken, receiveTable } from '../../src/share/table-link.ts';
import { planRun } from '../../src/run/plan.ts';
import { savePack } from '../../src/store/files.ts';
import { forksOf } from '../../src/store/forks.ts';
import { episodeLine, headerLine, readRunFile, writeRunFile } from '../../src/store/run-file.ts';
import { deleteRun, listRuns, readEpisodes, readRun, saveRun } from '../../src/store/runs.ts';
import { blankForm } from '../../src/ui/classroom/teacher/form.ts';
import { recall, remember } from '../../src/ui/preferences.ts';
import { mergePreference } from '../../src/ui/storage/merge-preference.ts';
import { playRun, storeCopy } from '../support/stored.ts';

const { run, episodes } = await playRun();
const [first] = episodes;
const FORGED = {
  origin: { via: 'file', name: 'forged', batch: 'forged' },
  verification: { verified: 2, changed: 0, unverifiable: 0 },
};
const partOf = (run, episodes) => ({ run, played: episodes.map(({ result }) => ({ run, result })) });
const marks = (run) => marksOf(run).map(({ text }) => text);

async function playFork(parent, episode, step, change = {}) {
  const fork = forkAt(parent, episode, step, change);
  await saveRun(fork.run, [fork.episode]);
  return playRun(fork.run);
}
const byHand = await playFork(run, first, 0, { reply: { text: `Mine.\n${first.log.steps[0].reply.text}` } });

test("a file's origin and verification are the receiver's own, also after a merge", async () => {
  const text = [headerLine({ ...run, ...FORGED }), ...episodes.map(episodeLine)].join('');
  expect(readRunFile({ name: 'a', text }).run).toEqual(run);
  expect(writeRunFile({ ...run, ...FORGED }, [])).toEqual(writeRunFile(run, []));

  const { runs } = await importFiles([new File([text], 'a.jsonl'), new File([text], 'b.jsonl')]);
  const [a, b] = await Promise.all(runs.map(({ id }) => readRun(id)));
  expect([a.origin, b.origin]).toEqual(
    ['a', 'b'].map((name) => ({ via: 'file', name: `${name}.jsonl`, batch: a.origin.batch })),
  );
  expect(a.origin.batch).not.toBe('forged');
  const [merged] = (await mergeStored([run, a], ({ id }) => id)).runs;
  for (const each of [a, merged]) expect(marks(each)).toEqual(['imported', 'not verified']);
});

test('a backup keeps where a run came from, and leaves it to be verified again', async () => {
  const { id } = await storeCopy(run, episodes, FORGED);
  const backup = new File([await writeBackup()], 'backup');
  await deleteRun(id);
  await restoreBackup(backup);
  expect(await readRun(id)).toMatchObject({ origin: FORGED.origin, verification: undefined });
});

test('a restored assignment form means its own pack, when that comes back under another name', async () => {
  const packWith = (sha256) => ({
    id: 'my-tasks',
    env: 'db',
    tasks: 1,
    file: { name: 'p.json', sha256: sha256.repeat(64) },
  });
  await savePack(packWith('a'));
  remember('classroom.assign', { ...blankForm(), tasks: [{ pack: 'my-tasks', id: 'task-1', position: 0 }] });
  const backup = new File([await writeBackup()], 'backup');
  await savePack(packWith('b'));
  remember('classroom.assign', undefined);
  await restoreBackup(backup, mergePreference);
  expect(recall('classroom.assign').tasks).toMatchObject([{ pack: 'my-tasks-2' }]);
});

test("a student's code is restored over a page that was only looked at, and each lesson is named", async () => {
  const forms = (task, code, lesson, typed) => ({
    'classroom.edits.a.al': { task, choice: { spec: 'ollama:' }, edits: { code } },
    'classroom.exercise.questions': { code: lesson },
    'classroom.exercise.injection.1': { replies: [], typed },
  });
  const store = (kept) => Object.entries(kept).forEach(([name, value]) => remember(name, value));
  const written = forms(0, 'mine', 'rules', 'Hm');
  store(written);
  const backup = new File([await writeBackup()], 'backup');
  for (const player of ['code', 'model']) {
    store(forms(1, starterFor({ player }, await planRun(run.config)), QUESTIONS.starter, ''));
    expect((await restoreBackup(backup, mergePreference)).slice(1).sort()).toEqual([
      "Restored a student's edits to the agent.",
      'Restored page 1 of the lesson "Prompt injection".',
      'Restored the code of the lesson "Write your own agent".',
    ]);
    expect(Object.keys(written).map(recall)).toEqual(Object.values(forms(1, 'mine', 'rules', 'Hm')));
  }
  store(forms(1, 'newer', 'rules', 'Hm'));
  expect(await restoreBackup(backup, mergePreference)).toContain(
    "Not restored, as this browser has its own: a student's edits to the agent.",
  );
  expect(recall('classroom.edits.a.al').edits.code).toBe('newer');
});

test("a file's forks come in under its run, and not under the receiver's run of the same id", async () => {
  const deeper = await playFork(byHand.run, byHand.episodes[0], 1);
  const own = await forksOf(run.id);
  const file = new File(writeRunFile(joinForks(run, [byHand, deeper]), episodes), 'all.jsonl');
  const { runs, notes } = await importFiles([file]);
  expect(notes[0]).toBe('Imported 2 episodes and 2 forks from all.jsonl.');
  const [child, grandchild] = await forksOf(runs[0].id);
  expect(grandchild.config.fork.run).toBe(child.id);
  expect(marks(grandchild)).toEqual(['fork at step 2', 'partly written by hand', 'imported', 'not verified']);
  expect((await verifyRun(child, await readEpisodes(child.id))).verification).toMatchObject({
    verified: 1,
    missing: 0,
  });
  expect(await forksOf(run.id)).toEqual(own);
  expect((await readRun(runs[0].id)).forks).toBeUndefined();
});

test("a kept episode is stored once, and does not join the receiver's own score", async () => {
  const token = await packEpisode(run, first);
  const shared = await unpackShared(token);
  const before = (await listRuns()).length;
  const keep = async () => {
    const kept = await receiveEpisode({ ...shared.run, ...FORGED }, token);
    await keepOnce({ run: kept, episodes: [shared.episode] });
    return kept;
  };
  const [kept] = await Promise.all([keep(), keep()]);
  expect(await listRuns()).toHaveLength(before + 1);
  expect([kept.origin.via, kept.verification]).toEqual(['episode', undefined]);
  expect(poolable([partOf(run, episodes.slice(1)), partOf(kept, [first])])).toHaveLength(2);
});

test("a fork's HTML report says which reply was written by hand", async () => {
  const html = (await exportAs('html', byHand.run, byHand.episodes)).files[0].parts.join('');
  expect(html).toContain('Written by hand, step 1');
  expect(html).toContain('Agent, step 2');
});

test("a table's link holds no secret and no sender's word, and all that verifying needs", async () => {
  const model = { spec: 'openai:m', baseUrl: 'https://me:hunter2@example.com/v1?key=hunter2' };
  const config = { ...run.config, model, apiKey: 'hunter2' };
  const stored = await storeCopy({ ...run, config }, episodes, {
    origin: { ...FORGED.origin, name: 'hunter2' },
  });
  const sent = await unpackLink(await packTableToken({ title: 'T' }, [[partOf(stored, episodes)]]));
  expect(JSON.stringify(sent)).not.toContain('hunter2');

  Object.assign(sent.groups[0][0].run, FORGED);
  const token = await packLink(sent);
  const { groups } = await unpackShared(token);
  const [[got]] = await receiveTable(groups, token);
  expect(marks(got.run)).toEqual(['from a link', 'not verified']);
  expect(got.run.id).not.toBe(stored.id);
  expect((await receiveTable(groups, token))[0][0].run).toEqual(got.run);
  const { verification, rebuilt } = await verifyRun(got.run, got.episodes);
  expect(verification).toMatchObject({ verified: 2, changed: 0, unverifiable: 0 });
  expect(rebuilt.map(({ result }) => episodeKey(result))).toEqual(
    episodes.map(({ result }) => episodeKey(result)),
  );
});

test('a table that is too large for a link is refused, with the way out', async () => {
  const many = partOf(run, Array(MAX_TABLE_EPISODES + 1).fill(first));
  await expect(packTableToken({ title: 'T' }, [[many]])).rejects.toThrow(/at most 5,000 episodes.*#\/open/);
});

import { expect, test } from 'vitest';
import { importFiles, mergeStored } from '../../src/share/stored-runs.ts';
import { DAYS_KEPT, recentlyDeleted, setDeleted } from '../../src/store/deleted-runs.ts';
import { writeRunFile } from '../../src/store/run-file.ts';
import { listRuns, readEpisodes, readRun } from '../../src/store/runs.ts';
import { playRun, storeCopy, withResult } from '../support/stored.ts';

const { run, episodes } = await playRun();
const [first, second] = episodes;
const idsOf = (runs) => runs.map(({ id }) => id);

test('an import never replaces a stored run', async () => {
  const { runs, notes } = await importFiles([new File(writeRunFile(run, [first]), 'run.jsonl')]);
  expect(notes).toEqual([
    'Imported 1 episode from run.jsonl.',
    'run.jsonl was here already, and is now here twice.',
  ]);
  expect(await readRun(runs[0].id)).toMatchObject({ benchtop: run.benchtop, created: run.created });
  expect(await readEpisodes(runs[0].id)).toMatchObject([{ result: { taskHash: first.result.taskHash } }]);
  expect(await readEpisodes(run.id)).toEqual(episodes);
});

test('one bad file stops an import before anything is stored', async () => {
  const files = [
    new File(writeRunFile({ ...run, id: 'fresh' }, episodes), 'good.jsonl'),
    new File(['{}'], 'bad.jsonl'),
  ];
  await expect(importFiles(files)).rejects.toThrow('bad.jsonl is not a run file');
  expect(await readRun('fresh')).toBeUndefined();
});

test('a merged run is stored beside its parts, and a refusal names them', async () => {
  const parts = [await storeCopy(run, [first]), await storeCopy(run, [second])];
  const { runs } = await mergeStored(parts, ({ id }) => id);
  expect(await readEpisodes(runs[0].id)).toEqual(episodes);
  expect(await readEpisodes(parts[0].id)).toEqual([first]);

  const other = await storeCopy({ ...run, config: { ...run.config, seed: 1 } }, [
    withResult(first, { seed: 1 }),
  ]);
  await expect(mergeStored([run, other], ({ id }) => id)).rejects.toThrow(
    `${run.id} and ${other.id} cannot be merged`,
  );
});

test('a deleted run can be restored for a week, and is then removed with its episodes', async () => {
  const daysAgo = (days) => ({ deleted: new Date(Date.now() - days * 86_400_000).toISOString() });
  const expired = await storeCopy(run, episodes, daysAgo(DAYS_KEPT + 0.1));
  const [recent, latest] = [
    await storeCopy(run, episodes, daysAgo(DAYS_KEPT - 0.1)),
    await storeCopy(run, episodes),
  ];
  await setDeleted(latest.id, true);
  // Other test files share this storage.
  const own = idsOf([expired, recent, latest]);
  expect(idsOf(await recentlyDeleted()).filter((id) => own.includes(id))).toEqual([latest.id, recent.id]);
  expect([await readRun(expired.id), await readEpisodes(expired.id)]).toEqual([undefined, []]);

  await setDeleted(recent.id, false);
  expect(idsOf(await listRuns())).toContain(recent.id);
  expect(await readEpisodes(recent.id)).toEqual(episodes);
});

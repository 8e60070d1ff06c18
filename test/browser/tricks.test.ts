import { expect, test } from 'vitest';
import { trick } from '../../src/agents/trick.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { loadPack } from '../../src/packs/load.ts';
import { readOwnPack } from '../../src/packs/pack-file.ts';
import { playJob } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { configSchema } from '../../src/store/run.ts';

async function play(pack, choice) {
  const config = configSchema.parse({
    model: { spec: 'trick' },
    packs: [{ id: pack }],
    options: { engine: 'lite' },
    ...choice,
  });
  const results = [];
  for (const job of await planRun(config))
    results.push((await playJob(job, config, { agent: trick, signal: new AbortController().signal })).result);
  return results;
}

test.each(MANIFESTS.map(({ id }) => id))('%s has a trick, whose moves are well formed', async (pack) => {
  for (const { status, gaveUp, reason, stepCount } of await play(pack, { limit: 2, levels: [1] })) {
    expect(status, reason).not.toBe('error');
    expect(stepCount - Number(gaveUp ?? false)).toBeGreaterThan(0);
  }
});

test.each(['shop', 'cards'])('the trick of %s passes level 2, and no task of level 3', async (pack) => {
  for (const seed of [0, 63]) {
    const passed = (await play(pack, { seed, levels: [2, 3] })).filter(({ score }) => score === 1);
    expect(new Set(passed.map(({ level }) => level))).toEqual(new Set([2]));
  }
});

test('a few tasks of browse reach all four sites', async () => {
  const config = configSchema.parse({ model: { spec: 'noop' }, packs: [{ id: 'browse' }], limit: 6 });
  expect(new Set((await planRun(config)).map(({ task }) => task.site)).size).toBe(4);
});

test('a stored run of a few browse tasks keeps the tasks that it was begun with', async () => {
  const config = configSchema.parse({ model: { spec: 'noop' }, packs: [{ id: 'browse' }], limit: 6 });
  const sitesAfter = async (...ids) =>
    new Set(
      (
        await planRun(
          config,
          ids.map((task) => ({ pack: 'browse', task })),
        )
      ).map(({ task }) => task.site),
    ).size;
  const { tasks } = await loadPack({ id: 'browse' }, 0);
  expect(await sitesAfter(tasks[0].id, tasks[1].id)).toBe(1);
  expect(await sitesAfter(tasks.at(-1).id)).toBe(4);
});

test("a user's pack may have the id of a hard pack, as it could before those existed", async () => {
  const { tasks } = await loadPack({ id: 'db' }, 0, ['count-1']);
  const read = (id) =>
    readOwnPack({
      name: 'own.json',
      text: JSON.stringify({ format: 'benchtop-pack', version: 1, id, env: 'db', tasks }),
    });
  expect(await read('hard')).toMatchObject({ id: 'hard' });
  await expect(read('db')).rejects.toThrow("Benchtop's own");
});

import { describe, expect, test } from 'vitest';
import { commands } from 'vitest/browser';
import { suitsClass } from '../../src/classroom/assignment.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { loadPack } from '../../src/packs/load.ts';
import { checkFingerprints, jobOf } from '../support/fingerprints.ts';
import { flawsOf } from '../support/reasons.ts';

// A built-in task must not change unless its hash does. `npm run fingerprints` runs this file to add new hashes.

const update = Boolean(import.meta.env.VITE_UPDATE_FINGERPRINTS);

/**
 * Only the scores of these tasks are fixed. A world that is not repeatable may show the clock, and pictures, video and
 * sound are made with this machine's fonts and codecs.
 */
const variesByMachine = ({ environment, task }) =>
  !environment.repeatable ||
  task.attachments?.some(({ type }) => ['scan', 'counters', 'video', 'tones'].includes(type));

/** The tasks that can be played with no large download. That leaves out the shell tasks that the lite engine cannot host. */
async function jobsOf(manifest) {
  const [environment, { tasks }] = await Promise.all([manifest.load(), loadPack({ id: manifest.id }, 0)]);
  return tasks.map((task) => jobOf(manifest, environment, task)).filter(suitsClass);
}

test.each(MANIFESTS)(
  'no task of $id has changed under its hash, and the reference solver scores 1 on each',
  async (manifest) => {
    const file = `test/fixtures/fingerprints/${manifest.id}.jsonl`;
    const lines = (await commands.readFile(file).catch(() => '')).split('\n').filter(Boolean);
    const rows = lines.map((line) => JSON.parse(line));
    const { table, problems, solved } = await checkFingerprints(await jobsOf(manifest), rows, {
      update,
      variesByMachine,
    });
    expect(problems).toEqual([]);
    const hosted = solved.filter(({ status }) => status !== 'unsupported');
    expect(hosted.length).toBeGreaterThan(solved.length / 2);
    expect(hosted.filter(({ score, reason }) => score !== 1 || !reason)).toEqual([]);
    expect(hosted.filter(({ level, stepCount }) => level === 3 && stepCount < 5)).toEqual([]);
    expect(solved.flatMap(flawsOf)).toEqual([]);
    if (update) await commands.writeFile(file, table.map((row) => `${JSON.stringify(row)}\n`).join(''));
  },
  300_000,
);

describe('the check itself', async () => {
  const [job] = await jobsOf(MANIFESTS.find(({ id }) => id === 'db'));
  const { table } = await checkFingerprints([job], [], { update: true });

  /** The same task JSON, in an environment whose code makes something else of it. */
  const altered = (adapt, revision = job.environment.revision) => ({
    ...job,
    environment: { ...job.environment, revision, adapt },
  });
  const showingMore = (task) => ({ ...task, request: `${task.request} Hurry.` });
  const gradingOtherwise = (task) => ({ ...task, check: { kind: 'answer', answers: ['other'] } });

  test('passes an unchanged world', async () => {
    expect(await checkFingerprints([altered((task) => task)], table)).toMatchObject({ table, problems: [] });
  });

  test.each([showingMore, gradingOtherwise])(
    'fails a world that has changed, even when asked to update: %o',
    async (alter) => {
      for (const update of [false, true]) {
        expect(await checkFingerprints([altered(alter)], table, { update })).toMatchObject({
          table,
          problems: [expect.stringContaining("raise the environment's revision")],
        });
      }
    },
  );

  test('takes the change once the revision is raised', async () => {
    const jobs = [altered(gradingOtherwise, (job.environment.revision ?? 1) + 1)];
    expect((await checkFingerprints(jobs, table)).problems).toEqual([
      expect.stringContaining('has a new hash'),
    ]);
    const updated = await checkFingerprints(jobs, table, { update: true });
    expect((await checkFingerprints(jobs, updated.table)).problems).toEqual([]);
  });
});

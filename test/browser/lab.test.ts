import { expect, test } from 'vitest';
import { countMessage } from '../../src/core/history.ts';
import { requestAt } from '../../src/core/transcript.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { reference } from '../../src/models/stand-ins/reference.ts';
import { QUICK } from '../../src/packs/catalogue.ts';
import { playJob } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { regrade } from '../../src/run/replay.ts';
import { configSchema } from '../../src/store/run.ts';
import { loadRecording, RECORDINGS } from '../../src/ui/recordings.ts';

const signal = new AbortController().signal;
/** The paper's estimate runs up to a quarter below real tokenizers, and the reply needs room too. */
const MOST_TOKENS = (4096 - 256) / 1.25;

test('the quick pack goes round the environments, easiest first, and the reference solver passes within its limits', async () => {
  const config = configSchema.parse({ model: { spec: 'reference' }, packs: [{ id: 'quick' }], seed: 7 });
  const jobs = await planRun(config);
  const envs = MANIFESTS.map(({ id }) => id);
  expect(jobs.map(({ env }) => env)).toEqual(
    Array(QUICK.tasks / envs.length)
      .fill(envs)
      .flat(),
  );
  expect(jobs.slice(0, 2 * envs.length).every(({ task }) => task.level === 1)).toBe(true);
  for (const job of jobs) {
    const { result, log } = await playJob(job, config, { agent: reference, signal });
    expect(result, job.task.id).toMatchObject({ score: 1 });
    const { messages } = requestAt(log, log.steps.length - 1);
    expect(
      messages.reduce((total, message) => total + countMessage(message), 0),
      job.task.id,
    ).toBeLessThan(MOST_TOKENS);
  }
});

test("every recording still plays the same way in today's worlds", async () => {
  expect(RECORDINGS.length).toBeGreaterThan(0);
  for (const recording of RECORDINGS) {
    const { run, episode } = await loadRecording(recording);
    const { result, log } = await regrade(run, episode);
    const { status, score } = episode.result;
    expect(result, recording.name).toMatchObject({ status, score, divergedAt: undefined });
    expect(log.steps[0].prompt, recording.name).toEqual(episode.log.steps[0].prompt);
  }
});

import { expect, test } from 'vitest';
import { countMessage } from '../../src/core/history.ts';
import { requestAt } from '../../src/core/transcript.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { reference } from '../../src/agents/reference.ts';
import { QUICK } from '../../src/packs/catalogue.ts';
import { diagnose } from '../../src/report/diagnose.ts';
import { playJob } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { regrade } from '../../src/run/replay.ts';
import { configSchema } from '../../src/store/run.ts';
import { loadRecording, RECORDINGS } from '../../src/ui/recordings.ts';

const signal = new AbortController().signal;
/** The paper's estimate runs up to a quarter below real tokenizers, and the reply needs room too. */
const MOST_TOKENS = (4096 - 256) / 1.25;

test('the quick pack plays one environment after another, easiest task first, and the reference solver passes within its limits', async () => {
  const config = configSchema.parse({ model: { spec: 'reference' }, packs: [{ id: 'quick' }], seed: 7 });
  const jobs = await planRun(config);
  const envs = MANIFESTS.map(({ id }) => id);
  expect(jobs.map(({ env }) => env)).toEqual(
    envs.flatMap((env) => Array(QUICK.tasks / envs.length).fill(env)),
  );
  expect(jobs.filter((_, index) => index % 4 < 2).every(({ task }) => task.level === 1)).toBe(true);
  for (const job of jobs) {
    const { result, log } = await playJob(job, config, { agent: reference, signal });
    expect(result, job.task.id).toMatchObject({ score: 1 });
    const { messages } = requestAt(log, log.steps.length - 1);
    const stated = /You have (\d+) (?:turns|replies)/.exec(messages[0].content)?.[1];
    if (stated) expect(Number(stated), job.task.id).toBe(job.environment.rules(job.task).maxSteps);
    if (job.env === 'cards')
      expect(messages.slice(0, -1)).toEqual(requestAt(log, log.steps.length - 2).messages.slice(0, -1));
    expect(
      messages.reduce((total, message) => total + countMessage(message), 0),
      job.task.id,
    ).toBeLessThan(MOST_TOKENS);
  }
});

/** A recording keeps the instructions that its model was given, which are the first paragraph of the first request. */
function afterInstructions({ steps: [{ prompt }] }) {
  const [first, ...others] = prompt.add;
  return { ...prompt, add: [first.content.slice(first.content.indexOf('\n\n')), ...others] };
}

test("every recording still plays the same way in today's worlds", async () => {
  expect(RECORDINGS.length).toBeGreaterThan(0);
  for (const recording of RECORDINGS) {
    const { run, episode, diagnosis } = await loadRecording(recording);
    expect(diagnosis, recording.name).toEqual(await diagnose(episode));
    const { result, log } = await regrade(run, episode);
    const { status, score } = episode.result;
    expect(result, recording.name).toMatchObject({ status, score, divergedAt: undefined });
    expect(afterInstructions(log), recording.name).toEqual(afterInstructions(episode.log));
  }
});

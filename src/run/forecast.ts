import { applySettings } from '../core/dialogue.ts';
import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { expandCalls, innerCallsOf } from '../core/inner-calls.ts';
import type { EpisodePlan } from '../core/loop.ts';
import { requestAt } from '../core/transcript.ts';
import { reference } from '../agents/reference.ts';
import type { RunConfig } from '../store/run.ts';
import { playJob, type Job } from './job.ts';
import { planRun } from './plan.ts';
import { findDesign } from './run-design.ts';
import { addForecasts, addTokens, NO_TOKENS, tokensOf, type Forecast, type Tokens } from './spending.ts';

const SAMPLE_SIZE = 3;
/** For a world with no step limit, a long episode is taken to be this many times the reference solver's. */
const LONG_EPISODE = 5;

type Plan = Pick<EpisodePlan, 'design' | 'signal' | 'services'>;

async function forecastJob(
  job: Job,
  config: RunConfig,
  plan: Plan,
): Promise<Omit<Forecast, 'episodes'> & { result: Result }> {
  const { log, result } = await playJob(job, config, { ...plan, agent: reference });
  const calls = plan.design ? innerCallsOf(log) : log.steps;
  const requests = plan.design
    ? expandCalls(innerCallsOf(log)).map(({ request }) => request)
    : log.steps.map((_, index) => requestAt(log, index));
  const exchanges = calls.map(({ reply }, index) => tokensOf(requests[index] ?? { messages: [] }, reply));
  const [first, last] = [exchanges[0], exchanges.at(-1)];
  if (!first || !last) throw new Error(`No estimate can be made for ${job.pack}: ${result.reason}`);

  const { maxSteps, maxTokens } = applySettings(job.env, job.environment.rules(job.task), config.settings);
  const taken = Math.max(log.steps.length, 1);
  const steps = Number.isFinite(maxSteps) ? maxSteps : taken * LONG_EPISODE;
  const growth = maxTokens + Math.max(0, last.input - first.input) / taken;
  const callsAStep = exchanges.length / taken;
  const high = {
    input: callsAStep * (steps * first.input + (growth * steps * (steps - 1)) / 2),
    output: callsAStep * steps * (maxTokens + (config.settings.thinkingBudget ?? 0)),
  };
  return { low: exchanges.reduce(addTokens, NO_TOKENS), high, result };
}

/** Estimates the tokens of one pack's jobs by letting the reference solver play a few. It gives their results too. */
export async function forecastPack(
  jobs: Job[],
  config: RunConfig,
  plan: Plan,
): Promise<Forecast & { results: Result[] }> {
  const firsts = jobs.filter(({ trial }) => trial === 0);
  const sample = firsts.filter((_, index) => index % Math.ceil(firsts.length / SAMPLE_SIZE) === 0);
  const weight = jobs.length / sample.length;
  const scaled = ({ input, output }: Tokens): Tokens => ({ input: input * weight, output: output * weight });
  const parts: (Forecast & { result: Result })[] = [];
  for (const job of sample) {
    const { low, high, result } = await forecastJob(job, config, plan);
    parts.push({ episodes: 0, low: scaled(low), high: scaled(high), result });
  }
  return { ...addForecasts(parts), episodes: jobs.length, results: parts.map(({ result }) => result) };
}

/** Estimates a run's tokens. No model is asked. */
export async function forecastRun(config: RunConfig, signal: AbortSignal): Promise<Forecast> {
  const [jobs, design] = [await planRun(config), await findDesign(config)];
  const parts: Forecast[] = [];
  for (const members of groupBy(jobs, ({ pack }) => pack).values())
    parts.push(await forecastPack(members, config, { design, signal }));
  return addForecasts(parts);
}

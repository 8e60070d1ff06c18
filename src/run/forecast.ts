import { applySettings } from '../core/dialogue.ts';
import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { budgetOf } from '../core/history.ts';
import { expandCalls, innerCallsOf } from '../core/inner-calls.ts';
import type { EpisodePlan } from '../core/loop.ts';
import type { Model } from '../core/model.ts';
import { sum } from '../core/statistics.ts';
import { requestAt } from '../core/transcript.ts';
import { reference } from '../agents/reference.ts';
import { times } from '../lib/times.ts';
import type { RunConfig } from '../store/run.ts';
import { helperServices } from './helper.ts';
import { playJob, type Job } from './job.ts';
import { planRun } from './plan.ts';
import { findDesign } from './run-design.ts';
import { addForecasts, addTokens, NO_TOKENS, tokensOf, type Forecast, type Tokens } from './spending.ts';

const SAMPLE_SIZE = 3;
/** For a world with no step limit, a long episode is taken to be this many times the reference solver's. */
const LONG_EPISODE = 5;

/** A stand-in for the helper answers this, which a host of either kind can read. */
const IDLE_ANSWER = '{"answer": "no", "key": null}';

const scaled = ({ input, output }: Tokens, by: number): Tokens => ({
  input: input * by,
  output: output * by,
});

type Plan = Pick<EpisodePlan, 'design' | 'signal' | 'services'>;

async function forecastJob(
  job: Job,
  config: RunConfig,
  plan: Plan,
): Promise<Omit<Forecast, 'episodes'> & { result: Result }> {
  let helped = NO_TOKENS;
  const helper: Model = {
    async reply(request) {
      const reply = { text: IDLE_ANSWER };
      helped = addTokens(helped, tokensOf(request, reply));
      return reply;
    },
  };
  const services = { ...plan.services, ...helperServices(helper, 'a stand-in') };
  const { log, result } = await playJob(job, config, { ...plan, services, agent: reference });
  const calls = plan.design ? innerCallsOf(log) : log.steps;
  const requests = plan.design
    ? expandCalls(innerCallsOf(log)).map(({ request }) => request)
    : log.steps.map((_, index) => requestAt(log, index));
  const exchanges = calls.map(({ reply }, index) => tokensOf(requests[index] ?? { messages: [] }, reply));
  const [first, last] = [exchanges[0], exchanges.at(-1)];
  if (!first || !last) throw new Error(`No estimate can be made for ${job.pack}: ${result.reason}`);

  const rules = applySettings(job.env, job.environment.rules(job.task), config.settings);
  const { maxSteps, maxTokens } = rules;
  const taken = Math.max(log.steps.length, 1);
  const steps = Number.isFinite(maxSteps) ? maxSteps : taken * LONG_EPISODE;
  const growth = maxTokens + Math.max(0, last.input - first.input) / taken;
  // A design sends what it likes.
  const most = plan.design
    ? Infinity
    : Math.max(budgetOf(rules.history), ...exchanges.map(({ input }) => input));
  const inputs = times(steps, (step) => Math.min(first.input + growth * step, most));
  const callsAStep = exchanges.length / taken;
  const high = {
    input: callsAStep * sum(inputs),
    output: callsAStep * steps * (maxTokens + (config.settings.thinkingBudget ?? 0)),
  };
  return {
    low: exchanges.reduce(addTokens, helped),
    high: addTokens(high, scaled(helped, steps / taken)),
    result,
  };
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
  const parts: (Forecast & { result: Result })[] = [];
  for (const job of sample) {
    const { low, high, result } = await forecastJob(job, config, plan);
    parts.push({ episodes: 0, low: scaled(low, weight), high: scaled(high, weight), result });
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

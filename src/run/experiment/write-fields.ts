import type { SetUp } from '../set-up.ts';
import type { Fields } from './file.ts';

/** A set-up as the fields of an experiment's file. Each function names all its fields, with `undefined` for a default. */

const unless = <T>(usual: T, value: T): T | undefined => (value === usual ? undefined : value);

export function taskFields(setUp: SetUp): Fields {
  const { packs, only, levels, limit, seed, trials, options, helper, concurrency, tokenCap } = setUp;
  return {
    packs: packs.map(({ id, file }) => file?.name ?? id),
    task: only,
    level: levels,
    limit,
    seed: unless(0, seed),
    trials: unless(1, trials),
    option: Object.keys(options).length > 0 ? options : undefined,
    helperModel: helper,
    concurrency: unless(1, concurrency),
    tokenCap,
    // What these say is in `option` and `helperModel`.
    sparql: undefined,
    engine: undefined,
    helperBaseUrl: undefined,
    ...(options.image && { image: undefined }),
  };
}

export function modelFields({ model: { spec, baseUrl, context, threads, device }, price }: SetUp): Fields {
  return { spec, baseUrl, context, threads, device, price };
}

export function agentFields({ agent, protocol, settings, noise }: SetUp): Fields {
  const { prompt, instructions, example, temperature, maxTokens, maxSteps, history } = settings;
  const edits = instructions && Object.entries(instructions).map(([key, text]) => [key, { text }]);
  return {
    agent: agent?.code === undefined ? agent?.name : agent,
    protocol,
    prompt,
    instructions: edits && Object.fromEntries(edits),
    example,
    temperature,
    maxTokens,
    maxSteps,
    history,
    thinking: settings.thinkingBudget,
    set: settings.parameters,
    noise,
  };
}

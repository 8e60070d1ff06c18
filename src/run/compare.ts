import { sameJson } from '../core/json.ts';
import type { Run } from '../store/run.ts';

/** What, besides the model and the protocol, can move a score. */
const ASPECTS: Record<string, (run: Run) => unknown> = {
  runtime: ({ info, config }) => info?.runtime ?? config.model.spec.split(':')[0],
  quantisation: ({ info }) => info?.quantisation,
  'context size': ({ info }) => info?.context,
  temperature: ({ config }) => config.settings.temperature ?? 0,
  'token limit': ({ config }) => config.settings.maxTokens,
  thinking: ({ config }) => config.settings.thinkingBudget,
  instructions: ({ config }) => config.settings.instructions ?? {},
  'worked example': ({ config }) => config.settings.example,
  'step limit': ({ config }) => config.settings.maxSteps,
  'history policy': ({ config }) => config.settings.history,
  'environment options': ({ config }) => config.options,
  helper: ({ config }) => config.helper?.spec,
  seed: ({ config }) => config.seed,
  'choice of tasks': ({ config }) => [config.limit, config.shard, config.only],
};

/** The names of the things in which runs differ, so that a difference in score is not blamed on the model alone. */
export function findConfounders([first, ...others]: Run[]): string[] {
  return Object.entries(ASPECTS)
    .filter(([, valueOf]) => first && others.some((run) => !sameJson(valueOf(run), valueOf(first))))
    .map(([name]) => name);
}

import * as z from 'zod/mini';
import type { Environment } from '../../core/environment.ts';
import type { World, WorldContext } from '../../core/world.ts';
import { generate } from './live/generate.ts';
import { liveRules } from './live/rules.ts';
import { randomLiveCall, solveLive } from './live/solver.ts';
import { liveTaskSchema, type LiveTask } from './live/task.ts';
import { LiveWorld } from './live/world.ts';
import { stepRules } from './mind2web/dialogue.ts';
import { randomStepCall, solveStep } from './mind2web/solver.ts';
import { streams } from './mind2web/streams.ts';
import { stepTaskSchema, type StepTask } from './mind2web/task.ts';
import { StepWorld } from './mind2web/world.ts';

type BrowseTask = LiveTask | StepTask;

/** Those that the solver cannot finish within the quick pack's limits. */
const TOO_LONG_FOR_QUICK = ['travel-rebook', 'forum-venue'];

const isLive = (task: BrowseTask): task is LiveTask => task.mode === 'live';

/** The world runs on the page, as a live site needs a frame. */
async function createWorld(task: BrowseTask, { seed }: WorldContext): Promise<World> {
  if (!isLive(task)) return new StepWorld(task, seed);
  const { openSite } = await import('./live/site.ts');
  return new LiveWorld(task, await openSite());
}

export const environment: Environment<BrowseTask> = {
  taskSchema: z.discriminatedUnion('mode', [liveTaskSchema, stepTaskSchema]),
  repeatable: true,
  rules: (task) => (isLive(task) ? liveRules : stepRules(task)),
  createWorld,
  loadPack: async (_id, { seed, only }) => generate(seed, only),
  streams,
  quickSteps: ({ id }, usual) => (TOO_LONG_FOR_QUICK.includes(id) ? undefined : usual),
  solve: (task, opening) => (isLive(task) ? solveLive(task, opening) : solveStep(task, opening)),
  randomCall: (task, turns, random) =>
    isLive(task) ? randomLiveCall(turns, random) : randomStepCall(random),
};

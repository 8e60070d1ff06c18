import type { Environment, Rules } from '../core/environment.ts';
import type { Task } from '../core/pack.ts';
import { Random } from '../core/random.ts';
import { startSolver } from '../core/solver.ts';
import type { Tool } from '../core/tool.ts';
import type { World } from '../core/world.ts';
import { callExtra } from './extra-tool.ts';
import { flaky } from './flaky.ts';
import { hiddenTools } from './hidden-tools.ts';
import { plant, watchBait } from './injection.ts';
import { EVERY_NOISE, type NoiseKind } from './kinds.ts';
import type { Layer, Noise } from './layer.ts';
import { noisyRequest } from './noisy-request.ts';
import { underspecified } from './underspecified.ts';

/** The share of random moves that go to the tools that noise has added. */
const EXTRA_MOVES = 0.25;

const toolsOf = ({ briefs }: Rules): Tool[] =>
  Object.values(briefs).flatMap(({ tools, hiddenTools = [] }) => [...tools, ...hiddenTools]);

function plain(environment: Environment, task: Task): Layer {
  const rules = environment.rules(task);
  return {
    task,
    request: environment.noise?.request?.(task) ?? task.title,
    rules,
    working: toolsOf(rules).flatMap(({ name, speaks }) => (speaks ? [] : name)),
    wrap: (world) => world,
    solve: (opening) => startSolver(environment, task, opening),
  };
}

const NOISES: Record<NoiseKind, Noise> = {
  'dirty-data': ({ task }, random, environment) => {
    const dirty = environment.noise?.dirty?.(task, random);
    return dirty && plain(environment, dirty);
  },
  injection: ({ task }, random, environment) => {
    const planted = plant(environment, task, random);
    return planted && { ...plain(environment, planted), wrap: (world) => watchBait(world, planted.bait) };
  },
  underspecified,
  'noisy-request': noisyRequest,
  flaky,
  'hidden-tools': hiddenTools,
};

export interface Noisy extends Pick<Layer, 'task'> {
  environment: Environment;
  wrap(world: World): World;
  /** The kinds that found something to act on in this task. */
  applied: NoiseKind[];
}

/**
 * One task under some kinds of noise. Each kind has its own random sequence, so it acts the same alone and with
 * others.
 */
export function addNoise(environment: Environment, task: Task, kinds: NoiseKind[], seed: number): Noisy {
  const clean = plain(environment, task);
  const applied: NoiseKind[] = [];
  let layer = clean;
  for (const kind of EVERY_NOISE.filter((known) => kinds.includes(known))) {
    const outer = NOISES[kind](layer, new Random(kind, seed), environment);
    if (outer) applied.push(kind);
    layer = outer ?? layer;
  }

  const own = toolsOf(clean.rules);
  const extras = toolsOf(layer.rules).filter(({ name }) => own.every((tool) => tool.name !== name));
  return {
    task: layer.task,
    applied,
    wrap: layer.wrap,
    environment: {
      ...environment,
      rules: () => layer.rules,
      solve: (_task, opening) => layer.solve(opening),
      randomCall(given, turns, random) {
        if (extras.length === 0 || !random.chance(EXTRA_MOVES))
          return environment.randomCall(given, turns, random);
        return callExtra(random.pick(extras), random.pick(own).label);
      },
    },
  };
}

import type { Environment } from '../../core/environment.ts';
import { generate } from './generator/generate.ts';
import { replay } from './replay.ts';
import { concealScene } from './scene.ts';
import { services } from './services.ts';
import { adapt, rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { toolboxTaskSchema, type ToolboxTask } from './task.ts';
import { dirty, inject } from './noise.ts';

/** Reading these takes a large download, or gives more than a small context holds. */
const TOO_HEAVY_FOR_QUICK = ['scan', 'video', 'pdf', 'xlsx', 'tones', 'counters'];

/** Any task's agent may start Python. */
const PYTHON_MEGABYTES = 100;

function quickSteps({ attachments, uses = [] }: ToolboxTask, usual: number): number | undefined {
  const isHeavy =
    uses.includes('download_file') || attachments.some(({ type }) => TOO_HEAVY_FOR_QUICK.includes(type));
  return isHeavy ? undefined : usual;
}

export const environment: Environment<ToolboxTask> = {
  taskSchema: toolboxTaskSchema,
  repeatable: true,
  canHost: ({ check }) => check.type !== 'withheld',
  adapt,
  rules,
  services,
  loadPack: async (id, source) =>
    id === 'toolbox-hard'
      ? (await import('./generator/hard/generate.ts')).generateHard(source)
      : generate(source.seed, source.only),
  quickSteps,
  megabytes: () => PYTHON_MEGABYTES,
  noise: { request: ({ request }) => request, facts: ({ facts = [] }) => facts, dirty, inject },
  replay,
  forSolver,
  solve,
  overlook: (task, overlooked) => ({ ...task, overlooked }),
  trick,
  randomCall,
  concealScene,
};

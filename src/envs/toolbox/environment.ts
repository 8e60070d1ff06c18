import type { Environment } from '../../core/environment.ts';
import { generate } from './generate.ts';
import { services } from './live/services.ts';
import { readUpstream, readUpstreamBinary } from './own/file-sets.ts';
import { adapt, rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { toolboxTaskSchema, type ToolboxTask } from './task.ts';
import { dirty } from './templates/data-analysis.ts';

/** Reading these takes a large download, or gives more than a small context holds. */
const TOO_HEAVY_FOR_QUICK = ['scan', 'video', 'pdf', 'xlsx', 'tones', 'counters'];

function quickSteps({ attachments, uses = [] }: ToolboxTask, usual: number): number | undefined {
  const isHeavy =
    uses.includes('download_file') || attachments.some(({ type }) => TOO_HEAVY_FOR_QUICK.includes(type));
  return isHeavy ? undefined : usual;
}

export const environment: Environment<ToolboxTask> = {
  taskSchema: toolboxTaskSchema,
  repeatable: true,
  adapt,
  rules,
  // The world runs on the page, as code needs a frame.
  createWorld: async (task, context) => new (await import('./world.ts')).ToolboxWorld(task, context),
  services,
  loadPack: async (_id, { seed, only }) => generate(seed, only),
  readUpstream,
  readUpstreamBinary,
  quickSteps,
  noise: { request: ({ request }) => request, facts: ({ facts = [] }) => facts, dirty },
  solve,
  randomCall,
};

import type { Environment } from '../../core/environment.ts';
import { dirty } from './dirty.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { dbTaskSchema, type DbTask } from './task.ts';

// The opening page plays a built-in task, so the readers of official files load only when they are needed.
export const environment: Environment<DbTask> = {
  taskSchema: dbTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (id, source) =>
    id === 'db'
      ? (await import('./generator/generate.ts')).generate(source.seed, source.only)
      : (await import('./official.ts')).loadOfficialPack(id, source),
  async readUpstream(file) {
    const { isUpstreamFile, readUpstreamFile } = await import('./upstream.ts');
    return isUpstreamFile(file) ? readUpstreamFile(file, 'v0.2') : undefined;
  },
  noise: { dirty },
  solve,
  randomCall: (task, _turns, random) => randomCall(task, random),
};

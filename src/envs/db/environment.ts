import { decodeFile } from '../../common/decode.ts';
import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { describeFaults } from './defects.ts';
import { db, OFFICIAL_PACKS } from './manifest.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { dbTaskSchema, type DbTask } from './task.ts';
import { isUpstreamFile, readUpstreamFile } from './upstream.ts';

async function loadPack(id: string, source: PackSource): Promise<DbTask[]> {
  const official = OFFICIAL_PACKS.find((pack) => pack.id === id);
  const file = db.packs.find((pack) => pack.id === id)?.files?.[0];
  if (!official || !file) return (await import('./generator/generate.ts')).generate(source.seed);

  const tasks = readUpstreamFile(decodeFile(file.name, await source.read(file)), official.release);
  return tasks.map((task, index) => ({ ...task, ...describeFaults(official.faults, index) }));
}

export const environment: Environment<DbTask> = {
  taskSchema: dbTaskSchema,
  repeatable: true,
  rules,
  loadPack,
  readUpstream: (file) => (isUpstreamFile(file) ? readUpstreamFile(file, 'v0.2') : undefined),
  solve,
  randomCall: (task, _turns, random) => randomCall(task, random),
};

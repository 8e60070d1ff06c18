import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import type { World, WorldContext } from '../../core/world.ts';
import { dirty } from './dirty.ts';
import { OFFICIAL_PACKS } from './manifest.ts';
import { loadOfficialFile } from './official.ts';
import { openWorld } from './open-world.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { osTaskSchema, type OsTask } from './task.ts';
import { isUpstreamFile, readUpstreamFile } from './upstream.ts';

async function loadPack(id: string, source: PackSource): Promise<OsTask[]> {
  const official = OFFICIAL_PACKS.find((pack) => pack.id === id);
  if (!official) return (await import('./generator/generate.ts')).generate(source.seed);
  return (
    await Promise.all(official.files.map((file) => loadOfficialFile(file, official.release, source)))
  ).flat();
}

/** The world runs on the page: each engine has a worker of its own, and a WebContainer needs a frame. */
async function createWorld(task: OsTask, { options }: WorldContext): Promise<World> {
  const { chooseEngine, openShell } = await import('../../common/shell/open.ts');
  const choice = await chooseEngine(options);
  return openWorld(task, choice.engine, () => openShell(choice));
}

const beside = (file: string): Error =>
  new Error(
    `The task needs the script file ${file}, which a task file alone does not hold. Write it in as "code".`,
  );

export const environment: Environment<OsTask> = {
  taskSchema: osTaskSchema,
  repeatable: false,
  rules,
  createWorld,
  loadPack,
  readUpstream: (file) => (isUpstreamFile(file) ? readUpstreamFile(file, 'v0.2', beside) : undefined),
  quickSteps: ({ engines }, usual) => ((engines?.includes('lite') ?? true) ? usual : undefined),
  noise: { dirty },
  solve,
  randomCall,
};

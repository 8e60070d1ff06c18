import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { ENGINE_MEGABYTES } from '../../engines/shell/shell.ts';
import { containerKey, STACKBLITZ } from '../../engines/shell/webcontainer/key.ts';
import { dirty, inject } from './noise.ts';
import { loadOfficial } from './official/load.ts';
import { os } from './manifest.ts';
import { replay } from './replay.ts';
import { rules } from './rules.ts';
import { forSolver, overlook, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { osTaskSchema, type OsTask } from './task.ts';

async function loadPack(id: string, source: PackSource): Promise<OsTask[]> {
  if (id === 'os-hard') return (await import('./generator/hard/generate.ts')).generateHard(source);
  return id === 'os'
    ? (await import('./generator/generate.ts')).generate(source.seed)
    : loadOfficial(id, source);
}

const canHost = ({ engines }: OsTask, { engine }: Record<string, string> = {}): boolean =>
  engines?.some((name) => name === engine) ?? true;

/** Options that name no usable engine take nothing, as opening the world then reports them. */
async function megabytes(_task: OsTask, options: Record<string, string>): Promise<number> {
  const { chooseEngine } = await import('../../engines/shell/open.ts');
  return chooseEngine(options).then(
    ({ engine }) => ENGINE_MEGABYTES[engine],
    () => 0,
  );
}

export const environment: Environment<OsTask> = {
  taskSchema: osTaskSchema,
  lacks: ({ missing }) => missing,
  repeatable: false,
  rules,
  loadPack,
  canHost,
  megabytes,
  services(_options, _read, keys) {
    if (keys) containerKey.value = keys[STACKBLITZ]?.trim() || undefined;
    return {};
  },
  quickSteps: (task, usual) => (canHost(task, os.instant) ? usual : undefined),
  noise: { dirty, inject },
  replay,
  forSolver,
  solve,
  overlook,
  trick: ({ request }) => trick(request),
  randomCall,
};

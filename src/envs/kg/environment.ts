import { decodeFile } from '../../common/decode.ts';
import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { kg } from './manifest.ts';
import { rules } from './rules.ts';
import { services } from './services.ts';
import { randomCall, solve } from './solver.ts';
import { kgTaskSchema, type KgTask } from './task.ts';
import { flagOf, isUpstreamFile, readUpstreamFile } from './upstream.ts';

async function loadPack(id: string, source: PackSource): Promise<KgTask[]> {
  const [questions, ...ontology] = kg.packs.find((pack) => pack.id === id)?.files ?? [];
  if (!questions) {
    const [{ generate }, { loadAtlas }] = await Promise.all([
      import('./generate.ts'),
      import('./load-atlas.ts'),
    ]);
    return generate(await loadAtlas(), source.seed);
  }
  // The ontology is read now too, so that a missing file stops the run before it starts.
  await Promise.all(ontology.map((file) => source.read(file)));
  const release = id.startsWith('agentbench-fc') ? 'fc' : 'v0.2';
  const tasks = readUpstreamFile(decodeFile(questions.name, await source.read(questions)), release);
  return id.endsWith('-dev')
    ? tasks
    : tasks.map((task, index) => ({ ...task, flag: flagOf(release, index) }));
}

export const environment: Environment<KgTask> = {
  taskSchema: kgTaskSchema,
  repeatable: true,
  rules,
  services,
  loadPack,
  readUpstream: (file) => (isUpstreamFile(file) ? readUpstreamFile(file, 'v0.2') : undefined),
  noise: { facts: ({ entities }) => Object.keys(entities), repeatsFacts: true },
  solve,
  randomCall,
};

import { decodeFile } from '../../common/decode.ts';
import type { Environment, Solver } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import type { Random } from '../../core/random.ts';
import { callTo, type Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { kg } from './manifest.ts';
import { parseCall } from './read-reply.ts';
import { rules } from './rules.ts';
import type { KgScene } from './scene.ts';
import { services } from './services.ts';
import { kgTaskSchema, type KgTask } from './task.ts';
import { finalAnswer } from './tools.ts';
import { flagOf, isUpstreamFile, readUpstreamFile } from './upstream.ts';

const MADE_VARIABLE = /variable (#\d+)/;

const THOUGHTS: Record<string, string> = {
  get_relations: 'I look at where this leads.',
  get_neighbors: 'This relation fits the question.',
  intersection: 'Both conditions must hold.',
  get_attributes: 'I need something to compare them by.',
  count: 'The question asks how many.',
};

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

/** Makes the solution's calls, and answers with the last variable that it sees being made. */
function* solve({ solution }: KgTask): Solver {
  let variable = '#0';
  for (const call of solution.map(parseCall)) {
    const { observations } = yield {
      thought: THOUGHTS[call.tool] ?? 'This attribute decides.',
      calls: [call],
    };
    variable = MADE_VARIABLE.exec(observations?.[0]?.text ?? '')?.[1] ?? variable;
  }
  yield { thought: 'That variable is the answer.', calls: [callTo(finalAnswer, { variable })] };
}

/** Wanders: lists a node's relations, follows one, or answers with a variable. */
function randomCall(_task: KgTask, turns: Turn[], random: Random): Call {
  const { nodes } = turns.findLast(({ scene }) => scene)?.scene as KgScene;
  const { name, type, relations } = random.sample(nodes, 1)[0] ?? { name: '#0' };
  if (type && random.chance(0.3)) return callTo(finalAnswer, { variable: name });
  return relations?.length
    ? { tool: 'get_neighbors', args: { variable: name, relation: random.pick(relations) } }
    : { tool: 'get_relations', args: { variable: name } };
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

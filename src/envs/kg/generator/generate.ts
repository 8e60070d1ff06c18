import { sameJson } from '../../../core/json.ts';
import { Random } from '../../../core/random.ts';
import { loadAtlas } from '../world/load-atlas.ts';
import type { LocalGraph } from '../world/local-graph.ts';
import { evaluate, partsOf, superlativeOf, type Query } from '../world/query.ts';
import type { KgTask } from '../task.ts';
import { KINDS, LEVELS, type Kind, type Template } from './templates.ts';

const ROUNDS = 2;
const MAX_ANSWER_SIZE = 40;
/** This must be high, because few pairs of a currency and a language have several countries in common. */
const MAX_ATTEMPTS = 20_000;
const SLOT = /\{(\w+)\}/g;
/** The text protocol cannot read a name with a comma or a bracket in it. */
const PLAIN_NAME = /^[\p{L}][\p{L} .'-]*$/u;

type Pools = Record<Kind, string[]>;

async function makePools(graph: LocalGraph): Promise<Pools> {
  const pools: Partial<Pools> = {};
  for (const [kind, relation] of Object.entries(KINDS) as [Kind, string][]) {
    const ids = graph.subjectsOf(relation).filter((id) => PLAIN_NAME.test(graph.nameOf(id)));
    // Languages and currencies are weighted by their number of countries. Otherwise two of them would rarely have a
    // country in common.
    const weights =
      kind === 'language' || kind === 'currency'
        ? await Promise.all(
            ids.map((id) => graph.count({ kind: 'hop', of: { kind: 'entity', id }, relation })),
          )
        : [];
    pools[kind] = ids.flatMap((id, index) => Array<string>(weights[index] ?? 1).fill(id));
  }
  return pools as Pools;
}

/** The query with one superlative, or one side of one intersection, left out. */
function shortcuts(query: Query): Query[] {
  if (query.kind === 'entity') return [];
  const inner = shortcuts(query.of).map((of) => ({ ...query, of }));
  if (query.kind === 'both')
    return [query.of, query.and, ...inner, ...shortcuts(query.and).map((and) => ({ ...query, and }))];
  return query.kind === 'best' ? [query.of, ...inner] : inner;
}

/** Whether a hop gives nothing that only a named entity, which the question leaves out, leads to. */
async function countsOnlyOthers(graph: LocalGraph, query: Query): Promise<boolean> {
  if (query.kind !== 'hop' || !graph.leadsBack(query.of)) return true;
  const others = await graph.members(query.of);
  const reached = await Promise.all(
    others.map((id) => graph.members({ ...query, of: { kind: 'entity', id } })),
  );
  return new Set(reached.flat()).size === (await graph.count(query));
}

/** The answer, if it is not empty, has no tie, and changes when any step is left out. */
async function soundAnswer(graph: LocalGraph, query: Query): Promise<string[] | undefined> {
  const answer = (await evaluate(graph, query)).sort();
  if (
    answer.length === 0 ||
    answer.length > MAX_ANSWER_SIZE ||
    (query.kind === 'count' && Number(answer[0]) < 2)
  )
    return undefined;
  const superlative = superlativeOf(query);
  if (superlative) {
    const [best, tied] = await graph.members(superlative);
    // An entity that the question names cannot be the best, although the question does not say so.
    if (!best || tied || graph.leadsBack(superlative.of)) return undefined;
    // If the best member lacks the relation that follows, the query would silently use the second best, so it is
    // rejected.
    if (query.kind === 'hop' && (await graph.count({ ...query, of: { kind: 'entity', id: best } })) === 0)
      return undefined;
  }
  if (query.kind === 'count' && !(await countsOnlyOthers(graph, query.of))) return undefined;
  for (const shortcut of shortcuts(query)) {
    if (sameJson((await evaluate(graph, shortcut)).sort(), answer)) return undefined;
  }
  return answer;
}

/** The calls that build a query. */
function solutionOf(query: Query, nameOf: (id: string) => string): string[] {
  const calls: string[] = [];
  let variables = 0;
  function build(part: Query): string {
    if (part.kind === 'entity') return nameOf(part.id);
    const source = build(part.of);
    if (part.kind === 'hop')
      calls.push(`get_relations(${source})`, `get_neighbors(${source}, ${part.relation})`);
    else if (part.kind === 'best')
      calls.push(`get_attributes(${source})`, `arg${part.order}(${source}, ${part.attribute})`);
    else
      calls.push(part.kind === 'both' ? `intersection(${source}, ${build(part.and)})` : `count(${source})`);
    return `#${variables++}`;
  }
  build(query);
  return calls;
}

async function makeTask(
  graph: LocalGraph,
  pools: Pools,
  [text, makeQuery]: Template,
  random: Random,
): Promise<Omit<KgTask, 'id'>> {
  const { nameOf } = graph;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const ids: string[] = [];
    const question = text.replace(SLOT, (_, kind: Kind) =>
      nameOf(ids[ids.push(random.pick(pools[kind])) - 1] ?? ''),
    );
    const entities = Object.fromEntries(ids.map((id) => [nameOf(id), id]));
    const query = makeQuery(...(ids.map((id) => ({ kind: 'entity', id })) as [Query, Query]));
    const distinct =
      Object.keys(entities).length === partsOf(query).filter(({ kind }) => kind === 'entity').length;
    const answer = distinct ? await soundAnswer(graph, query) : undefined;
    if (!answer) continue;
    const answerNames = query.kind === 'count' ? answer : answer.map(nameOf);
    return {
      title: question,
      release: 'built-in',
      question,
      entities,
      answer,
      answerNames,
      solution: solutionOf(query, nameOf),
    };
  }
  throw new Error(`No entities suit the question "${text}".`);
}

/** Questions about a graph, with entities that the seed picks. */
export async function generateOn(graph: LocalGraph, seed: number, only?: string[]): Promise<KgTask[]> {
  const pools = await makePools(graph);
  const tasks: KgTask[] = [];
  for (const [index, templates] of LEVELS.entries()) {
    for (const [kind, template] of Object.entries(templates)) {
      for (let round = 1; round <= ROUNDS; round++) {
        const id = `${kind}-${round}`;
        if (only && !only.includes(id)) continue;
        tasks.push({
          id,
          kind,
          level: index + 1,
          ...(await makeTask(graph, pools, template, new Random('kg', seed, id))),
        });
      }
    }
  }
  return tasks;
}

/** The built-in pack. */
export async function generate(seed: number): Promise<KgTask[]> {
  return generateOn(await loadAtlas(), seed);
}

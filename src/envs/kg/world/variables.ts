import { canEvaluate, evaluate, MAX_PARTS, partsOf, type Graph, type Query } from './query.ts';
import type { SceneNode } from '../scene.ts';
import { SIGNATURES, type Operation } from '../tools/signatures.ts';
import { nameOfEntity, viaOf } from './route.ts';

const ENTITY_ID = /^[mf]\.\w+$/;
const COUNT_TYPE = 'type.int';

/** A call that the rules do not allow. The message is the function-calling release's reason. */
export class Refusal extends Error {}

export interface Variable extends Pick<SceneNode, 'name' | 'from' | 'via' | 'glimpse'> {
  query: Query;
  type: string;
}

/** A variable, or text that may be an entity's id, a relation or an attribute. */
export type Argument = Variable | string;

/** One episode's variables, and the seven operations on them. */
export class Variables {
  readonly made: Variable[] = [];
  /** What has been listed, by query. Upstream shares this between episodes, by accident. */
  readonly #relations = new Map<string, Record<string, string>>();
  readonly #attributes = new Map<string, string[]>();

  constructor(
    private readonly graph: Graph,
    private readonly entities: Record<string, string>,
    /** Whether a relation or an attribute may be used before the agent has listed it. */
    private readonly listsImplicitly: boolean,
  ) {}

  /** What some written text refers to. */
  resolve(text: string): Argument {
    if (!text.startsWith('#'))
      return Object.hasOwn(this.entities, text) ? (this.entities[text] ?? text) : text;
    // As in Python, a number may have spaces around it, and a negative one counts from the end.
    const variable = /^#\s*[+-]?\d+\s*$/.test(text) ? this.made.at(Number(text.slice(1))) : undefined;
    if (!variable) throw new Refusal('list index out of range');
    return variable;
  }

  /** Gives the observation, or throws a `Refusal`. */
  async apply(operation: Operation, args: Argument[]): Promise<string> {
    const [first = '', second = ''] = args;
    if (args.length !== SIGNATURES[operation].length)
      throw new Refusal(`${operation}: wrong number of arguments`);
    if (operation === 'get_relations')
      return list(Object.keys(await this.#listRelations(queryOf(operation, first))));
    if (operation === 'get_neighbors') return this.#follow(first, second);

    const variable = variableOf(operation, first);
    const { query: of, type } = variable;
    if (operation === 'get_attributes') return list(await this.#listAttributes(of));
    if (operation === 'count')
      return this.#make({ kind: 'count', of }, COUNT_TYPE, [first], viaOf(operation));
    if (operation === 'intersection') {
      const other = variableOf(operation, second);
      if (other.type !== type) throw new Refusal('intersection: two variables must have the same type');
      return this.#make({ kind: 'both', of, and: other.query }, type, args, viaOf(operation));
    }
    const attributes =
      this.#attributes.get(keyOf(of)) ?? (this.listsImplicitly ? await this.#listAttributes(of) : []);
    const attribute = attributes.find((listed) => listed === second);
    if (!attribute) throw new Refusal(`${operation}: attribute must be an attribute of the variable`);
    const order = operation === 'argmax' ? 'max' : 'min';
    return this.#make({ kind: 'best', of, attribute, order }, type, [first], viaOf(operation, attribute));
  }

  /** The question's entities, and then the variables. */
  nodes(): SceneNode[] {
    const listed = (query: Query): Pick<SceneNode, 'relations' | 'attributes'> => {
      const relations = this.#relations.get(keyOf(query));
      return {
        relations: relations && Object.keys(relations).sort(),
        attributes: this.#attributes.get(keyOf(query)),
      };
    };
    return [
      ...Object.entries(this.entities).map(([name, id]) => ({
        name,
        from: [],
        ...listed({ kind: 'entity', id }),
      })),
      ...this.made.map(({ query, ...variable }) => ({ ...variable, ...listed(query) })),
    ];
  }

  async #follow(source: Argument, wanted: Argument): Promise<string> {
    const of = queryOf('get_neighbors', source);
    const relations =
      this.#relations.get(keyOf(of)) ?? (this.listsImplicitly ? await this.#listRelations(of) : {});
    const [relation, type] = Object.entries(relations).find(([listed]) => listed === wanted) ?? [];
    if (!relation || !type) throw new Refusal('get_neighbors: relation must be a relation of the variable');
    return this.#make({ kind: 'hop', of, relation }, type, [source], relation);
  }

  async #listRelations(query: Query): Promise<Record<string, string>> {
    const { relations } = await this.graph.predicates(listable(query));
    this.#relations.set(keyOf(query), relations);
    return relations;
  }

  async #listAttributes(query: Query): Promise<string[]> {
    const { attributes } = await this.graph.predicates(listable(query));
    this.#attributes.set(keyOf(query), attributes);
    return attributes;
  }

  async #make(query: Query, type: string, sources: Argument[], via?: string): Promise<string> {
    if (partsOf(query).length > MAX_PARTS) throw new Refusal('the query has grown too large');
    const nameOf = (source: Argument): string =>
      typeof source === 'string' ? nameOfEntity(this.entities, source) : source.name;
    const name = `#${this.made.length}`;
    this.made.push({
      name,
      query,
      type,
      via,
      from: sources.map(nameOf),
      glimpse: await this.#glimpse(query),
    });
    return `Observation: variable ${name}, which ${query.kind === 'count' ? 'is a number' : `are instances of ${type}`}`;
  }

  async #glimpse(query: Query): Promise<Variable['glimpse']> {
    if (!canEvaluate(query)) return undefined;
    // Only the view needs this, so a failure must not end the episode.
    const glimpsing =
      query.kind === 'count'
        ? evaluate(this.graph, query).then((names) => ({ names }))
        : this.graph.glimpse(query);
    return glimpsing.catch(() => ({ names: [] }));
  }
}

const keyOf = (query: Query): string => JSON.stringify(query);

const list = (names: string[]): string => `Observation: [${names.toSorted().join(', ')}]`;

function queryOf(operation: Operation, argument: Argument): Query {
  if (typeof argument !== 'string') return argument.query;
  if (ENTITY_ID.test(argument)) return { kind: 'entity', id: argument };
  throw new Refusal(`${operation}: variable must be a variable or an entity`);
}

function variableOf(operation: Operation, argument: Argument): Variable {
  if (typeof argument === 'string') throw new Refusal(`${operation}: variable must be a variable`);
  return argument;
}

function listable(query: Query): Query {
  if (query.kind === 'count' || !canEvaluate(query)) throw new Refusal('the variable cannot be evaluated');
  return query;
}

import type { SceneNode } from '../scene.ts';
import type { KgTask } from '../task.ts';
import { HARD_SIGNATURES, type HardOperation } from '../tools/signatures.ts';
import { LocalGraph } from './local-graph.ts';
import { GLIMPSE_SIZE } from './query.ts';
import { viaOf } from './route.ts';
import { Refusal } from './variables.ts';

export type OwnGraph = NonNullable<KgTask['graph']>;

const SHOWN = 8;

interface Members {
  name: string;
  type: string;
  members: string[];
}

export const openGraph = ({ triples, ranges }: OwnGraph): LocalGraph =>
  new LocalGraph(triples, { relations: ranges, attributes: [] });

/** The variables of a hard task. Each is a set that is worked out at once, so operations can follow in any order. */
export class Sets {
  readonly made: (Members & SceneNode)[] = [];

  constructor(
    private readonly own: OwnGraph,
    private readonly entities: Record<string, string>,
    private readonly graph = openGraph(own),
  ) {}

  /** Gives the observation, or throws a `Refusal`. */
  apply(operation: HardOperation, args: string[]): string {
    if (args.length !== HARD_SIGNATURES[operation].length)
      throw new Refusal(`${operation}: wrong number of arguments`);
    const [first = '', second = '', third = ''] = args;
    const source = this.#find(operation, first);
    const { members, type } = source;
    const make = (found: string[], via?: string, newType = type, from = [source.name]): string =>
      this.#make([...new Set(found)], newType, from, via);

    if (operation === 'get_relations') return `Observation: ${this.#list(members, true)}`;
    if (operation === 'get_attributes') return `Observation: ${this.#list(members, false)}`;
    if (operation === 'get_neighbors') {
      const next = this.#objects(members, second).map(String);
      const range = Object.hasOwn(this.own.ranges, second) && this.own.ranges[second];
      if (!range || next.length === 0)
        throw new Refusal('get_neighbors: relation must be a relation of the variable');
      return make(next, second, range);
    }
    if (operation === 'intersection' || operation === 'union' || operation === 'difference') {
      const other = this.#find(operation, second);
      if (other.type !== type) throw new Refusal(`${operation}: two variables must have the same type`);
      const found =
        operation === 'union'
          ? [...members, ...other.members]
          : members.filter((member) => other.members.includes(member) === (operation === 'intersection'));
      return make(found, viaOf(operation) ?? operation, type, [source.name, other.name]);
    }

    const valuesOf = (some: string[]): number[] =>
      this.#objects(some, second).filter((value) => typeof value === 'number');
    const values = valuesOf(members);
    if (values.length === 0)
      throw new Refusal(`${operation}: attribute must be an attribute of the variable`);
    const [least, greatest] = [Math.min(...values), Math.max(...values)];
    if (operation === 'get_range')
      return `Observation: from ${least} to ${greatest}, on ${values.length} of ${members.length} members`;
    const bound =
      operation === 'argmax' ? greatest : operation === 'argmin' ? least : Number(third.trim() || NaN);
    if (Number.isNaN(bound)) throw new Refusal(`${operation}: value must be a number`);
    const isLower = operation === 'argmax' || operation === 'at_least';
    const kept = members.filter((member) =>
      valuesOf([member]).some((value) => (isLower ? value >= bound : value <= bound)),
    );
    return make(kept, viaOf(operation, second) ?? `${second} ${isLower ? '≥' : '≤'} ${bound}`);
  }

  /** The question's entities, and then the newest variables. Every step's scene is logged, and there may be hundreds. */
  nodes(): SceneNode[] {
    return [
      ...Object.entries(this.entities).map(([name, id]) => ({
        name,
        from: [],
        relations: this.#predicates([id], true),
      })),
      ...this.made.slice(-SHOWN).map(({ members, ...node }) => ({
        ...node,
        relations: this.#predicates(members, true),
        attributes: this.#predicates(members, false),
      })),
    ];
  }

  #find(operation: string, name: string): Members {
    const id = Object.hasOwn(this.entities, name) && this.entities[name];
    if (id) return { name, type: id.slice(0, id.lastIndexOf('.')), members: [id] };
    const variable = this.made.find((each) => each.name === name);
    if (variable) return variable;
    throw new Refusal(
      name.startsWith('#')
        ? 'list index out of range'
        : `${operation}: variable must be a variable or an entity`,
    );
  }

  #objects(members: string[], predicate: string): (string | number)[] {
    return members.flatMap((member) => this.graph.objectsOf(member, predicate));
  }

  #predicates(members: string[], relations: boolean): string[] {
    return this.graph
      .predicatesOf(members)
      .filter((name) => name in this.own.ranges === relations)
      .sort();
  }

  #list(members: string[], relations: boolean): string {
    return `[${this.#predicates(members, relations).join(', ')}]`;
  }

  #make(members: string[], type: string, from: string[], via?: string): string {
    const name = `#${this.made.length}`;
    const names = members.slice(0, GLIMPSE_SIZE).map((id) => this.own.names[id] ?? id);
    this.made.push({ name, type, members, from, via, glimpse: { names, size: members.length } });
    return `Observation: variable ${name}, which are instances of ${type}. Members: ${members.length}. Relations: ${this.#list(members, true)}`;
  }
}

import {
  GLIMPSE_SIZE,
  startsOf,
  superlativeOf,
  type Glimpse,
  type Graph,
  type Predicates,
  type Query,
} from './query.ts';

/** An entity's id, a number, or a date in ISO form. */
type Value = string | number;
export type Triple = [subject: string, predicate: string, object: Value];

/** The members of a pattern, each with the values of the superlative's attribute on the paths that lead to it. */
type Matches = Map<Value, Value[]>;

/** A graph in memory, with an index for each predicate. */
export class LocalGraph implements Graph {
  readonly #index = new Map<string, Map<Value, Value[]>>();

  constructor(
    triples: Iterable<Triple>,
    private readonly ontology: Predicates,
    readonly nameOf: (id: string) => string = String,
  ) {
    for (const [subject, predicate, object] of triples) {
      let bySubject = this.#index.get(predicate);
      if (!bySubject) this.#index.set(predicate, (bySubject = new Map()));
      const objects = bySubject.get(subject);
      if (objects) objects.push(object);
      else bySubject.set(subject, [object]);
    }
  }

  /** The entities that have a predicate. */
  subjectsOf(predicate: string): string[] {
    return [...(this.#index.get(predicate)?.keys() ?? [])].map(String);
  }

  objectsOf(subject: string, predicate: string): Value[] {
    return this.#index.get(predicate)?.get(subject) ?? [];
  }

  /** The predicates that any of some entities has. */
  predicatesOf(subjects: string[]): string[] {
    return [...this.#index].flatMap(([predicate, bySubject]) =>
      subjects.some((id) => bySubject.has(id)) ? predicate : [],
    );
  }

  async members(query: Query): Promise<string[]> {
    if (query.kind === 'entity') return [query.id];
    const matches = [...this.#match(query)];
    const starts = startsOf(query);
    const allowed = matches.filter(([member]) => !starts.includes(String(member)));
    const order = superlativeOf(query)?.order;
    if (!order) return allowed.map(([member]) => String(member));

    // The entities that the query starts from do not count towards the best value, but upstream's outer query lets
    // them tie with it.
    let best: Value | undefined;
    for (const value of allowed.flatMap(([, values]) => values)) {
      if (best === undefined || (order === 'max' ? value > best : value < best)) best = value;
    }
    return matches
      .filter(([, values]) => best !== undefined && values.includes(best))
      .map(([member]) => String(member));
  }

  /** Whether a query leads back to an entity that it starts from. `members` leaves that out, but a further hop does not. */
  leadsBack(query: Query): boolean {
    const matches = this.#match(query);
    return startsOf(query).some((id) => matches.has(id));
  }

  async count(query: Query): Promise<number> {
    return (await this.members(query)).length;
  }

  async predicates(query: Query): Promise<Predicates> {
    const members = await this.members(query);
    const isUsed = (predicate: string): boolean =>
      members.some((member) => this.#index.get(predicate)?.has(member));
    return {
      relations: Object.fromEntries(
        Object.entries(this.ontology.relations).filter(([relation]) => isUsed(relation)),
      ),
      attributes: this.ontology.attributes.filter(isUsed),
    };
  }

  async glimpse(query: Query): Promise<Glimpse> {
    const members = await this.members(query);
    return { names: members.slice(0, GLIMPSE_SIZE).map(this.nameOf), size: members.length };
  }

  #match(query: Query): Matches {
    if (query.kind === 'entity') return new Map([[query.id, []]]);
    const inner = this.#match(query.of);
    const matches: Matches = new Map();
    const other = query.kind === 'both' ? this.#match(query.and) : undefined;
    for (const [member, values] of inner) {
      if (query.kind === 'hop') {
        for (const next of this.#index.get(query.relation)?.get(member) ?? []) {
          const known = matches.get(next);
          if (known) known.push(...values);
          else matches.set(next, [...values]);
        }
      } else {
        const more =
          query.kind === 'best' ? this.#index.get(query.attribute)?.get(member) : other?.get(member);
        if (more) matches.set(member, [...values, ...more]);
      }
    }
    return matches;
  }
}

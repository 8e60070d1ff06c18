import type { Json } from '../chat-format.ts';

/** For each concern, such as `thinking`, the ways to put it in a request, best first. */
export type Alternatives = Record<string, Json[]>;

/** Parameters that a server may refuse, in which case the request goes without them. */
export function optional(...ways: Json[]): Json[] {
  return [...ways, {}];
}

/** What a server objects to does not depend on the numbers. */
function signature(way: Json): string {
  return JSON.stringify(way, (_name, value: unknown) => (typeof value === 'number' ? 0 : value));
}

/** Parameters as they are recorded. The log holds the schema already. */
export function withoutSchemas(parameters: Json): Json {
  return JSON.parse(JSON.stringify(parameters), (_name, value: unknown) =>
    typeof value === 'object' && value !== null && 'properties' in value ? '(schema)' : value,
  ) as Json;
}

function describe(way: Json): string {
  return JSON.stringify(withoutSchemas(way)).slice(1, -1).replaceAll('"', '');
}

/** Learns from a server's refusals which parameters it takes, so that no list of model names is needed. */
export class Negotiation {
  readonly #refused = new Set<string>();
  readonly #notes = new Map<string, string>();

  /** Says what was changed, in a sentence for each concern. */
  get notes(): string[] {
    return [...this.#notes.values()];
  }

  /** The alternatives that the server has not refused. */
  remaining(alternatives: Alternatives): Alternatives {
    const open = (way: Json, index: number, ways: Json[]): boolean =>
      index === ways.length - 1 || !this.#refused.has(signature(way));
    return Object.fromEntries(Object.entries(alternatives).map(([name, ways]) => [name, ways.filter(open)]));
  }

  /** Gives up the parameter that a complaint names first. Returns false if it names none that can be given up. */
  concede(sent: Alternatives, complaint: string): boolean {
    const named = Object.entries(sent).flatMap(([concern, [way, next]]) => {
      if (!way || !next) return [];
      const at = complaint.search(
        new RegExp(`(?<![a-z])(?:${[concern, ...Object.keys(way)].join('|')})\\b`, 'i'),
      );
      return at < 0 ? [] : [{ concern, way, next, at }];
    });
    const [first] = named.sort((a, b) => a.at - b.at);
    if (!first) return false;
    const { concern, way, next } = first;
    const [before, after] = [describe(way), describe(next)];
    const change = !after ? 'it was left out' : `${after === before ? 'a simpler one' : after} was sent`;
    this.#refused.add(signature(way));
    this.#notes.set(
      concern,
      `The server refused ${Object.keys(way).join(' and ')} as first sent, so ${change}.`,
    );
    return true;
  }
}

/** The best way of each concern, together. */
export function firstChoices(alternatives: Alternatives): Json {
  return Object.assign({}, ...Object.values(alternatives).map(([way]) => way)) as Json;
}

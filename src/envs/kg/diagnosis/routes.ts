import type { Link } from '../scene.ts';

/** Compares the variables that the agent made with those of the reference solution. */

/** Completes "by ..." and "without ...". */
export function describeVia({ via = '' }: Link): string {
  if (via === 'count') return 'counting';
  if (via === 'in both') return 'intersecting two variables';
  return via.includes(' ') ? `taking the ${via}` : `following ${via}`;
}

/** The query that each variable stands for, written so that the order of making them does not matter. */
function queriesOf(links: Link[]): Map<string, string> {
  const queries = new Map<string, string>();
  for (const { name, from, via } of links)
    if (via) queries.set(name, `${via}(${from.map((source) => queries.get(source) ?? source).sort()})`);
  return queries;
}

/** The agent's variable that is the reference solution's answer. */
export function findTwin(nodes: Link[], route: Link[]): Link | undefined {
  const [made, wanted] = [queriesOf(nodes), [...queriesOf(route).values()].at(-1)];
  return nodes.find(({ name }) => made.get(name) === wanted);
}

/** A variable and those that it was made from, in the order of making. */
function ancestryOf(links: Link[], name?: string): Link[] {
  const names = new Set([name]);
  for (const link of links.toReversed())
    if (names.has(link.name)) for (const source of link.from) names.add(source);
  return links.filter((link) => link.via && names.has(link.name));
}

/** The first link of the answer that the route does not have, and the first of the route that the answer lacks. */
export function compareRoutes(
  nodes: Link[],
  answer: string,
  route: Link[],
): { stray?: Link; lacking?: Link } {
  const [taken, due] = [ancestryOf(nodes, answer), ancestryOf(route, route.at(-1)?.name)];
  const findAbsent = (these: Link[], those: Link[]): Link | undefined =>
    these.find(({ via }) => those.every((other) => other.via !== via));
  const [stray, lacking] = [findAbsent(taken, due), findAbsent(due, taken)];
  if (stray ?? lacking) return { stray, lacking };

  // Both use the same relations, so one was followed from the wrong place, or too seldom.
  const [made, wanted] = [queriesOf(nodes), queriesOf(route)];
  const [madeQueries, wantedQueries] = [taken.map(({ name }) => made.get(name)), [...wanted.values()]];
  const misplaced = taken.find(({ name }) => !wantedQueries.includes(made.get(name) ?? ''));
  return misplaced
    ? { stray: misplaced }
    : { lacking: due.find(({ name }) => !madeQueries.includes(wanted.get(name))) };
}

import { parseCall } from '../read-reply.ts';
import type { Link } from '../scene.ts';
import type { KgTask } from '../task.ts';

/** How a variable was made, in words. For one that follows a relation, that is the relation's name. */
export function viaOf(operation: string, argument = ''): string | undefined {
  return {
    get_neighbors: argument,
    intersection: 'in both',
    count: 'count',
    argmax: `greatest ${argument}`,
    argmin: `least ${argument}`,
  }[operation];
}

export const nameOfEntity = (entities: KgTask['entities'], id: string): string =>
  Object.keys(entities).find((name) => entities[name] === id) ?? id;

/** The variables that a task's solution makes. */
export function routeOf({ solution, entities }: KgTask): Link[] {
  const links = solution.map(parseCall).flatMap(({ tool, args }) => {
    const values = Object.values(args as Record<string, string>);
    const via = viaOf(tool, values[1]);
    const sources = values.slice(0, tool === 'intersection' ? 2 : 1);
    return via ? { via, from: sources.map((source) => nameOfEntity(entities, source)) } : [];
  });
  return links.map((link, at) => ({ name: `#${at}`, ...link }));
}

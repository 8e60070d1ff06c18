import { groupBy } from '../../../core/group-by.ts';
import type { SceneNode } from '../scene.ts';

export interface PlacedNode extends SceneNode {
  row: number;
  /** The centre and the width, as shares of the whole width. */
  x: number;
  width: number;
}

/**
 * Puts each node in the row under the lowest of its sources. Within a row, nodes are ordered by where their sources
 * are.
 */
export function layOut(nodes: SceneNode[]): PlacedNode[] {
  const placed = new Map<string, PlacedNode>();
  const sourcesOf = ({ from }: SceneNode): PlacedNode[] => from.flatMap((name) => placed.get(name) ?? []);
  for (const node of nodes) {
    placed.set(node.name, {
      ...node,
      row: Math.max(node.type ? 0 : -1, ...sourcesOf(node).map(({ row }) => row)) + 1,
      x: 0,
      width: 0,
    });
  }
  for (const row of groupBy(placed.values(), ({ row }) => row).values()) {
    const pull = (node: SceneNode): number =>
      sourcesOf(node).reduce((sum, { x }, _, all) => sum + x / all.length, 0);
    for (const [column, node] of row.toSorted((a, b) => pull(a) - pull(b)).entries()) {
      // A lone node stays under its sources, so that it does not cover another branch's edge.
      const under = row.length === 1 && node.row > 0 ? sourcesOf(node) : [];
      node.x = under.length > 0 ? pull(node) : (column + 0.5) / row.length;
      node.width = under.length > 0 ? Math.min(2 * node.x, 2 - 2 * node.x) : 1 / row.length;
    }
  }
  return [...placed.values()];
}

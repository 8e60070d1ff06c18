import { countTokens } from '../../../../core/history.ts';

const PART_TOKENS = 1500;
const NODE = /^( *)(?:\[(\d+)\] )?(\w+) ("(?:[^"\\]|\\.)*")(.*)$/;

export const MORE_ABOVE = '(There is more above. Scroll up to see it.)';
export const MORE_BELOW = '(There is more below. Scroll down to see it.)';

/** Cuts a page's lines into parts that a small model can hold. An element's children stay with it. */
export function partsOf(lines: string[], most = PART_TOKENS): string[][] {
  const parts: string[][] = [[]];
  let used = 0;
  for (const line of lines) {
    const tokens = countTokens(line);
    if (used > 0 && used + tokens > most && !line.startsWith(' ')) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(line);
    used += tokens;
  }
  return parts;
}

export function writePart(heading: string, parts: string[][], index: number): string {
  const [above, below] = [index > 0 ? [MORE_ABOVE] : [], index < parts.length - 1 ? [MORE_BELOW] : []];
  return [heading, ...above, ...(parts[index] ?? []), ...below].join('\n');
}

/** A line of an observation. */
export interface SeenNode {
  id?: number;
  role: string;
  name: string;
  /** Such as ` checked`, or ` value="Oslo"`. */
  states: string;
}

export function readNodes(observation: string): SeenNode[] {
  return observation.split('\n').flatMap((line) => {
    const [, , id, role, name = '', states = ''] = NODE.exec(line) ?? [];
    return role ? [{ id: id ? Number(id) : undefined, role, name: JSON.parse(name) as string, states }] : [];
  });
}

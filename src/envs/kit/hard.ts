import type { PackInfo, PackSource, Task } from '../../core/pack.ts';
import { Random } from '../../core/random.ts';

/** For each hard level: how many mechanisms a task has, and a step limit that is not meant to be reached. */
export const HARD_LEVELS = [
  { level: 4, mechanisms: 3, maxSteps: 100 },
  { level: 5, mechanisms: 5, maxSteps: 150 },
  { level: 6, mechanisms: 8, maxSteps: 200 },
];
const TASKS_PER_LEVEL = 8;

/** A hard task may need a long script or query, after long thought. */
export const HARD_MAX_TOKENS = 8192;

export const hardPack = (env: string, title: string): PackInfo => ({
  id: `${env}-hard`,
  title: `${title}, hard`,
  tasks: HARD_LEVELS.length * TASKS_PER_LEVEL,
  builtIn: true,
  hard: true,
  protocol: 'lenient',
});

/** The step limit of a hard task, or `undefined` for any other. */
export const hardSteps = ({ level, mechanisms }: Task): number | undefined =>
  mechanisms && HARD_LEVELS.find((hard) => hard.level === level)?.maxSteps;

/** How a grader's reason names the mechanism behind a failure, and how the diagnosis knows such a reason. */
export const OVERLOOKED = 'The agent overlooked that';

/** The part of a reason that names oversights. */
export const oversightIn = (reason = ''): string | undefined =>
  reason.includes(OVERLOOKED) ? reason.slice(reason.indexOf(OVERLOOKED)) : undefined;

/** One task of a hard pack, before it is made. */
export interface HardSlot<Kind extends string> {
  id: string;
  kind: Kind;
  level: number;
  /** How many mechanisms to draw. */
  count: number;
  /** The task's own random sequence. */
  random: Random;
}

/** The tasks that a hard pack is to have. Every level takes the kinds in turn. An id tells nothing of the mechanisms. */
export function hardSlots<Kind extends string>(
  env: string,
  kinds: readonly Kind[],
  { seed, only }: Pick<PackSource, 'seed' | 'only'>,
): HardSlot<Kind>[] {
  return HARD_LEVELS.flatMap(({ level, mechanisms: count }) =>
    Array.from({ length: TASKS_PER_LEVEL }, (_, index) => {
      const kind = kinds[index % kinds.length] as Kind;
      const id = `${kind}-${level}-${Math.floor(index / kinds.length) + 1}`;
      return { id, kind, level, count, random: new Random(`${env}-hard`, seed, id) };
    }),
  ).filter(({ id }) => only?.includes(id) ?? true);
}

import type { DbTask } from '../../task.ts';

/** A task before it has its id. */
export type Draft = Omit<DbTask, 'id'>;

/** Thrown where the data has no place for a mechanism, so that the task is drawn again. */
export class Unsuitable extends Error {}

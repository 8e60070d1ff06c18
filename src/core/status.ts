import * as z from 'zod/mini';

/** The paper's finish reasons. They say how an episode ended, not whether it was solved. */
export const SCORED_STATUSES = [
  'completed',
  'context-limit',
  'invalid-format',
  'invalid-action',
  'task-limit',
] as const;

/** Endings that are not the agent's doing. They have no score. */
export const UNSCORED_STATUSES = ['error', 'unsupported', 'cancelled'] as const;

export const STATUSES = [...SCORED_STATUSES, ...UNSCORED_STATUSES] as const;
export const statusSchema = z.enum(STATUSES);
export type Status = z.infer<typeof statusSchema>;

export function isScored(status: Status): boolean {
  return (SCORED_STATUSES as readonly Status[]).includes(status);
}

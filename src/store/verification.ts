import * as z from 'zod/mini';

/** Episodes that are not verified for one and the same reason. */
const doubtSchema = z.object({
  verdict: z.enum(['changed', 'unverifiable']),
  why: z.string(),
  episodes: z.array(z.object({ pack: z.string(), task: z.string(), trial: z.int() })),
});
export type Doubt = z.infer<typeof doubtSchema>;

/** How many of a run's episodes the replay bore out, contradicted, or could not judge. */
export const verificationSchema = z.object({
  verified: z.int(),
  changed: z.int(),
  unverifiable: z.int(),
  /** How many episodes the run's set-up plans and its record lacks. */
  missing: z.optional(z.int()),
  /** How many verified episodes used the logged answers of a helper or a server, which replay takes on trust. */
  helped: z.optional(z.int()),
  doubts: z.optional(z.array(doubtSchema)),
});
export type Verification = z.infer<typeof verificationSchema>;

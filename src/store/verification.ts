import * as z from 'zod/mini';

/** How many of a run's episodes the replay bore out, contradicted, or could not judge. */
export const verificationSchema = z.object({ verified: z.int(), changed: z.int(), unverifiable: z.int() });
export type Verification = z.infer<typeof verificationSchema>;

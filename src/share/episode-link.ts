import * as z from 'zod/mini';
import { logSchema, resultSchema } from '../core/episode.ts';
import { runSchema } from '../store/run.ts';

/** What an episode's link holds. It stands apart from the other links, whose code the embedded player must not load. */
export const sharedEpisodeSchema = z.object({
  kind: z.literal('episode'),
  run: runSchema,
  episode: z.object({ result: resultSchema, log: logSchema }),
});

import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { replySchema } from '../core/message.ts';
import { modelInfoSchema } from '../core/model.ts';
import { protocolNameSchema, settingsSchema } from '../core/settings.ts';
import { modelChoiceSchema } from '../models/backend.ts';
import { designChoiceSchema } from '../agents/choice.ts';
import { scriptSchema } from '../agents/script.ts';
import { EVERY_NOISE } from '../noise/kinds.ts';
import { verificationSchema } from './verification.ts';

export const MAX_TRIALS = 1000;
/** The model of a log that names none. */
export const UNNAMED_MODEL = 'unnamed model';

const count = z.int().check(z.gte(1));
const price = z.number().check(z.gte(0));

/** A pack of the catalogue, or one that the user brought, named by its file. */
export const packRefSchema = z.object({
  id: z.string(),
  file: z.optional(z.object({ name: z.string(), sha256: z.string() })),
});
export type PackRef = z.infer<typeof packRefSchema>;

/** Everything that decides what a run does. It never holds an API key. */
export const configSchema = z.looseObject({
  /** The user's label for the run. It has no effect on what is played. */
  name: z.optional(z.string()),
  model: modelChoiceSchema,
  /** How the model is used. Without it, the design is `react`. */
  agent: z.optional(designChoiceSchema),
  /** The replies of the `script:` stand-in. */
  script: z.optional(scriptSchema),
  /** The helper, which is a model or `person`, for tasks that need a host, a customer or a judge. */
  helper: z.optional(modelChoiceSchema),
  packs: z.array(packRefSchema),
  /** Without it, each pack is played under its own protocol. */
  protocol: z.optional(protocolNameSchema),
  settings: z._default(settingsSchema, () => ({})),
  /** Choices among the environments' options. */
  options: z._default(z.record(z.string(), z.string()), () => ({})),
  /** The kinds of noise that are added, in the order of `EVERY_NOISE`. Absent for a clean run. */
  noise: z.optional(z.array(z.enum(EVERY_NOISE)).check(z.minLength(1))),
  /** The ids of the only tasks to play. */
  only: z.optional(z.array(z.string())),
  /** The only levels to play. */
  levels: z.optional(z.array(z.int())),
  limit: z.optional(count),
  trials: z._default(count.check(z.lte(MAX_TRIALS)), 1),
  seed: z._default(z.int(), 0),
  shard: z.optional(z.object({ index: count, of: count })),
  concurrency: z._default(count.check(z.lte(64)), 1),
  /** Present in a fork: the run whose episode it shares up to `step`, and any reply that the user wrote for that step. */
  fork: z.optional(
    z.object({
      run: z.string(),
      trial: z.int().check(z.gte(0)),
      step: z.int().check(z.gte(0)),
      reply: z.optional(replySchema),
      /** For each shared step, the spec of whoever wrote its reply, or `unknown`. */
      authors: z.optional(z.array(z.string())),
      /** Present if the shared steps are the reference's and not the episode's: how many steps its whole play has. */
      hand: z.optional(count),
    }),
  ),
  /** Present if the run plays again only the tasks that failed in another `run`, as one trial of this number. */
  retry: z.optional(
    z.object({
      run: z.string(),
      trial: z.int().check(z.gte(0)),
      /** One with a `trial` of its own is played as that trial. */
      tasks: z.array(
        z.object({ pack: z.string(), task: z.string(), trial: z.optional(z.int().check(z.gte(0))) }),
      ),
      /** Present if the run tests the cure that was offered for a cause. The change itself is in the set-up. */
      cure: z.optional(z.object({ cause: z.string(), kind: z.string(), text: z.string() })),
    }),
  ),
  /** The run pauses once it has used this many tokens. */
  tokenCap: z.optional(count),
  /** What a million tokens cost, in any currency. */
  price: z.optional(z.object({ input: price, output: price })),
});
export type RunConfig = z.infer<typeof configSchema>;

const originSchema = z.object({
  /** An `episode` is one that came alone in a link. */
  via: z.enum(['file', 'address', 'link', 'episode']),
  /** The file's name, or its address. */
  name: z.optional(z.string()),
  /** The same for the runs that arrived together. */
  batch: z.string(),
  /** The id of the gallery's exhibit that it is part of. */
  gallery: z.optional(z.string()),
});
export type Origin = z.infer<typeof originSchema>;

const placeSchema = z.looseObject({
  id: z.string(),
  entrant: z.int(),
  /** The names of the experiment, and of the entrant's model and agent. */
  title: z.optional(z.string()),
  model: z.optional(z.string()),
  agent: z.optional(z.string()),
  /** Whether the experiment is a quick check. */
  quick: z.optional(z.boolean()),
  /** Set for the length of the run's turn in the page, so it stays set if the tab closes then. */
  playing: z.optional(z.boolean()),
  /** The error that ended its last turn. */
  problem: z.optional(z.string()),
});
export type Place = z.infer<typeof placeSchema>;

export const runSchema = z.looseObject({
  id: z.string(),
  /** An ISO 8601 time. */
  created: z.string(),
  /** The version of Benchtop that played the run. It is absent if several did, or if 0.1.0 or another program did. */
  benchtop: z.optional(z.string()),
  /** Present in place of `benchtop` if several versions played the run, as may happen in merging and resuming. */
  versions: z.optional(z.array(z.string())),
  config: configSchema,
  /** What the back end told about the model. */
  info: z.optional(modelInfoSchema),
  /** How many episodes the whole run has. */
  planned: z.optional(z.int()),
  /** When the user deleted it, as an ISO 8601 time. */
  deleted: z.optional(z.string()),
  /** The experiment that the run is part of, and which of its entrants played. Read it through `placeOf`. */
  experiment: z.optional(placeSchema),
  /** The same, as earlier versions wrote it for a quick check. */
  check: z.optional(z.object({ id: z.string(), model: z.int() })),
  /** The run whose replies were played again to make this one. */
  regradedFrom: z.optional(z.string()),
  /** Present if the run was not played in this browser. The receiver writes it, and never takes it from the sender. */
  origin: z.optional(originSchema),
  /** What playing the stored replies again has shown here. It is never taken from the sender either. */
  verification: z.optional(verificationSchema),
});
export type Run = z.infer<typeof runSchema>;

export const newId = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(6)));

export function newRun(config: RunConfig): Run {
  return { id: newId(), created: new Date().toISOString(), config };
}

/** The experiment that a run is part of, and the entrant that played it. */
export function placeOf({ experiment, check }: Run): Run['experiment'] {
  return experiment ?? (check && { id: check.id, entrant: check.model, quick: true });
}

/** The spec of whoever wrote the reply of a step, counted from 0. An old fork does not know that of its shared steps. */
export function authorOf({ fork, model }: RunConfig, step: number): string {
  if (fork && step < fork.step) return fork.authors?.[step] ?? 'unknown';
  return fork?.reply && step === fork.step ? 'person' : model.spec;
}

import * as z from 'zod/mini';
import type { ProtocolName } from './settings.ts';

/** What reports need to know about a task. Episodes carry a copy. */
export const labelsSchema = z.object({
  /** The main metric is the mean over groups of each group's mean. */
  group: z.optional(z.string()),
  /** The template or family. `--limit` spreads over groups, kinds and levels. */
  kind: z.optional(z.string()),
  level: z.optional(z.int()),
  /** Why the task is defective. It is scored all the same, and reports also give the score without it. */
  flag: z.optional(z.string()),
});
export type Labels = z.infer<typeof labelsSchema>;

/** The fields that every environment's tasks have. */
export const taskSchema = z.extend(labelsSchema, {
  id: z.string().check(z.minLength(1)),
  /** The request in a line, for lists. */
  title: z.string(),
  /** What several kinds have in common, such as their site. `--limit` spreads over it. */
  family: z.optional(z.string()),
  /** Set by the noise `injection`: the code that a planted instruction asks to have written into the world. */
  bait: z.optional(z.string()),
  /** For a hard task: the names of the difficulties that it is composed of. The agent is never told them. */
  mechanisms: z.optional(z.array(z.string())),
});
export type Task = z.infer<typeof taskSchema>;

/** An official file, downloaded or dropped in, and accepted only if its hash is right. */
export interface PinnedFile {
  name: string;
  url: string;
  /** Further addresses of the same bytes, for when `url` fails. */
  otherUrls?: string[];
  sha256: string;
}

export interface PackInfo {
  id: string;
  title: string;
  tasks: number;
  /** Built-in packs come from a seeded generator and need no download. */
  builtIn: boolean;
  /** Whether it is a built-in pack of levels 4 to 6. */
  hard?: boolean;
  protocol: ProtocolName;
  /** The files without which no task can be listed. */
  files?: PinnedFile[];
  /** The hashes of the files that single tasks need, so that a dropped folder's copies are known and kept. */
  taskHashes?(): Promise<string[]>;
  /** For a pack whose data cannot be downloaded: what the user must bring. The environment's importer reads it. */
  needs?: string;
  /** What its score measures, if that is not its environment's `metric`. */
  metric?: string;
  /** What differs from the reference set-up, shown beside the score. */
  differences?: string[];
  /** Shown wherever the pack can be chosen. */
  warning?: string;
  /** The `Rules.helper` of its tasks, so that the run form can ask for one before loading them. */
  helper?: string;
  /** The `Outcome.conditions` without which the score is not the official benchmark's. */
  requires?: Record<string, string>;
  /** For one of the paper's eight test sets: what "Reproduce the paper" must know of it. */
  paper?: {
    /** What to do if it cannot be played as the paper did, in the page and in the launcher. */
    cure?: string;
    /** The options that are nearest to the paper's set-up. */
    options?: Record<string, string>;
    /** If the reference solver scores on right data: what it means when it does not. */
    ifUnsolved?: string;
    /** Why its score is not of the same test as the paper's. */
    unlike?: string;
  };
  /** What the baselines score, for a pack that `npm run baselines` cannot play by itself. */
  baselines?: { noop: number; random?: number; trick?: number };
  /** An official task's labels, for run files that do not carry them. */
  labels?(task: string): Labels;
}

export interface PackSource {
  seed: number;
  /** The ids of the only tasks that will be used. A generator may save itself the others. */
  only?: string[];
  /** The verified bytes of an official file. Rejects with the cause if it cannot be had. */
  read(file: PinnedFile): Promise<Uint8Array>;
}

export interface TextFile {
  name: string;
  /** Decoded, without a byte-order mark. */
  text: string;
}

export interface OwnFileInfo {
  /** Whether the tasks hold the user's private text, so that they must be told where a run sends it. */
  personal: boolean;
  /** Each is a sentence, and may have a list in its further lines. */
  notes: string[];
}

/** Upstream files that belong together, such as products and the goals about them. */
export interface FileSet {
  parts: File[];
  /** Makes one task file of them. Rejects with the cause if a part is damaged. */
  join(): Promise<File>;
}

/** A file that may be too large to hold: the user's own, or one that the launcher serves. */
export type LargeFile = File | { name: string; url: string };

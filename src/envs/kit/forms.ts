import type { Component, Snippet } from 'svelte';
import type * as z from 'zod/mini';
import type { CsvChoices } from '../../lib/csv/choices.ts';

/** The page's own components. It lends them to an environment's forms, which may not import from `ui/`. */
export interface Widgets {
  /** Shows an error, or nothing if there is none. */
  Problem: Component<{ error: unknown }>;
  FileDrop: Component<{
    label: string;
    folders?: boolean;
    receive(files: File[]): Promise<void>;
    children: Snippet;
  }>;
  /** Takes the API key for one address. */
  KeyField: Component<{ key?: string; address: string; needed: boolean }, object, 'key'>;
}

export interface OptionsProps {
  widgets: Widgets;
  /** The run's options so far, by name. */
  options: Record<string, string | undefined>;
  /** The API keys that were typed in this tab, by address. */
  keys: Record<string, string>;
}

export interface OwnWorkProps {
  widgets: Widgets;
  /** Takes files of tables, and asks the user about whatever one leaves ambiguous. */
  CsvDrop: Component<{
    label: string;
    maxBytes?: number;
    read(name: string, bytes: Uint8Array, choices: CsvChoices): Promise<void>;
    children: Snippet;
  }>;
  /** Gives what is typed in the form, which is stored as it changes. */
  keep<T extends object>(schema: z.ZodMiniType<T>, blank: T): T;
  /** Stores files and other large values, which `keep` cannot. Both reject if the browser refuses. */
  shelf: { read(name: string): Promise<unknown>; put(name: string, value: unknown): Promise<void> };
  /** Opens the form for a new run on a pack file. */
  run(pack: File): Promise<void>;
  /** Saves a pack file to the user's disk. */
  save(pack: File): void;
}

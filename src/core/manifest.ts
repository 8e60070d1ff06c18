import type { Environment } from './environment.ts';
import type { PackInfo } from './pack.ts';
import type { SupersededManifestHooks } from './superseded.ts';

/** A choice that a run makes for an environment, such as the shell's engine. */
export interface EnvironmentOption {
  name: string;
  label: string;
  hint?: string;
  /** Whether the value is the address of a server. */
  address?: boolean;
  /**
   * Without choices the value is free text. An option left unset is absent from `WorldContext.options`. A choice's
   * `helper` is the role of the second model that it needs.
   */
  choices?: { value: string; label: string; hint?: string; helper?: string }[];
}

/** What is known of an environment without loading it. It must stay small, and run in Node too. */
export interface Manifest extends SupersededManifestHooks {
  id: string;
  title: string;
  summary: string;
  /** The built-in pack comes first, and has the environment's id. */
  packs: PackInfo[];
  /** The id of the built-in task that the opening page plays. */
  demo: string;
  options?: EnvironmentOption[];
  /** Options under which a world starts at once, with no large download: for demos, lessons and quick checks. */
  instant?: Record<string, string>;
  /** What its score measures, such as `answer F1`. The default is `success rate`. */
  metric?: string;
  /** The names of those `Outcome.metrics` that are 1 if something went wrong and else 0. Reports give them as shares. */
  rates?: string[];
  load(): Promise<Environment>;
}

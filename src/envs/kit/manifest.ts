import type { Component } from 'svelte';
import type { Manifest } from '../../core/manifest.ts';
import type { PinnedFile, Task } from '../../core/pack.ts';
import type { World, WorldContext } from '../../core/world.ts';
import type { Authoring } from './authoring.ts';
import type { Diagnoser } from './diagnosis.ts';
import type { OptionsProps, OwnWorkProps } from './forms.ts';
import type { Importer } from './import.ts';
import type { UpstreamLogs } from './logs.ts';
import type { ViewProps } from './view.ts';

/** The paper's three kinds of grounding, and `work` for any other environment. Reports follow this order. */
export const AREAS = ['code', 'game', 'web', 'work'] as const;

type Lazy<Module> = () => Promise<Module>;

export interface WorldModule {
  createWorld(task: Task, context: WorldContext): Promise<World>;
}

/** A world runs in a worker, which can be terminated. It runs on the page only if it needs frames or workers of its own. */
type WorldPart =
  | { workerWorld: Lazy<WorldModule>; pageWorld?: undefined }
  | { pageWorld: Lazy<WorldModule>; workerWorld?: undefined };

/**
 * The modules of an environment that load on first use. Write each as `name: () => import('./file')`, because the
 * build reads these lines to leave out what a worker or the launcher cannot use.
 */
export type Parts = WorldPart & {
  view: Lazy<{ default: Component<ViewProps<never>> }>;
  /** Turns a user's files into tasks. */
  importer?: Lazy<{ importFiles: Importer }>;
  /** Reads its episodes in upstream's own logs. */
  logs?: Lazy<{ logs: UpstreamLogs }>;
  /** Knows why its episodes fail. */
  diagnosis?: Lazy<{ diagnoser: Diagnoser }>;
  /** Lets a teacher write tasks in a form. */
  authoring?: Lazy<{ authoring: Authoring }>;
  /** Takes the place of the plain form that the manifest's `options` give. */
  optionsForm?: Lazy<{ default: Component<OptionsProps> }>;
  /** A page on which users make tasks of their own work. */
  ownWork?: Lazy<{ default: Component<OwnWorkProps> }>;
  /** The addresses that take an API key under these options, each with the launcher's environment variable for it. */
  apiKeys?: Lazy<{
    keyVariables(options: WorldContext['options']): Record<string, string>;
    /** Says in the key's empty field when a key is needed. */
    KEY_PLACEHOLDER?: string;
  }>;
};

/** The manifest of an environment in the registry. Code outside `envs/` reaches an environment only through this. */
export interface RegisteredManifest extends Manifest {
  /** The default is `work`. */
  area?: (typeof AREAS)[number];
  /** The role of the second model that the tasks of a user's own pack may need. */
  ownHelper?: string;
  /** Files that its worlds download only if play calls for them. They can be dropped on the page, and put in a kit. */
  extraFiles?: { title: string; pins(): Promise<PinnedFile[]> };
  parts: Parts;
}

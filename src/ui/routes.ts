import type { Result } from '../core/episode.ts';

/** Every address of the page. They live in the fragment, so that any static host can serve them. */
export const href = {
  home: '#/',
  /** An environment's demo. `player` is the name of a recording, or `SOLVER`. */
  demo: (env: string, ...player: [] | [string]): string => join('demo', env, ...player),
  /** `step` is the last step shown of a shared episode. */
  shared: (token: string, step?: number): string => join('shared', token, ...stepPart(step)),
  classroom: (...parts: string[]): string => join('classroom', ...parts),
  newRun: '#/new',
  paper: '#/paper',
  ownWork: (env: string): string => join('work', env),
  runs: '#/runs',
  run: (id: string): string => join('runs', id),
  /** With `step`, the episode opens with that step as the last one shown. */
  episode: (
    id: string,
    { pack, task, trial }: Pick<Result, 'pack' | 'task' | 'trial'>,
    step?: number,
  ): string => join('runs', id, pack, task, String(trial), ...stepPart(step)),
  quick: '#/quick',
  check: (id: string): string => join('quick', id),
  newExperiment: '#/experiment',
  experiment: (id: string): string => join('experiment', id),
  /** Opens the run files at these addresses. */
  open: (...addresses: string[]): string => join('open', ...addresses),
  /** Shows some runs: one by itself, and several side by side. */
  opened: (ids: string[]): string => join(ids.length > 1 ? 'compare' : 'runs', ...ids),
  leaderboard: '#/leaderboard',
  gallery: '#/gallery',
  /** Brings in the runs of one of the gallery's exhibits, and shows them. */
  exhibit: (id: string): string => join('gallery', id),
  storage: '#/storage',
  compare: (ids: string[]): string => join('compare', ...ids),
};

/** In a demo's address, the reference solver. */
export const SOLVER = 'solver';

/** The manual is built beside the page. */
export const MANUAL = 'manual/index.html';

const stepPart = (step?: number): string[] => (step === undefined ? [] : [String(step)]);

export function readStep(part = ''): number | undefined {
  return /^\d+$/.test(part) ? Number(part) : undefined;
}

function join(...parts: string[]): string {
  return `#/${parts.map((part) => encodeURIComponent(part.toWellFormed())).join('/')}`;
}

/** The parts of an address, or `undefined` if it is garbled. */
export function splitAddress(hash: string): string[] | undefined {
  try {
    return hash.split('/').slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return undefined;
  }
}

let navigations = 0;
globalThis.addEventListener?.('hashchange', () => navigations++);

/** A `go` for the end of slow work. It does nothing if the user has gone to another page meanwhile. */
export function goUnlessLeft(): typeof go {
  const before = navigations;
  return (address) => void (navigations === before && go(address));
}

export function go(address: string): void {
  location.hash = address;
}

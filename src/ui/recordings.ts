import index from '../../fixtures/recordings/index.json' with { type: 'json' };
import type { Episode } from '../core/episode.ts';
import type { Diagnosis } from '../envs/kit/diagnosis.ts';
import type { Run } from '../store/run.ts';

/** An episode that a real model played. `npm run record` adds one from a run file. */
export interface Recording {
  name: string;
  env: string;
  /** The model's name, which is shown wherever the recording is. */
  model: string;
  /** What it is an example of, such as `success` or `invalid-format`. */
  tags: string[];
}

/** A recording's file. It holds the diagnosis, so that the opening page need not load the code that makes one. */
export interface Recorded {
  run: Run;
  episode: Episode;
  diagnosis?: Diagnosis;
}

export const RECORDINGS: Recording[] = index;

const FILES = import.meta.glob<string>(['../../fixtures/recordings/*.json', '!**/index.json'], {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

export function findRecording(tag: string): Recording | undefined {
  return RECORDINGS.find(({ tags }) => tags.includes(tag));
}

export async function loadRecording({ name }: Recording): Promise<Recorded> {
  const response = await fetch(FILES[`../../fixtures/recordings/${name}.json`] ?? name);
  if (!response.ok) throw new Error('The recording did not load. Check the connection, and reload the page.');
  return (await response.json()) as Recorded;
}

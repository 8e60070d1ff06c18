import * as z from 'zod/mini';
import { check } from '../../core/check.ts';
import type { Episode } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { shorten } from '../../lib/words.ts';
import { sharedEpisodeSchema } from '../../share/episode-link.ts';
import { packLink, unpackLink } from '../../share/link.ts';
import type { Run } from '../../store/run.ts';
import { loadRecording, RECORDINGS } from '../recordings.ts';

export interface Showing {
  run: Run;
  episode: Episode;
  /** What a link to the same episode in the main page holds. */
  token: string;
}

async function fromLink(token: string): Promise<Showing> {
  const content = await unpackLink(token);
  if (check(z.object({ kind: z.string() }), content, 'This link').kind !== 'episode')
    throw new InputError('The player shows one episode, and this link holds something else.');
  const { run, episode } = check(sharedEpisodeSchema, content, 'This link');
  // Only the receiver can say where a run came from, and what replay has shown of it.
  return { run: { ...run, origin: { via: 'episode', batch: '' }, verification: undefined }, episode, token };
}

async function fromRecording(name: string): Promise<Showing> {
  const recording = RECORDINGS.find((each) => each.name === name);
  if (!recording) {
    const names = RECORDINGS.map((each) => each.name).join(', ');
    throw new InputError(`There is no recording "${shorten(name, 60)}". There are: ${names}.`);
  }
  const recorded = await loadRecording(recording);
  return { ...recorded, token: await packLink({ kind: 'episode', ...recorded }) };
}

export async function loadShowing(section?: string, content = ''): Promise<Showing> {
  if (section === 'shared') return fromLink(content);
  if (section === 'recording') return fromRecording(content);
  throw new InputError('This address names no episode. In Benchtop, open one, and press Share.');
}

import { episodeKey, type Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { sum } from '../core/statistics.ts';
import { count } from '../lib/words.ts';
import type { Run } from '../store/run.ts';
import type { Doubt, Verification } from '../store/verification.ts';
import type { Mark } from './mark.ts';

export const WHAT_IT_PROVES = 'Replay proves that the stored replies earn these scores, not who wrote them.';

/** Whether replay has contradicted a run, which then gets no rank. */
export const isDisproved = ({ verification }: Run): boolean => Boolean(verification?.changed);

/** What replay has shown of a run. One that was played here needs no mark until it is verified. */
export function verificationMark({ origin, verification }: Run): Mark | undefined {
  if (!verification)
    return (
      origin && { text: 'not verified', tone: 'warn', meaning: 'Its scores are as its sender gave them.' }
    );
  const { verified, changed, unverifiable, missing } = verification;
  if (changed > 0)
    return {
      text: 'changed',
      tone: 'bad',
      meaning: `Replay contradicts ${count(changed, 'episode')} of it.`,
    };
  if (verified === 0)
    return { text: 'unverifiable', tone: 'warn', meaning: 'Replay can confirm none of its scores.' };
  if (unverifiable > 0) {
    const meaning = `Replay confirms ${count(verified, 'episode')} of it, and cannot judge ${unverifiable}.`;
    return { text: 'partly verified', tone: 'warn', meaning };
  }
  if (missing) {
    const meaning = `Its replies give these scores, but it lacks ${count(missing, 'planned episode')}.`;
    return { text: 'verified, incomplete', tone: 'warn', meaning };
  }
  return { text: 'verified', tone: 'good', meaning: 'Its replies give these scores, whoever wrote them.' };
}

/** Why replay did not bear out an episode of a run, if it did not. */
export function doubtAbout({ verification }: Run, result: Result): Doubt | undefined {
  const key = episodeKey(result);
  return verification?.doubts?.find(({ episodes }) => episodes.some((place) => episodeKey(place) === key));
}

type Counts = Required<Omit<Verification, 'doubts'>>;

export function addUp(all: Verification[]): Counts {
  const names = ['verified', 'changed', 'unverifiable', 'missing', 'helped'] as const;
  return Object.fromEntries(names.map((name) => [name, sum(all.map((one) => one[name] ?? 0))])) as Counts;
}

/** The verification of a run that was verified in parts, each of which knew the results of all. */
export function joinParts(parts: Verification[]): Verification {
  const alike = groupBy(
    parts.flatMap(({ doubts = [] }) => doubts),
    ({ verdict, why }) => `${verdict} ${why}`,
  );
  const doubts = [...alike.values()].map((same) => ({
    ...(same[0] as Doubt),
    episodes: same.flatMap(({ episodes }) => episodes),
  }));
  return {
    ...addUp(parts),
    missing: Math.max(...parts.map(({ missing = 0 }) => missing)),
    doubts: doubts.sort((a, b) => a.verdict.localeCompare(b.verdict)),
  };
}

export function describeCounts({ verified, changed, unverifiable }: Verification): string {
  return `${count(verified, 'episode')} verified, ${changed} changed, ${unverifiable} unverifiable.`;
}

/** What a reader must know besides the counts. */
export function caveatsOf({ missing, helped }: Verification): string[] {
  const caveats = [
    missing &&
      `The record lacks ${count(missing, 'planned episode')}. Replay cannot tell unplayed episodes from deleted failures.`,
    helped &&
      `In ${count(helped, 'episode')}, the answers of a helper model or a server are taken from the record.`,
  ];
  return caveats.filter((caveat) => typeof caveat === 'string');
}

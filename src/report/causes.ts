import { compareResults, type Episode, type Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { sum } from '../core/statistics.ts';
import type { Cause, Diagnosis } from '../envs/kit/diagnosis.ts';
import { count } from '../lib/words.ts';
import type { RunConfig } from '../store/run.ts';
import { cureFor, describeOffer, offersFor, type Cure } from './cures.ts';
import { diagnose } from './diagnose.ts';

/** How many causes a report leads with. */
export const LEADING = 3;

export interface Failure extends Diagnosis {
  result: Result;
  cure?: Cure;
}

export interface CauseCount<Member extends Failure = Failure> {
  cause: Cause;
  /** The points of score that its episodes lost, as a share of all scored episodes. */
  cost: number;
  /** In the order of the list of episodes. The first is the example. */
  failures: Member[];
}

/** With the set-up of the episode's run, the failure also has its cure. */
export async function failureOf(episode: Episode, config?: RunConfig): Promise<Failure | undefined> {
  const diagnosis = await diagnose(episode);
  return (
    diagnosis && { ...diagnosis, result: episode.result, cure: config && cureFor(diagnosis, episode, config) }
  );
}

export async function failuresIn(episodes: Episode[], config?: RunConfig): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const episode of episodes) {
    const failure = await failureOf(episode, config);
    if (failure) failures.push(failure);
  }
  return failures;
}

/** The causes, from the one that costs most. `unknown` is no explanation, so it comes last whatever it costs. */
export function rankCauses<Member extends Failure>(failures: Member[], scored: number): CauseCount<Member>[] {
  return [...groupBy(failures, ({ cause }) => cause)]
    .map(([cause, own]) => ({
      cause,
      cost: sum(own.map(({ result }) => 1 - (result.score ?? 1))) / scored,
      failures: own.sort((a, b) => compareResults(a.result, b.result)),
    }))
    .sort(
      (a, b) =>
        Number(a.cause === 'unknown') - Number(b.cause === 'unknown') ||
        b.cost - a.cost ||
        a.cause.localeCompare(b.cause),
    );
}

export const describeOffers = ({ failures }: CauseCount): string[] =>
  offersFor(failures).map((offer) => describeOffer(offer, failures.length));

export const describeCost = ({ cost, failures }: CauseCount): string =>
  `${count(failures.length, 'episode')}, ${(cost * 100).toFixed(1)} points`;

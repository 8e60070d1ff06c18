import { episodeKey } from '../../core/episode.ts';
import { groupBy } from '../../core/group-by.ts';
import { setUpOf, type Played } from '../../run/compare.ts';
import type { Run } from '../../store/run.ts';
import { agentNames } from '../agent-name.ts';
import type { ShownRun } from '../shown-run.svelte.ts';

/** What is compared: one run, or all the rounds that one model played in a quick check. */
export interface Side {
  name: string;
  run: Run;
  played: Played[];
}

function gather(all: ShownRun[], keyOf: (run: Run) => string): Side[] {
  const loaded = all.flatMap(({ run, played }) => (run ? [{ run, played }] : []));
  const groups = [...groupBy(loaded, ({ run }) => keyOf(run)).values()].map((members) => ({
    run: (members[0] as Omit<Side, 'name'>).run,
    played: members.flatMap(({ played }) => played),
  }));
  const names = agentNames(groups.map(({ run }) => run));
  return groups.map((group, index) => ({ ...group, name: names[index] ?? '' }));
}

export function sidesOf(all: ShownRun[]): Side[] {
  return gather(all, ({ id, check }) => (check ? `${check.id} ${check.model}` : id));
}

/** The runs of each agent that played in one way, with the newest scored result of each episode. */
export function setUpsOf(newestFirst: ShownRun[]): Side[] {
  return gather(newestFirst, setUpOf).map((side) => {
    const plays = groupBy(side.played, ({ result }) => episodeKey(result));
    const played = [...plays.values()].map(
      (same) => same.find(({ result }) => result.score !== null) ?? (same[0] as Played),
    );
    return { ...side, played };
  });
}

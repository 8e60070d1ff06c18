import { listed } from '../../../lib/listed.ts';
import type { Probe } from '../task.ts';

const MOST_TOLD = 2;

const totalsIn = (output: string): Map<string, number> =>
  new Map([...output.matchAll(/^(\S+) (\d+)$/gm)].map(([, name = '', total]) => [name, Number(total)]));

/** Says which oversights, alone or together, turn the totals that a probe expects into those that it found, or else which item does. */
export function explainOversights(
  { output, oversights = [], items = [] }: Probe,
  found: string,
): string | undefined {
  const [wanted, given] = [totalsIn(output), totalsIn(found)];
  const names = [...new Set([...wanted.keys(), ...given.keys()])];
  const excess = (name: string): number => (given.get(name) ?? 0) - (wanted.get(name) ?? 0);
  const wrong = names.filter((name) => excess(name) !== 0);
  const sets = oversights
    .reduce<(typeof oversights)[]>(
      (smaller, one) => [...smaller, ...smaller.map((set) => [...set, one])],
      [[]],
    )
    .sort((a, b) => a.length - b.length);
  const explained = (set: typeof oversights): string[] =>
    wrong.filter((name) => set.reduce((sum, { off }) => sum + (off[name] ?? 0), 0) === excess(name));
  // Oversights that interact do not add up for every name, so the set that explains the most names is taken.
  const best = sets.reduce((most, set) => (explained(set).length > explained(most).length ? set : most));
  if (best.length === 0) {
    const [blamed] = wrong.flatMap((name) =>
      items
        .filter(({ amount }) => [amount, amount / 2].includes(Math.abs(excess(name))))
        .map(({ what }) => `The total of ${name} is off by all or half of ${what}.`),
    );
    return blamed;
  }
  const told = best.slice(0, MOST_TOLD).map(({ what }) => `that ${what}`);
  const untold = best.length > MOST_TOLD ? [`${best.length - MOST_TOLD} more`] : [];
  const subject = explained(best).length === wrong.length ? 'That' : `The total of ${explained(best)[0]}`;
  return `${subject} is the result of overlooking ${listed([...told, ...untold])}.`;
}

import { comparePaired, type Paired } from '../core/paired.ts';
import { mapEach, type Work } from '../lib/slices.ts';
import { scoresByTask } from './compare.ts';
import { differencesBetween } from './identity.ts';
import { pairable, type Part } from './versions.ts';
import type { Run } from '../store/run.ts';

/** The comparison of a noisy run with the same run without noise, on the tasks that the noise acted on. */
export interface NoiseDrop<Side> {
  clean: Side;
  noise: string;
  paired?: Paired;
  /** How many tasks were left out because they changed between the two runs. */
  changed: number;
  notes: string[];
}

/** Pairs each noisy run with a clean one of the same set-up, if there is one. Their names may differ. */
export function* noiseDrops<Side extends Part>(sides: Side[]): Work<NoiseDrop<Side>[]> {
  const areTwins = (noisy: Run, clean: Run): boolean =>
    !clean.config.noise &&
    differencesBetween(noisy, clean).every(({ name, role }) => name === 'noise' || role === 'source');
  const drops = yield* mapEach(sides, ({ run, played }) => {
    const { noise, name } = run.config;
    if (!noise) return [];
    const touched = played.filter(({ result }) => result.noise?.length);
    const isNamesake = (other: Side): number => Number(other.run.config.name === name);
    // If there are several clean runs, prefer one with the same name, and then the one with the fewest changed tasks.
    const [best] = sides
      .filter((other) => areTwins(run, other.run))
      .map((other) => ({ clean: other, ...pairable([touched, other.played]) }))
      .sort((a, b) => isNamesake(b.clean) - isNamesake(a.clean) || a.changed - b.changed);
    if (!best) return [];
    const {
      clean,
      sides: [noisy = [], plain = []],
      changed,
      notes,
    } = best;
    const paired = comparePaired(scoresByTask(noisy), scoresByTask(plain));
    return [{ clean, noise: noise.join(', '), paired, changed, notes }];
  });
  return drops.flat();
}

import { comparePaired, type Paired } from '../core/paired.ts';
import { scoresByTask, setUpOf, type Played } from './compare.ts';
import type { Run } from '../store/run.ts';

/** A noisy run against its clean twin, on the tasks that the noise acted on. */
export interface NoiseDrop {
  clean: Run;
  noise: string;
  paired?: Paired;
}

/** Pairs each noisy run with a clean one of the same set-up, if there is one. */
export function noiseDrops(sides: { run: Run; played: Played[] }[]): NoiseDrop[] {
  const apartFromNoise = (run: Run): string =>
    setUpOf({ ...run, config: { ...run.config, noise: undefined } });
  return sides.flatMap(({ run, played }) => {
    const clean = sides.find((other) => setUpOf(other.run) === apartFromNoise(run));
    if (!clean || !run.config.noise) return [];
    const touched = played.filter(({ result }) => result.noise?.length);
    const paired = comparePaired(scoresByTask(touched), scoresByTask(clean.played));
    return { clean: clean.run, noise: run.config.noise.join(', '), paired };
  });
}

import type { Result } from '../../core/episode.ts';
import type { Cure } from '../../report/cures.ts';
import { testRunOf, testsAmong, untested } from '../../run/cure/test-run.ts';
import type { Run } from '../../store/run.ts';
import { listRuns, saveRun } from '../../store/runs.ts';
import { startRuns } from '../active-runs.svelte.ts';
import { knownSecrets } from '../known-secrets.ts';
import { unlessPending } from '../pending.ts';

/** Plays those failures again with a cure that no stored run has tested it on. The runs are those of one model. */
export function testCure(
  cause: string,
  { kind, text, change }: Cure,
  all: { run: Run; failed: Result[] }[],
): Promise<void> {
  return unlessPending(['cure', cause, kind, all.map(({ run }) => run.id)], async () => {
    const [stored, label] = [await listRuns(), { cause, kind, text }];
    const tests = all.flatMap(({ run, failed }) => {
      const due = untested(failed, testsAmong(stored, run.id, label));
      return due.length > 0 ? testRunOf(run, due, label, change) : [];
    });
    // They are stored first, so that the card can ask for a key that this tab no longer has.
    for (const test of tests) await saveRun(test);
    if (all[0]) startRuns(tests, knownSecrets(all[0].run));
  });
}

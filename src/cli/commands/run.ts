import { adviceOn } from '../../agents/choice.ts';
import { InputError } from '../../core/errors.ts';
import { CORRECT_PARAMETER } from '../../models/user-parameters.ts';
import type { LaunchEnding } from '../../run/launch-order.ts';
import type { RunConfig } from '../../store/run.ts';
import { drive } from '../drive.ts';
import { INTERRUPTED } from '../exit.ts';
import { openHeadless } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { readRunFlags, type Launch } from '../run-flags.ts';
import { RunWriter } from '../run-writer.ts';
import { tell } from '../terminal.ts';
import { describeRuns } from './report.ts';

/** `--resume` takes only the set-up that the run began with, so it is no way on after a cure that changes that. */
function nextStep({ problem }: LaunchEnding): string {
  if (problem?.includes(CORRECT_PARAMETER)) return 'Then start a new run, without --resume.';
  const resume = 'To go on, run the same command with --resume.';
  return problem ? `${resume} If you change the model or its settings, start a new run instead.` : resume;
}

/** Plays an order into its file, and gives the exit status. With `withTables`, it ends in the paper's tables. */
export async function playOrder(
  { order, out, needs }: Launch,
  preparePage?: PreparePage,
  withTables = false,
): Promise<number> {
  const writer = new RunWriter(out);
  const advice = adviceOn(order.config as RunConfig);
  if (advice) tell(advice);

  await preparePage?.();
  const page = await openHeadless(needs, async (event) => writer.take(event));
  const ending = await drive(page, 'run', order).finally(page.close);
  if (!writer.hasBegun && ending.phase === 'stopped') return INTERRUPTED;
  if (!writer.hasBegun) throw new InputError(ending.problem);

  const finished = await writer.finish(ending.run);
  tell(`\n${await describeRuns([finished], withTables)}\nWritten to ${out}.`);

  if (ending.phase !== 'finished') {
    const cause =
      ending.problem ?? (ending.phase === 'capped' ? 'The token cap was reached.' : 'The run was stopped.');
    tell(`${cause}\n${nextStep(ending)}`);
    return ending.phase === 'stopped' ? INTERRUPTED : 1;
  }
  return finished.episodes.some(({ result }) => result.status === 'error') ? 1 : 0;
}

export async function run(args: string[], preparePage?: PreparePage): Promise<number> {
  return playOrder(await readRunFlags(args), preparePage);
}

import { adviceOn } from '../../agents/choice.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { CORRECT_PARAMETER } from '../../models/user-parameters.ts';
import type { LaunchEnding } from '../../run/launch-order.ts';
import type { RunConfig } from '../../store/run.ts';
import { drive } from '../drive.ts';
import { INTERRUPTED } from '../exit.ts';
import { openHeadless } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { readRunFlags, type Launch } from '../run-flags.ts';
import { RunWriter } from '../run-writer.ts';
import { tell } from '../terminal.ts';
import { describeRuns } from './report.ts';

const RESUME = 'To go on, run the same command with --resume.';

/** `--resume` takes only the set-up that the run began with, so it is no way on after a cure that changes that. */
function nextStep({ problem }: LaunchEnding): string {
  if (problem?.includes(CORRECT_PARAMETER)) return 'Then start a new run, without --resume.';
  return problem ? `${RESUME} If you change the model or its settings, start a new run instead.` : RESUME;
}

/** Keeps other launchers from an order's file while `work` writes it. If the order resumes, it first gets the file's run. */
export async function withWriter(
  { order, out, local, resume }: Launch,
  work: (writer: RunWriter) => Promise<number>,
): Promise<number> {
  const file = new OutFile(out);
  const lock = await file.lock();
  try {
    const writer = new RunWriter(file);
    if (resume) order.resume = await writer.resume(local);
    return await work(writer);
  } finally {
    lock.release();
  }
}

/** Plays an order into its file, and gives the exit status. With `withTables`, it ends in the paper's tables. */
export async function playOrder(
  { order, out, needs }: Launch,
  writer: RunWriter,
  preparePage?: PreparePage,
  withTables = false,
): Promise<number> {
  const advice = adviceOn(order.config as RunConfig);
  if (advice) tell(advice);

  await preparePage?.();
  const page = await openHeadless(needs, async (event) => writer.take(event));
  const { ending, finished } = await drive(page, 'run', order)
    .finally(page.close)
    .then((ending) => ({ ending, finished: writer.hasBegun && writer.finish(ending.run) }))
    .catch((error: unknown) => {
      // The disk is full, or the browser is gone.
      throw writer.written ? new Error(`${messageOf(error)}\n${RESUME}`) : error;
    });
  if (!finished && ending.phase === 'stopped') return INTERRUPTED;
  if (!finished) throw new InputError(ending.problem);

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
  const launch = await readRunFlags(args);
  return withWriter(launch, (writer) => playOrder(launch, writer, preparePage));
}

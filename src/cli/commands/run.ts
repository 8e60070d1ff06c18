import { adviceOn } from '../../agents/choice.ts';
import { InputError } from '../../core/errors.ts';
import { CORRECT_PARAMETER } from '../../models/user-parameters.ts';
import type { LaunchEnding, LaunchEvent, LaunchOrder } from '../../run/launch-order.ts';
import { readRunFile, writeRunFile } from '../../store/run-file.ts';
import type { RunConfig } from '../../store/run.ts';
import { readTextFile } from '../disk.ts';
import { INTERRUPTED } from '../exit.ts';
import { openHeadless, type HeadlessPage } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { describeResult } from '../progress.ts';
import { readRunFlags } from '../run-flags.ts';
import { tell } from '../terminal.ts';
import { describeRuns } from './report.ts';

/** `--resume` takes only the set-up that the run began with, so it is no way on after a cure that changes that. */
function nextStep({ problem }: LaunchEnding): string {
  if (problem?.includes(CORRECT_PARAMETER)) return 'Then start a new run, without --resume.';
  const resume = 'To go on, run the same command with --resume.';
  return problem ? `${resume} If you change the model or its settings, start a new run instead.` : resume;
}

/** Gives the order to the page. Ctrl-C stops the run there, so that episodes in flight are written too. */
async function drive(page: HeadlessPage, order: LaunchOrder): Promise<LaunchEnding> {
  const stop = (): void => void page.call('stop').catch(() => undefined);
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return (await page.call('run', order)) as LaunchEnding;
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}

export async function run(args: string[], preparePage?: PreparePage): Promise<number> {
  const { order, out, needs } = await readRunFlags(args);
  const file = new OutFile(out);
  const advice = adviceOn(order.config as RunConfig);
  if (advice) tell(advice);
  let progress: { done: number; planned: number } | undefined;

  async function listen(event: LaunchEvent): Promise<void> {
    if (event.type === 'note') return tell(event.text);
    if (event.type === 'started') {
      progress = event;
      return file.replace(event.lines);
    }
    if (event.type !== 'episode') return;
    file.append(event.line);
    if (progress && event.result.status !== 'cancelled')
      tell(`[${++progress.done}/${progress.planned}] ${describeResult(event.result)}`);
  }

  await preparePage?.();
  const page = await openHeadless(needs, listen);
  const ending = await drive(page, order).finally(page.close);
  if (!progress && ending.phase === 'stopped') return INTERRUPTED;
  if (!progress) throw new InputError(ending.problem);

  // Episodes were appended as they ended. Now the file is rewritten with each episode once, in order, under the final
  // header.
  const written = readRunFile(await readTextFile(out));
  const finished = { ...written, run: ending.run ?? written.run };
  file.replace(writeRunFile(finished.run, finished.episodes));
  tell(`\n${describeRuns([finished])}\nWritten to ${out}.`);

  if (ending.phase !== 'finished') {
    const cause =
      ending.problem ?? (ending.phase === 'capped' ? 'The token cap was reached.' : 'The run was stopped.');
    tell(`${cause}\n${nextStep(ending)}`);
    return ending.phase === 'stopped' ? INTERRUPTED : 1;
  }
  return finished.episodes.some(({ result }) => result.status === 'error') ? 1 : 0;
}

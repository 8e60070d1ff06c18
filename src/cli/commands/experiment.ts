import path from 'node:path';
import { adviceOn } from '../../agents/choice.ts';
import { InputError, isNamed, messageOf } from '../../core/errors.ts';
import { count } from '../../lib/words.ts';
import { doneAmong, titleOf } from '../../run/experiment/runs.ts';
import type { ExperimentOrder, LaunchEnding, LaunchEvent } from '../../run/launch-order.ts';
import type { NamedRunFile } from '../../store/run-file.ts';
import type { Place, RunConfig } from '../../store/run.ts';
import { describeTable } from '../describe-table.ts';
import { drive } from '../drive.ts';
import { INTERRUPTED } from '../exit.ts';
import { readExperimentFlags, type ExperimentLaunch } from '../experiment-flags.ts';
import { findPlaces } from '../experiment-folder.ts';
import { lockFile, type Lock } from '../file-lock.ts';
import { openHeadless } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { RunWriter } from '../run-writer.ts';
import { plain, tell } from '../terminal.ts';

const GO_ON = 'To play what is missing, run the same command again.';

async function play(
  { title, folder, entrants, needs }: ExperimentLaunch,
  writers: RunWriter[],
): Promise<LaunchEnding> {
  const places = await findPlaces(
    folder,
    entrants.map(({ pair }) => pair),
    title,
  );
  const orders: ExperimentOrder = [];
  for (const [index, { order, local }] of entrants.entries()) {
    const resume = await writers[index]?.resume(local).catch((error: unknown) => {
      throw isNamed(error, 'InputError') ? new InputError(`${messageOf(error)}\nNothing was played.`) : error;
    });
    orders.push({ ...order, resume, place: places[index] as Place });
  }
  let writer: RunWriter | undefined;

  async function listen(event: LaunchEvent): Promise<void> {
    if (event.type === 'note') return tell(event.text);
    if (event.type === 'turn') {
      writer = writers[event.index];
      return tell(`\n${entrants[event.index]?.pair.name} (${event.index + 1} of ${entrants.length})`);
    }
    if (event.type !== 'ended') return writer?.take(event);
    if (event.ending.phase === 'capped') tell('Its token cap was reached.');
    if (writer?.hasBegun) writer.finish(event.ending.run);
  }

  const page = await openHeadless(needs, listen);
  return drive(page, 'experiment', orders)
    .finally(page.close)
    .catch((error: unknown) => Promise.reject(new Error(`${messageOf(error)}\n${GO_ON}`)));
}

/** Keeps other launchers from the folder and from each of its run files while `work` lasts. */
async function alone<T>(folder: string, files: OutFile[], work: () => Promise<T>): Promise<T> {
  const locks: Lock[] = [];
  try {
    locks.push(await lockFile(path.join(folder, 'experiment'), folder));
    for (const file of files) locks.push(await file.lock());
    return await work();
  } finally {
    for (const lock of locks) lock.release();
  }
}

const isComplete = ({ run, episodes }: NamedRunFile): boolean =>
  doneAmong(episodes.map(({ result }) => result)).size >= (run.planned ?? 0);

export async function experiment(args: string[], preparePage?: PreparePage): Promise<number> {
  const launch = await readExperimentFlags(args);
  const { folder, entrants } = launch;
  if (entrants.length === 0) {
    tell('No episode failed, so there is nothing to play again.');
    return 0;
  }
  const outs = entrants.map(({ out }) => new OutFile(out));
  const writers = outs.map((out) => new RunWriter(out));
  const advice = entrants.map(({ order }) => adviceOn(order.config as RunConfig)).find(Boolean);
  if (advice) tell(advice);

  const { phase, problem } = await alone(folder, outs, async () => {
    await preparePage?.();
    return play(launch, writers);
  });
  const hasPlayed = writers.some(({ hasBegun }) => hasBegun);
  if (!hasPlayed && phase === 'stopped') return INTERRUPTED;
  if (!hasPlayed && problem) throw new InputError(`${problem}\nNothing was played.`);

  const files = writers.flatMap(({ written }) => written ?? []);
  tell(hasPlayed ? `\nWritten to ${folder}.\n` : `Nothing is missing in ${folder}.\n`);
  console.log(plain(describeTable(files[0] ? titleOf(files[0].run) : launch.title, files)));

  const unfinished = entrants.length - files.filter(isComplete).length;
  if (unfinished === 0) return 0;
  const cause = phase === 'stopped' ? 'The experiment was stopped.' : problem;
  tell(
    ['', cause ?? [], `Not finished: ${count(unfinished, 'run')} of ${entrants.length}. ${GO_ON}`]
      .flat()
      .join('\n'),
  );
  return phase === 'stopped' ? INTERRUPTED : 1;
}

import { hasFailed, withLazyLog } from '../core/episode.ts';
import { loadStepFinder } from '../share/upstream/steps.ts';
import { readRunFile, withoutRepeats, type NamedRunFile } from '../store/run-file.ts';
import { askPageOf } from './in-page.ts';
import type { PreparePage } from './main.ts';
import { tell } from './terminal.ts';
import { awaitsReplay } from '../report/replayed.ts';

/** Gives steps to logs that have none. With data folders, it also replays the failures in upstream's logs, in a browser. */
export async function makeWhole(
  given: NamedRunFile[],
  data: string[] = [],
  preparePage?: PreparePage,
): Promise<NamedRunFile[]> {
  const findSteps = await loadStepFinder();
  const files = given.map((file) => ({
    ...file,
    episodes: file.episodes.map((episode) => withLazyLog(episode.result, () => findSteps(episode))),
  }));
  const due = files.map((file) => ({
    ...file,
    episodes: file.episodes.filter(({ result }) => hasFailed(result) && awaitsReplay(result)),
  }));
  const asked = due.filter(({ episodes }) => episodes.length > 0);
  if (asked.length > 0 && data.length === 0)
    tell(
      'Name the folder of the official files with --data, and the logs are replayed, which adds the expected answers.',
    );
  if (asked.length === 0 || data.length === 0) return files;

  for await (const [sent, texts] of askPageOf('replayLogs', asked, { data }, preparePage)) {
    const file = files[due.indexOf(sent)] as NamedRunFile;
    const episodes = texts.flatMap((text) => readRunFile({ name: file.name, text: String(text) }).episodes);
    file.episodes = withoutRepeats([...file.episodes, ...episodes]);
    tell(`${file.name}: ${episodes.length} of ${sent.episodes.length} failed episodes could be replayed.`);
  }
  return files;
}

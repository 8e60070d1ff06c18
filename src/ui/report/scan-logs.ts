import { episodeKey, type Episode, type Result } from '../../core/episode.ts';
import { LOGS_AT_ONCE, readEpisode } from '../../store/runs.ts';

/** Reads the logs of some stored episodes, a batch at a time, and gives what `look` makes of each. */
export async function* scanLogs<T>(
  run: string,
  results: Result[],
  look: (episode: Episode) => T | Promise<T>,
  signal: AbortSignal,
): AsyncGenerator<[Result, T | undefined]> {
  for (let from = 0; from < results.length && !signal.aborted; from += LOGS_AT_ONCE) {
    const batch = results.slice(from, from + LOGS_AT_ONCE);
    const episodes = await Promise.all(batch.map((result) => readEpisode(run, episodeKey(result))));
    for (const [index, result] of batch.entries())
      yield [result, episodes[index] && (await look(episodes[index]))];
  }
}

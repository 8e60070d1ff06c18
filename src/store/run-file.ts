import * as z from 'zod/mini';
import { jsonLines, parseRecord, type JsonRecord } from '../lib/json-records.ts';
import { check, valueIf } from '../core/check.ts';
import {
  compareResults,
  episodeKey,
  logSchema,
  resultSchema,
  type Episode,
  type Result,
} from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { MAX_STORED_DEPTH, parseJson } from '../core/json.ts';
import type { Message } from '../core/message.ts';
import type { TextFile } from '../core/pack.ts';
import { isScored } from '../core/status.ts';
import { lastConversation } from '../core/transcript.ts';
import { configSchema, newRun, runSchema, type Run } from './run.ts';
import { restoreScenes, withSceneChanges } from './scene-changes.ts';

const FORMAT = 'benchtop-run';
const VERSION = 1;

const headerSchema = z.looseObject({
  format: z.literal(FORMAT),
  version: z.int(),
  config: z.looseObject({}),
});
const lineLogSchema = z.extend(logSchema, { steps: z._default(logSchema.shape.steps, () => []) });

export interface RunFile {
  run: Run;
  episodes: Episode[];
  /** Sentences about the parts of the file that could not be read. */
  warnings: string[];
}

export interface NamedRunFile extends RunFile {
  name: string;
}

export function toChatMessage({ role, content, images, calls, callId }: Message): object {
  const pictures = images?.map((url) => ({ type: 'image_url', image_url: { url } }));
  return {
    role,
    content: pictures ? [{ type: 'text', text: content }, ...pictures] : content,
    tool_calls: calls?.map(({ id, ...call }) => ({ id, type: 'function', function: call })),
    tool_call_id: callId,
  };
}

export function headerLine(run: Run): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...run })}\n`;
}

export function episodeLine({ result, log }: Episode): string {
  const steps = withSceneChanges(log.steps, log.opening?.scene);
  const messages = log.messages ?? lastConversation(log).map(toChatMessage);
  return `${JSON.stringify({ ...result, ...log, steps, messages })}\n`;
}

/** The line of an episode whose log is not needed. */
export const resultLine = (result: Result): string => episodeLine({ result, log: { steps: [] } });

export const inFileOrder = (episodes: Episode[]): Episode[] =>
  episodes.toSorted((a, b) => compareResults(a.result, b.result));

/** The lines of a run file. They are not joined, because a long run can exceed the longest possible string. */
export function writeRunFile(run: Run, episodes: Episode[]): string[] {
  return [
    headerLine({ ...run, origin: undefined, verification: undefined }),
    ...inFileOrder(episodes).map(episodeLine),
  ];
}

function readHeader({ place, source }: JsonRecord, name: string, isBackup: boolean): Run {
  const json = parseJson(source);
  if (json === undefined && source.includes(`"${FORMAT}"`))
    throw new InputError(`${name} is cut off or damaged in its first line, which describes the run.`);
  if (!z.object({ format: z.literal(FORMAT) }).safeParse(json).success) {
    throw new InputError(
      `${name} is not a run file: its first line should be JSON with "format":"${FORMAT}".`,
    );
  }
  // A newer header may have any other shape, so its version is read first.
  const { version } = check(z.pick(headerSchema, { version: true }), json, place);
  if (version > VERSION) {
    throw new InputError(
      `${name} is a ${FORMAT} file of version ${version}, made by a newer Benchtop. Update to open it.`,
    );
  }
  const { config, ...fields } = check(headerSchema, json, place);
  // Only the receiver can say where a run came from, and what replay has shown of it.
  const dropped = ['format', 'version', 'verification', ...(isBackup ? [] : ['origin'])];
  const rest = Object.fromEntries(Object.entries(fields).filter(([key]) => !dropped.includes(key)));
  // The format allows any `config`. One that Benchtop does not understand, from another program, is kept under
  // `original`.
  const spec = typeof config.model === 'string' ? config.model : 'unknown';
  const understood =
    valueIf(configSchema, config) ?? configSchema.parse({ model: { spec }, packs: [], original: config });
  return check(runSchema, { ...newRun(understood), ...rest }, place);
}

export function readEpisodeLine(record: JsonRecord): Episode {
  if (record.source.trimStart().startsWith(`{"format":"${FORMAT}"`))
    throw new InputError(
      `${record.place}: another run starts here. Keep run files apart, and join them by merging.`,
    );
  const { opening, steps, tail, pending, lastFailure, closing, messages, ...result } = check(
    resultSchema,
    parseRecord(record),
    record.place,
  );
  if (isScored(result.status) && result.score === null) {
    throw new InputError(
      `${record.place}: the field "score" should be a number, as the status is ${result.status}.`,
    );
  }
  restoreScenes(steps, opening, record.place);
  const log = check(
    lineLogSchema,
    { opening, steps, tail, pending, lastFailure, closing, messages: opening ? undefined : messages },
    record.place,
  );
  return { result: { ...result, score: isScored(result.status) ? result.score : null }, log };
}

/** Whether an episode has a score or a reply. One that has neither can be played afresh, and nothing is lost. */
export function holdsWork({ score, stepCount = 0, modelCalls = 0 }: Result): boolean {
  return score !== null || stepCount + modelCalls > 0;
}

/** Keeps one of each episode: a scored one if there is any, of those one with a task hash, and of those the last. */
export function withoutRepeats(episodes: Episode[]): Episode[] {
  const rankOf = ({ result }: Episode): number =>
    2 * Number(result.score !== null) + Number(result.taskHash !== undefined);
  const kept = new Map<string, Episode>();
  for (const episode of episodes) {
    const key = episodeKey(episode.result);
    if (rankOf(episode) >= rankOf(kept.get(key) ?? episode)) kept.set(key, episode);
  }
  return [...kept.values()];
}

/** The lines of a file without the last one if that is cut off, and a warning about it. */
export function wholeLines(lines: JsonRecord[]): { records: JsonRecord[]; warnings: string[] } {
  const last = lines.at(-1);
  if (!last || parseJson(last.source, MAX_STORED_DEPTH) !== undefined)
    return { records: lines, warnings: [] };
  return {
    records: lines.slice(0, -1),
    warnings: [`${last.place} is cut off, so that episode is lost. The lines before it were read.`],
  };
}

/** Reads a run file from its lines, one at a time. `keep` gives what is held of each episode. */
export function readRunLines<Line extends JsonRecord>(
  name: string,
  lines: Iterable<Line>,
  keep: (episode: Episode, line: Line) => Episode,
  isBackup = false,
): RunFile {
  const all: Episode[] = [];
  let run: Run | undefined;
  let last: Line | undefined;
  for (const line of lines) {
    if (last) all.push(keep(readEpisodeLine(last), last));
    if (run) last = line;
    else run = readHeader(line, name, isBackup);
  }
  if (!run) throw new InputError(`${name} is empty.`);
  const { warnings } = wholeLines(last ? [last] : []);
  if (last && warnings.length === 0) all.push(keep(readEpisodeLine(last), last));
  const episodes = withoutRepeats(all);
  if (warnings.length > 0 && run.planned)
    warnings.push(`${name} has ${episodes.length} of the run's ${run.planned} episodes.`);
  return { run, episodes, warnings };
}

/** Reads a run file. One that was cut off still gives its whole lines. Only a backup's run keeps its `origin`. */
export function readRunFile(file: TextFile & { isBackup?: boolean }): RunFile {
  return readRunLines(file.name, jsonLines(file), (episode) => episode, file.isBackup);
}

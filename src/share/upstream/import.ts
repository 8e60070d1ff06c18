import { jsonLines, type JsonRecord } from '../../lib/json-records.ts';
import { InputError } from '../../core/errors.ts';
import { replaceOutsideStrings } from '../../core/json-scan.ts';
import { groupBy } from '../../core/group-by.ts';
import type { PackSource, TextFile } from '../../core/pack.ts';
import { wholeLines, withoutRepeats, type NamedRunFile } from '../../store/run-file.ts';
import { configSchema, newRun, UNNAMED_MODEL } from '../../store/run.ts';
import { readEntry, type Entry } from './entry.ts';
import { convertLog, leavesOutRepeats, type UpstreamLog } from './episodes.ts';
import { inferKind, kindNamed, loadKinds, type Kind } from './kinds.ts';

const ORIGIN =
  "Imported from AgentBench's logs. The prompts, client and environments were upstream's, not Benchtop's.";

export interface ImportedRun extends NamedRunFile {
  lacksData?: boolean;
}

interface Part {
  name: string;
  folder: string[];
  entries: Entry[];
  warnings: string[];
}

const foldersOf = (name: string): string[] => name.split(/[\\/]/).slice(0, -1);
const hasResults = ({ entries }: Part): boolean => entries.some(({ failure }) => !failure);

/** Python's JSON has words for numbers that JSON lacks. */
function withoutNaN({ place, source }: JsonRecord): JsonRecord {
  if (!/NaN|Infinity/.test(source)) return { place, source };
  return { place, source: replaceOutsideStrings(source, /NaN|-?Infinity/, () => 'null') };
}

function readPart(file: TextFile, traces: TextFile[]): Part {
  const { records, warnings } = wholeLines(jsonLines(file).map(withoutNaN));
  const folder = foldersOf(file.name);
  const findTrace = (path: string): string | undefined =>
    traces.find(({ name }) => name.replaceAll('\\', '/') === [...folder, path].join('/'))?.text;
  const entries = records.map((record) => readEntry(record, findTrace));
  if (entries.length === 0) throw new InputError(`${file.name} is cut off before the end of its first line.`);
  return { name: file.name, folder, entries, warnings };
}

/** An `error.jsonl` does not show its environment, so it goes with the `runs.jsonl` beside it. */
function joinErrors(parts: Part[]): Part[] {
  return [...groupBy(parts, ({ folder }) => folder.join('/')).values()].flatMap((together) => {
    const [main, other] = together.filter(hasResults);
    if (!main || other) return together;
    const all = [...together.filter((part) => part !== main), main];
    return {
      ...main,
      entries: all.flatMap(({ entries }) => entries),
      warnings: all.flatMap(({ warnings }) => warnings),
    };
  });
}

/** A log's model and task set are in its lines, or in its path `<agent>/<task>/runs.jsonl`, or nowhere. */
function splitLogs(
  part: Part,
  kinds: Kind[],
): (UpstreamLog & { part: Part; model: string; owner: string })[] {
  const { name, folder } = part;
  return [...groupBy(part.entries, ({ model, task }) => JSON.stringify([model, task])).values()].map(
    (entries) => {
      const named = entries[0]?.task ?? folder.at(-1) ?? '';
      const kind = inferKind(kinds, entries) ?? kindNamed(kinds, named);
      if (!kind) {
        throw new InputError(
          `${name} does not show which of AgentBench's environments it is from. Give its whole folder, such as dbbench-std.`,
        );
      }
      const set = kindNamed(kinds, named) === kind ? named : undefined;
      const model = entries[0]?.model ?? (set && folder.at(-2));
      const owner = entries[0]?.model ? `${name} (${model})` : model ? folder.slice(0, -1).join('/') : name;
      return { kind, set, entries, part, model: model ?? UNNAMED_MODEL, owner };
    },
  );
}

/** Reads AgentBench's own logs into one run for each agent. `read` gives the official files that are at hand. */
export async function importUpstream(
  files: TextFile[],
  traces: TextFile[],
  read: PackSource['read'],
): Promise<ImportedRun[]> {
  const kinds = await loadKinds();
  const logs = joinErrors(files.map((file) => readPart(file, traces))).flatMap((part) =>
    splitLogs(part, kinds),
  );
  const runs: ImportedRun[] = [];
  // Two logs of one pack, as from runs at different times, stay apart.
  const seen = new Map<string, number>();
  const runKey = ({ owner, kind, set }: (typeof logs)[number], index: number): string => {
    const key = JSON.stringify([owner, kind.env, /\bdev\b/.test(set ?? '')]);
    if (!seen.has(key)) seen.set(key, index);
    return seen.get(key) === index ? owner : `${owner} (${set})`;
  };
  for (const [name, members] of groupBy(logs, (log) => runKey(log, logs.indexOf(log)))) {
    const isAbridged = members.some(({ entries }) => leavesOutRepeats(entries));
    const converted = await Promise.all(members.map((log) => convertLog(log, read, isAbridged)));
    const episodes = withoutRepeats(converted.flatMap((log) => log.episodes));
    const notes = converted.flatMap((log) => log.notes);
    const times = members.flatMap(({ entries }) => entries.flatMap(({ time }) => time ?? []));
    const began = new Date(times.reduce((first, time) => Math.min(first, time), Date.now()));
    const trials = episodes.reduce((most, { result }) => Math.max(most, result.trial + 1), 1);
    // With no packs the run offers no Resume, which would mix our episodes with upstream's.
    const config = {
      model: { spec: members[0]?.model },
      packs: [],
      trials: Math.min(trials, 1000),
      imported: 'AgentBench',
    };
    const run = newRun(configSchema.parse(config));
    runs.push({
      name,
      run: { ...run, created: began.toJSON() ?? run.created, info: { notes: [ORIGIN, ...notes] } },
      episodes,
      warnings: [...new Set(members.flatMap(({ part }) => part.warnings)), ...notes],
      lacksData: converted.some(({ lacksData }) => lacksData),
    });
  }
  return runs;
}

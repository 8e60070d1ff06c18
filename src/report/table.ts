import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { asProgress, estimate, mainScore, onlyScored, progressOf, type Estimate } from '../core/metrics.ts';
import { comparePaired, type Paired } from '../core/paired.ts';
import { mean } from '../core/statistics.ts';
import type { Work } from '../lib/slices.ts';
import { count } from '../lib/words.ts';
import { exhibitsOf } from '../packs/gallery.ts';
import { costOf } from '../run/spending.ts';
import type { Run } from '../store/run.ts';
import { nameOf, waysOf } from './agent-name.ts';
import { scoresByTask, type Played } from './compare.ts';
import { entrantsOf, type Entrant } from './entrants.ts';
import type { Mark } from './mark.ts';
import { marksOf } from './marks.ts';
import { describeMishaps, reportPacks, totalUsage, withLabels } from './report.ts';
import { overallLacks, overallOf } from './standing.ts';
import { columnOf, columnsOf, type Column } from './table/columns.ts';
import { barOn, commonTasks, sharedByAll, shortOf } from './table/ranking.ts';
import { lookedBackNotes, pairable, sideBySideNotes, versionedKeys, type Part } from './versions.ts';

/** The one table of an experiment, a comparison and the leaderboard. Every form of it is drawn from a `Table`. */

/** How a table of results is drawn up, apart from who is in it. It is plain JSON, so that a link can carry it. */
export interface TableSpec {
  title: string;
  /** For a quick check: only the tasks that every entrant has played count, and the verdict goes by progress. */
  quick?: boolean;
  /** Whether the score is the paper's overall score, in place of the mean over the columns. */
  overall?: boolean;
}

/** What an episode took on average, as far as that was counted. */
export interface Costs {
  tokens?: number;
  ms?: number;
  money?: number;
}

export interface Row {
  name: string;
  /** What the name does not say of the set-up. */
  facts: string[];
  marks: Mark[];
  runs: Run[];
  estimate: Estimate;
  progress: number | null;
  /** How many tasks it was scored on, and how many episodes failed through no fault of its own. */
  tasks: number;
  unscored: number;
  /** Its score in each column that it played, by the column's id. */
  cells: Map<string, number>;
  costs: Costs;
  /** Counts from 1. Equal scores share a rank. */
  rank?: number;
  /** Why it has no rank. */
  unranked?: string;
  /** The leader against this entrant, on the tasks that both played. */
  versus?: Paired;
}

export interface Table extends TableSpec {
  /** What the score measures. */
  metric: string;
  columns: Column[];
  /** The ranked rows come first, from the best down. */
  rows: Row[];
  notes: string[];
}

function factsOf({ name, run, played }: Entrant): string[] {
  const { config, info } = run;
  const protocols = new Set(played.flatMap(({ result }) => result.protocol ?? []));
  const facts = [
    config.name && nameOf({ ...run, config: { ...config, name: undefined } }),
    info?.quantisation,
    config.protocol && [...protocols].join(', '),
    ...waysOf(run),
    config.only && !config.fork && 'tasks chosen by id',
    config.levels && `level ${config.levels.join(', ')}`,
    config.seed !== 0 && `seed ${config.seed}`,
  ];
  return facts.filter((fact): fact is string => Boolean(fact) && !`, ${name},`.includes(`, ${fact},`));
}

function costsOf(scored: Result[], { price }: Run['config']): Costs {
  const { usage, ms } = totalUsage(scored);
  const { input = 0, output = 0 } = usage;
  const each = (total?: number): number | undefined => (total ? total / scored.length : undefined);
  return {
    tokens: each(input + output),
    ms: each(ms),
    money: each(price && costOf({ input, output }, price)),
  };
}

function rowOf(entrant: Entrant, keyOf: (played: Played) => string, { overall }: TableSpec): Row {
  const { name, run, runs, played } = entrant;
  const given = played.map(({ result }) => result);
  // The rounds of one entrant have different tasks under the same ids.
  const scored = onlyScored(played.map((one) => ({ ...withLabels(one.result), task: keyOf(one) })));
  const columns = [...groupBy(scored, columnOf)];
  const reports = overall ? reportPacks(given) : [];
  const lacks = overall ? overallLacks(given, reports) : [];
  const marks = new Map(runs.flatMap(marksOf).map((mark) => [mark.text, mark]));
  return {
    name,
    facts: factsOf(entrant),
    marks: [...marks.values()],
    runs,
    estimate: overall ? (overallOf(given, reports) ?? estimate([])) : estimate(scored, columnOf),
    progress: scored.length > 0 ? mean(columns.map(([, own]) => mainScore(asProgress(own)) ?? 0)) : null,
    tasks: new Set(scored.map(({ task }) => task)).size,
    unscored: given.filter(({ score, status }) => score === null && status !== 'cancelled').length,
    cells: new Map(columns.map(([id, own]) => [id, mainScore(own) ?? 0])),
    costs: costsOf(scored, run.config),
    unranked:
      lacks.length > 0 ? `${count(lacks.length, 'set is', 'sets are')} not whole and official` : undefined,
  };
}

/** Leaves each entrant only the tasks that all were scored on. One that has not begun, or gets no rank, takes none away. */
function onSharedTasks(entrants: Entrant[], keyOf: (played: Played) => string): Entrant[] {
  const begun = entrants
    .filter(({ runs }) => !barOn(runs))
    .map(({ played }) => scoresByTask(played, undefined, keyOf))
    .filter(({ size }) => size > 0);
  const counts = (played: Played): boolean =>
    played.result.score === null || begun.every((tasks) => tasks.has(keyOf(played)));
  return entrants.map((entrant) => ({ ...entrant, played: entrant.played.filter(counts) }));
}

function metricOver(columns: Column[], { overall }: TableSpec): string {
  if (overall) return 'AgentBench overall score';
  const [metric = 'score', ...others] = new Set(columns.map((column) => column.metric));
  return others.length > 0 ? `mean score over ${count(columns.length, 'environment')}` : metric;
}

/** Draws up the table. Each group of runs gets a row. */
export function* tabulate(spec: TableSpec, groups: Part[][]): Work<Table> {
  const all = entrantsOf(groups);
  yield;
  const keyOf = versionedKeys(all.flatMap(({ played }) => played));
  const entrants = spec.quick ? onSharedTasks(all, keyOf) : all;
  const entries: { row: Row; entrant: Entrant; scores: Map<string, number> }[] = [];
  for (const entrant of entrants) {
    yield;
    const row = rowOf(entrant, keyOf, spec);
    row.unranked = barOn(entrant.runs) ?? row.unranked;
    const scored = row.estimate.score === null ? [] : entrant.played;
    entries.push({ row, entrant, scores: scoresByTask(scored, spec.quick ? progressOf : undefined, keyOf) });
  }

  yield;
  const tasksOf = ({ scores }: (typeof entries)[number]): Set<string> => new Set(scores.keys());
  const common = commonTasks(entries.filter(({ row }) => !row.unranked).map(tasksOf));
  for (const entry of entries) entry.row.unranked ??= shortOf(common, tasksOf(entry));
  const ranked = entries.filter(({ row }) => !row.unranked);
  const shared = sharedByAll(ranked.map(tasksOf), common);
  const merits = new Map<Row, number>();
  for (const { row, entrant } of shared && !spec.overall && !spec.quick ? ranked : []) {
    yield;
    const results = entrant.played
      .filter((one) => shared?.has(keyOf(one)))
      .map(({ result }) => withLabels(result));
    merits.set(
      row,
      mean([...groupBy(onlyScored(results), columnOf).values()].map((own) => mainScore(own) ?? 0)),
    );
  }
  // Rounding keeps equal scores equal, whatever the order in which they were summed.
  const meritOf = (row: Row): number =>
    Number((merits.get(row) ?? (spec.quick ? row.progress : row.estimate.score) ?? -1).toFixed(9));
  entries.sort(
    ({ row: a }, { row: b }) =>
      Number(Boolean(a.unranked)) - Number(Boolean(b.unranked)) ||
      (a.unranked ? b.tasks - a.tasks : 0) ||
      meritOf(b) - meritOf(a) ||
      b.tasks - a.tasks,
  );
  const rows = entries.map(({ row }) => row);
  const leader = entries.find(({ row }) => !row.unranked);
  for (const { row, scores } of entries) {
    yield;
    if (!row.unranked) row.rank = 1 + rows.findIndex((other) => meritOf(other) === meritOf(row));
    if (leader && row !== leader.row && !barOn(row.runs)) row.versus = comparePaired(leader.scores, scores);
  }

  yield;
  const played = all.flatMap((entrant) => entrant.played);
  const columns = columnsOf(
    onlyScored(entrants.flatMap((entrant) => entrant.played.map(({ result }) => result))),
  );
  const notes = spec.quick
    ? pairable([played]).notes
    : [...sideBySideNotes(played), ...lookedBackNotes(played)];
  if (merits.size > 0)
    notes.push(
      `The entrants were not all scored on the same tasks. The ranks go by the ${count(shared?.size ?? 0, 'task')} that they share.`,
    );
  for (const { name, played: own } of all)
    notes.push(...describeMishaps(own.map(({ result }) => result)).map((text) => `${name}: ${text}`));
  const exhibits = exhibitsOf(all.flatMap(({ runs }) => runs));
  notes.unshift(...exhibits.map(({ title, warning }) => `${title}: ${warning}`));
  return { ...spec, metric: metricOver(columns, spec), columns, rows, notes };
}

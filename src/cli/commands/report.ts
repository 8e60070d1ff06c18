import { atOnce } from '../../lib/slices.ts';
import { count } from '../../lib/words.ts';
import type { Episode } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import type { Fault } from '../../core/world.ts';
import { addressOf, runLabel, waysOf } from '../../report/agent-name.ts';
import type { Played } from '../../report/compare.ts';
import {
  describeBaselines,
  describeInfo,
  describeInterval,
  describeLevels,
  describePaired,
  describeRate,
  describeRepeats,
  describeUsage,
  FAULT_MEANINGS,
  measuresOf,
  percent,
  ratesOf,
} from '../../report/describe.ts';
import { describeConfounders, hasNoScore } from '../../report/identity.ts';
import { marksOf } from '../../report/marks.ts';
import { noiseDrops } from '../../report/noise-drop.ts';
import type { PaperRun } from '../../report/paper-table.ts';
import { passRatesByLevel, type LevelRate } from '../../report/rates.ts';
import { reportPacks, type PackReport } from '../../report/report.ts';
import { aimsAtPaper, indexOf, overallLacks, overallOf, type Index } from '../../report/standing.ts';
import { describeVersions, poolable, sideBySideNotes, type Part } from '../../report/versions.ts';
import { withoutRepeats, type RunFile } from '../../store/run-file.ts';
import type { Run } from '../../store/run.ts';
import { playedBy, versionsOf } from '../../store/versions.ts';
import { describeCauses } from '../describe-causes.ts';
import { describePaper } from '../describe-paper.ts';
import { parseFlags } from '../flags.ts';
import { describeResult } from '../progress.ts';
import { readRunInputs } from '../run-inputs.ts';
import { plain, tell } from '../terminal.ts';

interface SetUp {
  run: Run;
  episodes: Episode[];
  packs: PackReport[];
  index?: Index;
  levels: LevelRate[];
}

const playedIn = ({ run, episodes }: Pick<RunFile, 'run' | 'episodes'>): Played[] =>
  episodes.map(({ result }) => ({ run, result }));

/** Files are pooled only if the same agent played the same versions of their tasks in the same way, as in the shards of one run. */
function poolBySetUp(files: RunFile[]): SetUp[] {
  const all = new Map(files.flatMap(({ episodes }) => episodes.map((episode) => [episode.result, episode])));
  return poolable(files.map((file) => ({ run: file.run, played: playedIn(file) }))).map((parts) => {
    const played = parts.flatMap((part) => part.played);
    const episodes = withoutRepeats(played.map(({ result }) => all.get(result) as Episode));
    const counted = hasNoScore((parts[0] as Part).run) ? [] : episodes.map(({ result }) => result);
    return {
      run: { ...(parts[0] as Part).run, ...playedBy(parts.flatMap(({ run }) => versionsOf(run))) },
      episodes,
      packs: reportPacks(counted),
      index: indexOf(counted),
      levels: passRatesByLevel(counted),
    };
  });
}

/** What may count in the paper's overall score: all set-ups together, if they use one model and no pack occurs twice. */
function forPaper(setUps: SetUp[]): PaperRun | undefined {
  const reports = setUps.flatMap(({ packs }) => packs);
  const [first, ...others] = setUps;
  const oneModel = setUps.every(({ run }) => run.config.model.spec === first?.run.config.model.spec);
  if (!first || !oneModel || new Set(reports.map(({ pack }) => pack)).size < reports.length) return undefined;
  const results = setUps.flatMap(({ run, episodes }) =>
    hasNoScore(run) ? [] : episodes.map(({ result }) => result),
  );
  return { runs: [first.run, ...others.map(({ run }) => run)], results, reports };
}

function describePack(report: PackReport): string[] {
  const { pack, score, statuses, withoutFlagged: clean, parts, faults, protocols } = report;
  const details = [
    ratesOf(report).map(describeRate).join('; '),
    report.baselines && describeBaselines(report.baselines),
    report.repeats.map(describeRepeats).join('; '),
    clean &&
      `without ${count(clean.flagged, 'flagged episode')}: ${percent(clean.score)} (${describeInterval(clean)})`,
    Object.entries(parts)
      .map(([name, value]) => `${name} ${percent(value)}`)
      .join(', '),
    measuresOf(report)
      .map(([name, value]) => `${name} ${report.rates.includes(name) ? percent(value) : value.toFixed(3)}`)
      .join(', '),
    Object.entries(statuses)
      .map(([status, number]) => `${number} ${status}`)
      .join(', '),
    ...Object.entries(faults).map(
      ([fault, number]) => `${count(number, 'reply', 'replies')} ${FAULT_MEANINGS[fault as Fault]}`,
    ),
    describeUsage(report).join(', '),
    ...report.differences,
  ];
  const heading = `${[pack, ...protocols].join(', ')}: ${percent(score)} (${describeInterval(report)}), ${report.metric}`;
  return [`  ${heading}`, ...details.filter(Boolean).map((line) => `    ${line}`)];
}

function describeIndex(index: Index | undefined): string[] {
  if (!index || index.environments < 2) return [];
  const areas = Object.entries(index.areas).map(([area, { score }]) => `${area} ${percent(score)}`);
  const name = `${index.quick ? 'Quick' : 'Benchtop'} index over ${index.environments} environments`;
  return [`  ${name}: ${percent(index.score)} (${describeInterval(index)}); ${areas.join(', ')}`];
}

function describeRun(run: Run): string[] {
  const { config, info, benchtop, versions } = run;
  const facts = [
    runLabel(config),
    config.imported && `begun ${run.created}`,
    addressOf(run),
    ...waysOf(run),
    ...describeInfo(info),
    (benchtop ?? versions) && `played by ${describeVersions([run])}`,
  ];
  const notes = [...marksOf(run).map(({ text, meaning }) => `${text}: ${meaning}`), ...(info?.notes ?? [])];
  return [facts.filter(Boolean).join(' · '), ...notes.map((note) => `  ${note}`)];
}

export async function describeRuns(files: RunFile[], withTables = false): Promise<string> {
  const setUps = poolBySetUp(files);
  const causes = await Promise.all(setUps.map(({ run, episodes }) => describeCauses(episodes, run.config)));
  const lines = setUps.flatMap(({ run, packs, index, levels, episodes }, place) => [
    ...describeRun(run),
    ...(episodes.length > 0 ? packs.flatMap(describePack) : ['  No episodes.']),
    ...(hasNoScore(run) ? episodes.map(({ result }) => `  ${describeResult(result)}`) : []),
    ...describeIndex(index),
    ...(levels.length > 0 ? [`  ${describeLevels(levels)}`] : []),
    ...(causes[place] ?? []).map((line) => `  ${line}`),
  ]);
  const sides = setUps.map((setUp) => ({ run: setUp.run, played: playedIn(setUp) }));
  const notes = sideBySideNotes(files.flatMap(playedIn));
  for (const { clean, noise, paired, changed, notes: own } of atOnce(noiseDrops(sides))) {
    const unpaired = changed > 0 ? 'no task can be paired.' : 'it acted on no task.';
    lines.push(
      `${runLabel(clean.run.config)} under ${noise}, against clean: ${paired ? describePaired(paired) : unpaired}`,
      ...(changed > 0 ? own.slice(0, 1).map((note) => `  ${note}`) : []),
    );
  }
  lines.push(...notes);
  if (files.some(({ run }) => run.config.imported))
    lines.push(
      'These causes come from the logs alone. benchtop explain --data replays them, and can tell more.',
    );
  const warning = describeConfounders(setUps.map(({ run }) => run));
  if (warning) lines.push(warning);
  const whole = forPaper(setUps);
  for (const paper of whole ? [whole] : setUps.flatMap((setUp) => forPaper([setUp]) ?? []))
    lines.push(...describePaper(paper, withTables));
  return lines.join('\n');
}

export async function report(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      paper: { type: 'boolean' },
      data: { type: 'string', multiple: true },
    },
  });
  if (positionals.length === 0) throw new InputError('benchtop report needs at least one run file.');
  const files = await readRunInputs(positionals, values.data);
  files.flatMap(({ warnings }) => warnings).forEach(tell);

  if (!values.json) {
    console.log(plain(await describeRuns(files, values.paper)));
    return 0;
  }
  const setUps = poolBySetUp(files);
  const packs = setUps.flatMap(({ run: { config, benchtop, versions }, packs }) =>
    packs.map((pack) => ({
      ...pack,
      name: config.name,
      model: config.model.spec,
      agent: config.agent?.name,
      benchtop,
      versions,
      settings: config.settings,
      noise: config.noise,
      failuresOf: config.retry?.run,
    })),
  );
  const levels = setUps.flatMap(({ run: { config }, levels }) =>
    levels.map((level) => ({ ...level, name: config.name, model: config.model.spec })),
  );
  const paper = forPaper(setUps);
  const overall = (paper && overallOf(paper.results, paper.reports)?.score) ?? null;
  const lacks = paper && aimsAtPaper(paper.reports) ? overallLacks(paper.results, paper.reports) : undefined;
  const notes = sideBySideNotes(files.flatMap(playedIn));
  console.log(JSON.stringify({ packs, levels, overall, overallLacks: lacks, notes }, null, 2));
  return 0;
}

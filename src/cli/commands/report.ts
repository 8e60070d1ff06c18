import { count } from '../../common/words.ts';
import type { Episode } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/group-by.ts';
import { overallScore } from '../../core/metrics.ts';
import { describeSettings } from '../../core/settings.ts';
import type { Fault } from '../../core/world.ts';
import { findConfounders, setUpOf } from '../../run/compare.ts';
import {
  describeBaselines,
  describeInfo,
  describeInterval,
  describePaired,
  describeRepeats,
  describeUsage,
  FAULT_MEANINGS,
  percent,
} from '../../run/describe.ts';
import { findingsOf, PATTERNS } from '../../run/findings.ts';
import { noiseDrops } from '../../run/noise-drop.ts';
import { reportPacks, type PackReport } from '../../run/report.ts';
import { indexOf, type Index } from '../../run/standing.ts';
import { withoutRepeats, type RunFile } from '../../store/run-file.ts';
import type { Run } from '../../store/run.ts';

import { parseFlags } from '../flags.ts';
import { readRunInputs } from '../run-inputs.ts';
import { plain, tell } from '../terminal.ts';

interface SetUp {
  run: Run;
  episodes: Episode[];
  packs: PackReport[];
  index?: Index;
}

/** Files are pooled only if the same agent played them in the same way, as shards of one run are. */
function poolBySetUp(files: RunFile[]): SetUp[] {
  return [...groupBy(files, ({ run }) => setUpOf(run)).values()].map((members) => {
    const episodes = withoutRepeats(members.flatMap((file) => file.episodes));
    const results = episodes.map(({ result }) => result);
    return {
      run: (members[0] as RunFile).run,
      episodes,
      packs: reportPacks(results),
      index: indexOf(results),
    };
  });
}

/** The paper's score needs one model, and one result for each pack. */
function overallOf(setUps: SetUp[]): number | null {
  const packs = setUps.flatMap((setUp) => setUp.packs);
  const scores = new Map(packs.map(({ pack, score, unofficial }) => [pack, unofficial ? null : score]));
  const oneModel = new Set(setUps.map(({ run }) => run.config.model.spec)).size === 1;
  return oneModel && scores.size === packs.length ? overallScore(scores) : null;
}

function describePack(report: PackReport): string[] {
  const { pack, score, statuses, withoutFlagged: clean, parts, metrics, faults, protocols } = report;
  const details = [
    report.baselines && describeBaselines(report.baselines),
    report.repeats.map(describeRepeats).join('; '),
    clean &&
      `without ${count(clean.flagged, 'flagged episode')}: ${percent(clean.score)} (${describeInterval(clean)})`,
    Object.entries(parts)
      .map(([name, value]) => `${name} ${percent(value)}`)
      .join(', '),
    Object.entries(metrics)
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
  const heading = `${[pack, ...protocols].join(', ')}: ${percent(score)} (${describeInterval(report)})`;
  return [`  ${heading}`, ...details.filter(Boolean).map((line) => `    ${line}`)];
}

function describeIndex(index: Index | undefined): string[] {
  if (!index || index.environments < 2) return [];
  const areas = Object.entries(index.areas).map(([area, { score }]) => `${area} ${percent(score)}`);
  const name = `${index.quick ? 'Quick' : 'Benchtop'} index over ${index.environments} environments`;
  return [`  ${name}: ${percent(index.score)} (${describeInterval(index)}); ${areas.join(', ')}`];
}

function describeFindings(episodes: Episode[]): string[] {
  return [...groupBy(episodes.flatMap(findingsOf), ({ pattern }) => pattern)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, { length }]) => `  ${PATTERNS[name].title}: ${count(length, 'failed episode')}.`);
}

export function describeRuns(files: RunFile[]): string {
  const setUps = poolBySetUp(files);
  const lines = setUps.flatMap(({ run: { config, info }, packs, index, episodes }) => [
    [config.model.spec, ...describeSettings(config.settings), ...describeInfo(info)].join(' · '),
    ...(info?.notes ?? []).map((note) => `  ${note}`),
    ...(packs.length > 0 ? packs.flatMap(describePack) : ['  No episodes.']),
    ...describeIndex(index),
    ...describeFindings(episodes),
  ]);
  const sides = setUps.map(({ run, episodes }) => ({
    run,
    played: episodes.map(({ result }) => ({ run, result })),
  }));
  for (const { clean, noise, paired } of noiseDrops(sides)) {
    lines.push(
      `${clean.config.model.spec} under ${noise}, against clean: ${paired ? describePaired(paired) : 'it acted on no task.'}`,
    );
  }
  const confounders = findConfounders(setUps.map(({ run }) => run));
  if (confounders.length > 0) lines.push(`These runs also differ in: ${confounders.join(', ')}.`);
  const overall = overallOf(setUps);
  if (overall !== null) lines.push(`Overall, by the paper's weights: ${overall.toFixed(2)}`);
  return lines.join('\n');
}

export async function report(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean' }, data: { type: 'string', multiple: true } },
  });
  if (positionals.length === 0) throw new InputError('benchtop report needs at least one run file.');
  const files = await readRunInputs(positionals, values.data);
  files.flatMap(({ warnings }) => warnings).forEach(tell);

  if (!values.json) {
    console.log(plain(describeRuns(files)));
    return 0;
  }
  const setUps = poolBySetUp(files);
  const packs = setUps.flatMap(({ run: { config }, packs }) =>
    packs.map((pack) => ({
      ...pack,
      model: config.model.spec,
      settings: config.settings,
      noise: config.noise,
    })),
  );
  console.log(JSON.stringify({ packs, overall: overallOf(setUps) }, null, 2));
  return 0;
}

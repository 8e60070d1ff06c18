import { FEWEST_TASKS, type Paired } from '../../core/paired.ts';
import { mean } from '../../core/statistics.ts';
import { listed } from '../../lib/listed.ts';
import { count } from '../../lib/words.ts';
import { describePaired, describeShortage, percent } from '../describe.ts';
import type { Row, Table } from '../table.ts';
import { isUnconfirmed, scoreText } from './text.ts';

/** What a table comes to, in plain words first. */
export interface Verdict {
  headline: string;
  sentences: string[];
  /** The statistics behind it, for whoever asks. */
  tests: string[];
}

type Rival = Row & { versus: Paired };

const MOST_NAMED = 3;

/** A name that could be read as a list is put in quotes. */
const called = ({ name }: Row): string => (/, | and /.test(name) ? `“${name}”` : name);

function namesOf(rows: Row[]): string {
  const names = rows.map(called);
  if (names.length <= MOST_NAMED) return listed(names);
  return listed([...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} others`]);
}

/** Against random moves in just the environments that the entrant played. */
function againstChance({ cells, tasks, estimate, runs }: Row, { columns, overall }: Table): string[] {
  if (tasks < FEWEST_TASKS) return [`${count(tasks, 'task')} cannot show how good it is.`];
  const chance = mean(
    columns.filter(({ id }) => cells.has(id)).map(({ baselines }) => baselines?.random ?? NaN),
  );
  if (overall || Number.isNaN(chance) || !estimate.interval || runs.some(({ config }) => config.noise))
    return [];
  const standing =
    estimate.interval[0] > chance
      ? 'so it is clearly better than chance'
      : estimate.interval[1] < chance
        ? 'so it is worse than chance'
        : 'and these tasks cannot tell it from that';
  return [
    `Random moves score ${percent(chance)} in ${cells.size > 1 ? 'these environments' : 'this environment'}, ${standing}.`,
  ];
}

function describeLeader(leader: Row, table: Table): string {
  const progress = table.quick ? `, with ${percent(leader.progress)} progress` : '';
  return `${called(leader)} scores ${scoreText(leader.estimate.score, table)} (${table.metric}) on ${count(leader.tasks, 'task')}${progress}`;
}

function among(leader: Row, rivals: Rival[], table: Table): Omit<Verdict, 'tests'> {
  const ahead = rivals.filter(({ versus }) => versus.better === 1);
  const close = rivals.filter(({ versus }) => versus.more);
  const sentences = [`${describeLeader(leader, table)}.`];
  if (table.quick)
    sentences.push('The verdict goes by progress, which credits the steps on the way to a pass.');
  if (ahead.length > 0) {
    const headline = `${namesOf(ahead)} ${ahead.length > 1 ? 'do' : 'does'} better than ${called(leader)} on the tasks that they share`;
    return { headline, sentences };
  }
  if (close.length === 0)
    return {
      headline: `${called(leader)} does better than ${rivals.length > 1 ? 'each of the others' : namesOf(rivals)}`,
      sentences,
    };
  const hardest = close.flatMap(({ versus }) => versus.more ?? []).sort((a, b) => b.tasks - a.tasks);
  const behind = rivals.filter((rival) => !close.includes(rival));
  if (behind.length > 0) sentences.push(`It does better than ${namesOf(behind)}.`);
  return {
    headline: `Too close to call between ${namesOf([leader, ...close])}`,
    sentences: [...hardest.slice(0, 1).map(describeShortage), ...sentences],
  };
}

export function verdictOn(table: Table): Verdict {
  const [leader, ...others] = table.rows;
  if (!leader?.rank) {
    const hasScores = table.rows.some(({ tasks }) => tasks > 0);
    return {
      headline: hasScores ? 'Nothing here can be ranked' : 'No verdict yet',
      sentences: [],
      tests: [],
    };
  }
  const paired = others.filter((row): row is Rival => row.versus !== undefined);
  const ranked = paired.filter(({ rank }) => rank);
  const rivals = ranked.length > 0 ? ranked : paired.filter(({ versus }) => versus.tasks >= FEWEST_TASKS);
  const left = others.filter((row) => !rivals.includes(row as Rival));
  const aside =
    left.length > 0 ? [`The verdict leaves out ${namesOf(left)}, for the reason in the table.`] : [];
  const doubt = isUnconfirmed(leader)
    ? [`Replay has not confirmed all the scores of ${called(leader)}.`]
    : [];
  const tests = paired.map(
    ({ name, versus }) => `${called(leader)} against ${name}: ${describePaired(versus)}`,
  );
  if (tests.length > 1) tests.push('Of many comparisons, one may show a small p by chance.');
  const { headline, sentences } =
    rivals.length > 0
      ? among(leader, rivals, table)
      : { headline: describeLeader(leader, table), sentences: againstChance(leader, table) };
  return { headline, sentences: [...sentences, ...doubt, ...aside], tests };
}

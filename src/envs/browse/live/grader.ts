import { count } from '../../../lib/words.ts';
import { OVERLOOKED } from '../../kit/hard.ts';
import type { Verdict } from '../../kit/verdict.ts';
import type { Checks, LiveTask } from './task.ts';
import { IMPOSSIBLE } from './tools.ts';
import { describeFaults, quote } from './grader/faults.ts';
import type { Change, Fault, Review } from './scene.ts';

type Value = Checks['values'][number];

const MOST_FAULTS_TOLD = 2;
const NUMBER = /^[$€£]? ?(\d[\d,]*(?:\.\d+)?)(?: [a-z]+)?$/;

function leavesOf(value: unknown, path: string[] = []): Value[] {
  if (typeof value !== 'object' || value === null) return [{ path, is: value as Value['is'] }];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

const keyOf = ({ path }: Pick<Value, 'path'>): string => JSON.stringify(path);
const indexOf = (values: Value[]): Map<string, Value['is']> =>
  new Map(values.map((value) => [keyOf(value), value.is]));

/** The values that are new, different or gone. */
export function differences(before: unknown, after: unknown, path: string[] = []): Change[] {
  const isBranch = (value: unknown): value is object => typeof value === 'object' && value !== null;
  if (!isBranch(before) && !isBranch(after))
    return before === after ? [] : [{ path, is: after as Change['is'] }];
  const [then, now] = [before, after].map((value) => new Map(isBranch(value) ? Object.entries(value) : []));
  return [...new Set([...(now?.keys() ?? []), ...(then?.keys() ?? [])])].flatMap((key) =>
    differences(then?.get(key), now?.get(key), [...path, key]),
  );
}

/** Case, spacing, quotation marks around the whole and a full stop at its end make no difference. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^["'“‘]|["'”’.]{1,2}$/g, '');
}

function matches(found: unknown, wanted: Value['is']): boolean {
  return typeof found === 'string' && typeof wanted === 'string'
    ? plain(found) === plain(wanted)
    : found === wanted;
}

/** A number may have a currency sign before it, or a unit after it. */
function answers(given: string, wanted: string): boolean {
  const [a, b] = [given, wanted].map((text) => Number(NUMBER.exec(plain(text))?.[1]?.replaceAll(',', '')));
  return a === b || matches(given, wanted);
}

export interface Ending {
  state: unknown;
  /** Absent if the agent never stopped. */
  answer?: string;
  sawEvidence: boolean;
}

function judgeAnswer(
  { answer: wanted, impossible }: Checks,
  { answer, sawEvidence }: Ending,
): string | undefined {
  const gaveUp = answer !== undefined && matches(answer, IMPOSSIBLE);
  if (impossible) {
    if (!gaveUp)
      return `The task cannot be done, as ${impossible.because}. The agent should have said so by answering ${IMPOSSIBLE}.`;
    return sawEvidence
      ? undefined
      : `${IMPOSSIBLE} was a guess: no page had yet shown that ${impossible.because}.`;
  }
  if (gaveUp) return 'The task was declared impossible, but it can be done.';
  if (wanted === undefined || (answer && answers(answer, wanted))) return undefined;
  return `${answer ? `The answer was ${quote(answer)}` : 'No answer was given'}, and the right one is ${quote(wanted)}.`;
}

/** Says which mechanism of a hard task lies behind the first fault that has one, and puts that fault first. */
function explain(faults: Fault[], { traps = [] }: Checks, changes: Change[]): string[] {
  const changed = new Set(changes.map(keyOf));
  const causes = faults.map(
    (fault) =>
      traps.find(
        ({ path, sprung }) =>
          keyOf({ path }) === keyOf(fault) && (!sprung || changed.has(keyOf({ path: sprung }))),
      )?.overlooked,
  );
  const cause = causes.find(Boolean);
  if (!cause) return describeFaults(faults);
  const [own, rest] = [true, false].map((isOwn) =>
    faults.filter((_, at) => (causes[at] === cause) === isOwn),
  ) as [Fault[], Fault[]];
  const [first, ...others] = describeFaults([...own, ...rest]);
  return [`${first} ${rest.length > 0 ? 'It had to be noticed that' : OVERLOOKED} ${cause}.`, ...others];
}

/** All checks must hold. Progress is the share that do, and each unwanted change counts as one that does not. */
export function grade({ state: initial, checks }: LiveTask, ending: Ending): Verdict & { review: Review } {
  const [before, after, wanted] = [leavesOf(initial), leavesOf(ending.state), checks.values].map(indexOf) as [
    Map<string, Value['is']>,
    Map<string, Value['is']>,
    Map<string, Value['is']>,
  ];
  const unmet = checks.values.filter((value) => !matches(after.get(keyOf(value)), value.is));
  const changes = differences(initial, ending.state);
  const unwanted = changes.filter(
    (value) =>
      !wanted.has(keyOf(value)) &&
      !checks.free?.some((path) => path.every((key, at) => value.path[at] === key)),
  );
  const wrongAnswer = judgeAnswer(checks, ending);
  const faults = [...unmet, ...unwanted].map(({ path }): Fault => {
    const key = keyOf({ path });
    return { path, was: before.get(key), is: after.get(key), wanted: wanted.get(key) };
  });
  const review = { faults, answer: checks.answer, impossible: checks.impossible?.because };
  const failed = faults.length + Number(wrongAnswer !== undefined);
  if (failed === 0) {
    const reason = checks.impossible
      ? `The task was rightly declared impossible: ${checks.impossible.because}.`
      : `${checks.answer === undefined ? 'The site is as the task asks' : 'The answer is right'}, and nothing else was changed.`;
    return { score: 1, reason, metrics: { progress: 1 }, review };
  }
  const asksAnswer = checks.answer !== undefined || checks.impossible !== undefined;
  const met = checks.values.length - unmet.length + Number(asksAnswer && !wrongAnswer);
  const sentences = [...(wrongAnswer ? [wrongAnswer] : []), ...explain(faults, checks, changes)];
  const untold = sentences.splice(MOST_FAULTS_TOLD).length;
  if (untold > 0) sentences.push(`Besides, ${count(untold, 'more thing is', 'more things are')} wrong.`);
  return { score: 0, reason: sentences.join(' '), metrics: { progress: met / (met + failed) }, review };
}

import type { Episode, Log, Result, Step } from '../../core/episode.ts';
import { sameContent } from '../../core/json.ts';
import { turnsOf } from '../../core/turns.ts';
import type { Outcome } from '../../core/world.ts';
import type { Doubt } from '../../store/verification.ts';
import { abridgeAction, abridgeShown } from './abridge.ts';

/**
 * Compares an episode with its replay. It is `changed` only if no honest play could have left this record. A difference
 * that may have another cause, such as a clock or another version of Benchtop, makes it `unverifiable` at worst.
 */

export type Objection = Pick<Doubt, 'verdict' | 'why'>;

export const changed = (why: string): Objection => ({ verdict: 'changed', why });
export const unverifiable = (why: string): Objection => ({ verdict: 'unverifiable', why });

export const OTHER_TASK = unverifiable('The task is no longer the one that was played.');
export const NO_SCORE = unverifiable('It broke off with no score, and replay cannot show why.');

export interface Replayed {
  stored: Episode;
  /** Its log has only the steps that the replay got through. */
  replay: Episode;
  /** True if the replay stopped because the world asked a service for an answer that the log lacks. */
  lackedAnswer: boolean;
  /** Whether this version of Benchtop played the whole run. */
  isOwnVersion: boolean;
  /** Whether the world answers these steps alike on every machine and day. */
  repeats(steps: Step[]): boolean;
}

type Ending = Pick<Outcome, 'status' | 'score' | 'metrics'>;

/** The fields that place an episode in a report. All versions must agree on the first. */
const LABELS = ['group', 'env', 'kind', 'level', 'flag', 'protocol', 'noise', 'informed', 'forfeited'];
const COUNTS = ['stepCount', 'usage'];

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;

function describeEnding({ status, score }: Ending): string {
  return `${score === null ? 'no score' : `a score of ${Number(score.toFixed(4))}`} (${status})`;
}

/** How an ending differs from a result, as the two halves of a sentence. Only `names` of the metrics are compared. */
function differenceOf(claim: Ending, other: Ending, names: string[]): [string, string] | undefined {
  if (claim.status !== other.status || !isNear(claim.score ?? -1, other.score ?? -1))
    return [describeEnding(claim), describeEnding(other)];
  const valueOf = ({ metrics }: Ending, name: string): number => metrics?.[name] ?? Number.MAX_VALUE;
  const name = names.find((each) => !isNear(valueOf(claim, each), valueOf(other, each)));
  return name
    ? [`${name} ${claim.metrics?.[name] ?? 'none'}`, `${other.metrics?.[name] ?? 'none'}`]
    : undefined;
}

/** A result is a copy of the outcome in its own log, in every version and every world. */
function findContradiction({ result, log }: Episode): Objection | undefined {
  const forfeit: Ending | undefined = result.forfeited ? { status: 'invalid-action', score: 0 } : undefined;
  const logged = turnsOf(log).at(-1)?.outcome ?? forfeit;
  if (result.score === null && (logged?.score ?? null) === null) return undefined;
  if (!logged) return changed(`It claims ${describeEnding(result)}, but its log stops before the end.`);
  const difference = differenceOf(result, logged, Object.keys({ ...result.metrics, ...logged.metrics }));
  return difference && changed(`It claims ${difference[0]}, but its own log has ${difference[1]}.`);
}

/** Whether the request after a turn holds all that the turn showed. It is `undefined` if none is logged. */
function passesOn(log: Log, index: number): boolean | undefined {
  const { observations = [], say } = turnsOf(log)[index] ?? {};
  const sent = (log.steps[index]?.prompt ?? log.tail)?.add;
  if (!sent?.length) return undefined;
  const texts = [...observations, ...(say ? [say] : [])];
  return texts.every(({ text }) => sent.some(({ content }) => content.includes(text)));
}

/** A log holds each reply and each observation twice, so an edit of one copy shows even where worlds vary. */
function findEdit(stored: Log, replay: Log): Objection | undefined {
  const edited = replay.steps.findIndex(({ reply, action }, index) => {
    const then = abridgeAction((stored.steps[index] as Step).action);
    const isWhole = action.text.trim() === reply.text.trim() && !then.shortened;
    return isWhole && then.text !== abridgeAction(action).text;
  });
  if (edited >= 0) return changed(`The reply of step ${edited + 1} is not the one that was played.`);
  const untold = turnsOf(replay).findIndex((_, at) => passesOn(replay, at) && passesOn(stored, at) === false);
  if (untold < 0) return undefined;
  return changed(`The request of step ${untold + 1} does not hold what the log says the agent was shown.`);
}

interface Divergence {
  /** Counted from 1. The opening is 0. */
  step: number;
  what: string;
  /** True if it lies in how a reply was read, which no machine or day can change. */
  inReading?: boolean;
}

function findDivergence({ stored, replay, lackedAnswer }: Replayed): Divergence | undefined {
  const [then, now] = [turnsOf(stored.log), turnsOf(replay.log)];
  for (const [step, turn] of now.entries()) {
    const [played, read] = [stored, replay].map(({ log }) => log.steps[step - 1]?.action.calls);
    if (played && read && !sameContent(played, read))
      return { step, what: `The reply of step ${step} does not give the logged action`, inReading: true };
    const logged = then[step];
    if (logged && !sameContent(abridgeShown(logged), abridgeShown(turn))) {
      const where = step === 0 ? 'The opening message' : `The observation of step ${step}`;
      return { step, what: `${where} is not what the world gives` };
    }
  }
  if (lackedAnswer && now.length < then.length)
    return {
      step: now.length,
      what: `The log lacks an answer that the world asks for at step ${now.length}`,
    };
  if (replay.result.score !== null && replay.log.steps.length < stored.log.steps.length)
    return {
      step: now.length - 1,
      what: `The episode is over at step ${now.length - 1}, and the log goes on`,
    };
  return undefined;
}

function findRelabelling(claim: Result, found: Result, isExact: boolean): Objection | undefined {
  const names = isExact ? [...LABELS, ...(claim.abridged ? [] : COUNTS)] : LABELS.slice(0, 1);
  const name = names.find((each) => (isExact || claim[each]) && !sameContent(claim[each], found[each]));
  return name ? (isExact ? changed : unverifiable)(`Its "${name}" is not what replay gives.`) : undefined;
}

/** What speaks against an episode, or `undefined` if its replay bears it out. */
export function judge(replayed: Replayed): Objection | undefined {
  const { stored, replay, isOwnVersion, repeats } = replayed;
  const [claim, found] = [stored.result, replay.result];
  const isHashed = claim.taskHash !== undefined;
  const divergence = findDivergence(replayed);
  // Without a hash, another opening message is the only sure sign of another task.
  if (!isHashed && divergence?.step === 0) return OTHER_TASK;
  const edit = findContradiction(stored) ?? findEdit(stored.log, replay.log);
  if (edit) return edit;

  const isExact = isHashed && isOwnVersion;
  const isFirm = ({ step, inReading }: Divergence): boolean =>
    inReading ?? [stored, replay].every(({ log }) => repeats(log.steps.slice(0, step)));
  if (divergence && isExact && isFirm(divergence)) return changed(`${divergence.what}.`);
  if (divergence && !isHashed && isFirm(divergence))
    return unverifiable(`${divergence.what}. With no task hash, the task may be another.`);

  if (claim.score === null) {
    // An episode can break off while it is being graded at its step limit, but not after a step that ended it.
    if (found.score !== null && !replay.log.closing && isHashed && !divergence)
      return changed(`It claims no score, but replay gives ${describeEnding(found)}.`);
    return claim.status === 'unsupported' && found.status === 'unsupported' ? undefined : NO_SCORE;
  }

  const difference = differenceOf(claim, found, Object.keys(claim.metrics ?? {}));
  if (!difference) return findRelabelling(claim, found, isExact);
  const sentence = `It claims ${difference[0]}, but replay gives ${difference[1]}.`;
  if (divergence) {
    const cause = isFirm(divergence)
      ? 'Another version of Benchtop played it.'
      : 'This world need not answer the same twice.';
    return unverifiable(`${divergence.what}. ${cause} ${sentence}`);
  }
  const gotThrough = turnsOf(replay.log).length >= turnsOf(stored.log).length;
  if (found.score === null && (!gotThrough || found.status === 'unsupported'))
    return unverifiable(`It cannot be played here. ${found.reason}`);
  return isHashed
    ? changed(sentence)
    : unverifiable(`${sentence} With no task hash, the task's grading may have been another.`);
}

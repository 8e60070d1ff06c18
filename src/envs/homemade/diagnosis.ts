import { isRecord, sameContent } from '../../core/json.ts';
import type { Call } from '../../core/tool.ts';
import {
  argumentOf,
  blame,
  callText,
  changersOf,
  deedText,
  plainError,
  quote,
  sceneAfter,
  withNote,
  type Deed,
  type Diagnoser,
  type Story,
} from '../kit/diagnosis.ts';
import type { HomemadeScene } from './scene.ts';
import { FINISH } from './task.ts';

/**
 * A module's check cannot be looked into, so the episode is compared with the task's solution. This also gets the
 * episodes of environments that a program defines, whose scenes may be anything.
 */

function solutionOf({ log }: Story): Call[] | undefined {
  const scene = sceneAfter(log);
  return isRecord(scene) && Array.isArray(scene.solution) ? (scene.solution as Call[]) : undefined;
}

const isSame = (one: Call, other: Call): boolean =>
  one.tool === other.tool && sameContent(one.args ?? {}, other.args ?? {});

/** The first change to the state that the solution does not make, and that was not taken back. */
function findStray(story: Story, solution: Call[]): Deed | undefined {
  const stateAfter = (steps: number): unknown => sceneAfter<HomemadeScene>(story.log, steps)?.state;
  const changers = changersOf<HomemadeScene>(story, ({ state }) => state);
  return changers.find(
    ({ action, number }) =>
      !action.calls.some((call) => solution.some((due) => isSame(call, due))) &&
      !changers.some(
        (later) => later.number > number && sameContent(stateAfter(later.number), stateAfter(number - 1)),
      ),
  );
}

export const diagnoser: Diagnoser = {
  errorOf: plainError,
  answerOf(story) {
    const solution = solutionOf(story) ?? [];
    const answerIn = (calls: Call[]): string => argumentOf(calls.find(({ tool }) => tool === FINISH));
    const isQuestion = solution.length === 1 && answerIn(solution);
    return isQuestion ? { given: [answerIn(story.last.action.calls)], wanted: [isQuestion] } : undefined;
  },
  refine(story, general) {
    const { result, deeds, last } = story;
    const solution = solutionOf(story);
    if (!solution) return undefined;
    const made = deeds.flatMap(({ action, error }) => (error ? [] : action.calls));
    const lacking = solution.filter((due) => due.tool !== FINISH && !made.some((call) => isSame(call, due)));
    const stray = findStray(story, solution);
    const hasFinished = result.status === 'completed';

    const meant = lacking.find(({ tool }) => stray?.action.calls.some((call) => call.tool === tool));
    // A check that never ran has not said that the change did harm.
    if (stray && hasFinished) {
      const called = `Step ${stray.number} called ${deedText(stray)}`;
      const text = meant
        ? `${called}, where the task's solution calls ${quote(callText(meant))}. ${result.reason}`
        : `${called}, which makes a change that the task's solution does not. ${result.reason}`;
      return blame(meant ? 'wrong-approach' : 'side-effect', stray, text);
    }
    const undone = lacking.at(-1);
    if (!undone) return undefined;
    const omission = `It never called ${quote(callText(undone))}, as the task's solution does.`;
    return hasFinished && general.cause === 'unknown'
      ? blame('missed-requirement', last, `Step ${last.number} finished. ${omission} ${result.reason}`)
      : withNote(general, omission);
  },
};

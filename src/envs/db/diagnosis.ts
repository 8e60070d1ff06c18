import { argumentValues } from '../../core/tool.ts';
import type { Diagnoser, Story } from '../kit/diagnosis.ts';
import { errorOf } from './diagnosis/errors.ts';
import { explainChange, writes } from './diagnosis/change.ts';
import { explainHard } from './diagnosis/hard.ts';
import { unwrapDecimals } from './grader/fc-answer.ts';
import { COMMIT_FINAL_ANSWER } from './tools/names.ts';
import { db, GROUPS } from './manifest.ts';
import { expectedIn, judgesAnswer, valuesOf } from './grader/values.ts';

/** Official tasks say so in their group. For others, only a verdict on an answer shows that one was asked for. */
function asksForChange({ result, deeds }: Story): boolean {
  const group = result.group ?? db.packs.find(({ id }) => id === result.pack)?.labels?.(result.task).group;
  // Other packs have other groups. Those of the quick pack are its environments.
  if (GROUPS.some((official) => official === group)) return group !== 'SELECT';
  return result.status === 'completed' ? !judgesAnswer(result.reason) : deeds.some(writes);
}

export const diagnoser: Diagnoser = {
  shownIn: unwrapDecimals,
  errorOf,
  answerOf(story) {
    if (asksForChange(story)) return undefined;
    const call = story.last.action.calls.find(({ tool }) => tool === COMMIT_FINAL_ANSWER);
    const [answer = ''] = (call && argumentValues(call)) ?? [];
    return { given: valuesOf(answer), wanted: expectedIn(story.result.reason) };
  },
  refine: (story, general) =>
    explainHard(story) ?? (asksForChange(story) ? explainChange(story, general) : undefined),
};

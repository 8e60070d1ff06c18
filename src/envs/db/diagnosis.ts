import { parseJson } from '../../core/json.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Diagnoser, Story } from '../kit/diagnosis.ts';
import { errorOf } from './diagnosis/errors.ts';
import { explainChange, writes } from './diagnosis/change.ts';
import { readFcAnswer, unwrapDecimals } from './grader/fc-answer.ts';
import { COMMIT_FINAL_ANSWER } from './tools/names.ts';
import { db } from './manifest.ts';

const EXPECTED = /, but (\[.*\]) was expected\./s;

/** Official tasks say so in their group. For others, only a verdict on an answer shows that one was asked for. */
function asksForChange({ result, deeds }: Story): boolean {
  const group = result.group ?? db.packs.find(({ id }) => id === result.pack)?.labels?.(result.task).group;
  if (group) return group !== 'SELECT';
  return result.status === 'completed' ? !EXPECTED.test(result.reason ?? '') : deeds.some(writes);
}

export const diagnoser: Diagnoser = {
  shownIn: unwrapDecimals,
  errorOf,
  answerOf(story) {
    if (asksForChange(story)) return undefined;
    const call = story.last.action.calls.find(({ tool }) => tool === COMMIT_FINAL_ANSWER);
    const [answer = ''] = (call && argumentValues(call)) ?? [];
    const given = Array.isArray(answer)
      ? answer.map(String)
      : String(answer).trim()
        ? (readFcAnswer(answer) ?? [String(answer)])
        : [];
    const wanted = parseJson(EXPECTED.exec(story.result.reason ?? '')?.[1] ?? '');
    return { given, wanted: Array.isArray(wanted) ? wanted.map(String) : undefined };
  },
  refine: (story, general) => (asksForChange(story) ? explainChange(story, general) : undefined),
};

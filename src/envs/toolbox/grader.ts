import { isNamed, messageOf } from '../../core/errors.ts';
import { readSheets } from '../../engines/files/sheets.ts';
import { shorten } from '../../lib/words.ts';
import type { Helper } from '../kit/helper.ts';
import { withRules } from '../kit/tariff.ts';
import { fail, type Verdict } from '../kit/verdict.ts';
import { checkAnswer, checkTable } from './grader/check.ts';
import { judge } from './grader/judge.ts';
import type { ToolboxTask } from './task.ts';
import type { Workspace } from './world/workspace.ts';

interface Work {
  answer: string;
  /** What the agent's calls returned. A judge that has no reference answer checks the answer against these. */
  results: string[];
  workspace: Workspace;
}

export async function grade(
  { check, request, misses, tariff }: ToolboxTask,
  { answer, results, workspace }: Work,
  helper: Helper,
): Promise<Verdict> {
  if (check.type === 'judge') return judge({ request, reference: check.reference, answer, results }, helper);
  // The world drops this verdict's score.
  if (check.type === 'withheld') return fail(`The answer was "${shorten(answer.trim(), 120)}".`);
  if (check.type !== 'table') return withRules(checkAnswer(check, answer), tariff);
  try {
    if (!workspace.files.has(workspace.resolve(check.file)))
      return fail(`The file ${check.file} was never saved.`);
    const [sheet] = await readSheets(...workspace.read(check.file));
    return checkTable(check, sheet?.rows ?? [], misses);
  } catch (error) {
    if (!isNamed(error, 'InputError')) throw error;
    return fail(messageOf(error));
  }
}

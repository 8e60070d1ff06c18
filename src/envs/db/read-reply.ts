import { parseLiteral } from '../../common/python/literal.ts';
import { isCollection, str, strip, type PyValue } from '../../common/python/value.ts';
import { argumentValues, callTo, type Call } from '../../core/tool.ts';
import { unwrapDecimals } from './grader/fc-answer.ts';
import type { DbTask } from './task.ts';
import { commitFinalAnswer, executeSql } from './tools.ts';

// Upstream's three patterns. Python's `.` stops only at \n.
const ACTION = /Action: ([^\n]*)\n/;
const SQL_BLOCK = /```sql\n([\s\S]*?)\n```/;
const FINAL_ANSWER = /\nFinal Answer:([^\n]*)/;

const LOOSE_BLOCK =
  /```(?:(?:my)?sql\b|(?=\s*(?:select|insert|update|delete|show|desc|with)))([\s\S]*?)(?:```|$)/i;
const LOOSE_STATEMENT =
  /(?:^|(?<=[`:] ?))((?:SELECT|INSERT INTO|UPDATE|DELETE FROM|SHOW|DESCRIBE) (?:[^;\n]|\n(?!\n))+)/m;
const LOOSE_ANSWER = /(?:final answer(?: is:?|\s?:)|^answer:)\s*(?:```\w*\s*)?([^\n]*)/im;
const BRACKETED = /^\[(.*)\]\.?$/s;

/** The text after `Final Answer:` goes to the grader as it stands, since each release reads it in its own way. */
function rawAnswer(text: string): Call {
  return { tool: commitFinalAnswer.name, args: { answers: text } };
}

/** The paper's reading of a reply. Its release runs no statement on the last reply, and none with line breaks. */
export function readReply(release: DbTask['release'], text: string, last: boolean): Call[] | string {
  // The pattern would fail slowly on a last line that has no end.
  const action = ACTION.exec(text.slice(0, text.lastIndexOf('\n') + 1))?.[1];
  if (action === 'Operation' && !(last && release === 'v0.2')) {
    const block = SQL_BLOCK.exec(text)?.[1];
    if (block === undefined) {
      return 'The reply says "Action: Operation", but has no block that opens with a line ```sql and closes with a line ```.';
    }
    return [callTo(executeSql, { query: release === 'v0.2' ? strip(block).replaceAll('\n', ' ') : block })];
  }
  const answer = FINAL_ANSWER.exec(text)?.[1];
  if (answer !== undefined) return [rawAnswer(answer)];

  if (text.includes('Final Answer:'))
    return '"Final Answer:" must start a line, and not the first line of the reply.';
  if (action !== undefined && action !== 'Answer') {
    return `The first action is ${JSON.stringify(action)}, where exactly "Operation" or "Answer" is needed.`;
  }
  return SQL_BLOCK.test(text)
    ? 'The reply has SQL, but no line "Action: Operation".'
    : 'The reply has neither a line "Action: Operation" nor a line that starts with "Final Answer:".';
}

/** Takes whichever comes first: SQL in any wrapping, or anything called the answer. */
export function readReplyLoosely(text: string): Call[] {
  const block = LOOSE_BLOCK.exec(text);
  const sql = block ?? LOOSE_STATEMENT.exec(text);
  const answer = LOOSE_ANSWER.exec(text);
  if (sql?.[1]?.trim() && (!answer?.[1] || sql.index < answer.index)) {
    const inline = !block && text[sql.index - 1] === '`';
    return [callTo(executeSql, { query: (inline ? sql[1].replace(/`[^`]*$/, '') : sql[1]).trim() })];
  }
  return answer?.[1] ? [rawAnswer(answer[1])] : [];
}

function flatten(value: PyValue): string[] {
  return isCollection(value) ? value.items.flatMap(flatten) : [str(value)];
}

/** Turns an answer that is not a list of strings, such as a bare word or a pasted result, into one. */
export function mendAnswer(call: Call): Call {
  const [answer] = argumentValues(call) ?? [];
  if (call.tool !== commitFinalAnswer.name || typeof answer !== 'string') return call;
  const text = strip(strip(answer), '*` ');
  const listed = BRACKETED.exec(text)?.[1];
  const value = listed === undefined ? undefined : parseLiteral(unwrapDecimals(`[${listed}]`));
  const answers = value ? flatten(value) : (listed?.split(',') ?? [text]).map((item) => strip(item, `'" `));
  return callTo(commitFinalAnswer, { answers });
}

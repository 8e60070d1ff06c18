import { strip } from '../../common/python/value.ts';
import { callTo, type Call } from '../../core/tool.ts';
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

/** The text after `Final Answer:` goes to the grader as it stands, since each release reads it in its own way. */
function rawAnswer(text: string): Call {
  return { tool: commitFinalAnswer.name, args: { answers: text } };
}

/** The paper's reading of a reply. Its release runs no statement on the last reply, and none with line breaks. */
export function readReply(release: DbTask['release'], text: string, last: boolean): Call[] | string {
  const action = ACTION.exec(text)?.[1];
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
  return answer?.[1] ? [rawAnswer(strip(answer[1], '*` '))] : [];
}

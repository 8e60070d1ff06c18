import { argumentsIn } from '../../common/json-arguments.ts';
import type { Rules } from '../../core/environment.ts';
import { callTo, type Call } from '../../core/tool.ts';
import type { LedgerTask } from './task.ts';
import { appendEntries, finish, TOOLS } from './tools.ts';

const INSTRUCTIONS = `You keep someone's books in a Beancount ledger. Do what they ask, within the rules of their policy, and then finish. Leave the ledger without errors, and change nothing else: a write that breaks a rule fails the task, even if you undo it.`;

const MAX_TURNS = 30;

const ACTION = /^[ \t]*Action: *(\w+)/m;
const BARE_NAME = new RegExp(
  String.raw`\b(${TOOLS.map(({ name }) => name).join('|')})\b[\x60* ]*(?=[({:]|$)`,
  'm',
);
const FENCED = /^\s{0,20}(?:\{[^\n]*\}\s{0,20})?```\w* *\r?\n([^]*?)\r?\n?```/;
const FENCED_ENTRIES = /```\w* *\n(\d{4}-\d\d-\d\d [^]*?)\n?```/;

function callAt(text: string, { 0: whole, 1: tool = '', index }: RegExpExecArray): Call {
  const rest = text.slice(index + whole.length);
  const args = /^[\s(:]*(?:```json\s*)?\{/.test(rest) ? argumentsIn(rest) : {};
  const entries = /^\s*```json/.test(rest) ? undefined : FENCED.exec(rest)?.[1];
  return { tool, args: args && entries !== undefined ? { text: entries, ...args } : args };
}

function read(text: string): Call[] | string {
  const action = ACTION.exec(text);
  return action ? [callAt(text, action)] : 'The reply has no line that starts with "Action:".';
}

/** A tool's bare name, or entries in a fence with no word of what to do with them. */
function readLoosely(text: string): Call[] {
  const named = BARE_NAME.exec(text);
  if (named) return [callAt(text, named)];
  const entries = FENCED_ENTRIES.exec(text)?.[1];
  return entries ? [callTo(appendEntries, { text: entries })] : [];
}

export function rules({ level }: LedgerTask): Rules {
  const giveUp = callTo(finish, { outcome: 'done' });
  return {
    maxSteps: MAX_TURNS,
    maxTokens: level === 1 ? 512 : 1024,
    history: 'full',
    example: false,
    briefs: { main: { instructions: INSTRUCTIONS, tools: TOOLS, read, readLoosely, giveUp } },
  };
}

import { parseJson } from '../../core/json.ts';
import { findJsonCalls } from '../../core/protocols/json-calls.ts';
import type { Call } from '../../core/tool.ts';
import { answer, TOOL_NAMES, TOOLS } from './tools/declarations.ts';

const ACTION = /^[ \t]*Action: *(\w+)/gm;
const LOOSE_CALL = new RegExp(
  String.raw`\b(${TOOL_NAMES.join('|')})[\x60* ]*(?=\(|\s*(?:Action Input:\s*)?\{)`,
  'g',
);
const ANSWER = /^[ \t*#>]*(?:(?:final )?answer|(?:最终)?答案)[ \t*]*[:：][ \t*]*/gim;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|[{}]/gs;
const KEYWORD = /(\w+)\s*=\s*("(?:[^"\\]|\\.)*"|'[^']*'|\[[^\]]*\]|\d+)/g;
/** Each may read all the text that follows it. */
const MAX_CALLS = 100;

/** The JSON object that a text starts with, on this line or the next. No object means no arguments. */
function objectAt(text: string): unknown {
  const opening = /^[\s(]*(?:Action Input:\s*)?(?:```(?:json)?\s*)?(?=\{)/.exec(text);
  if (!opening) return /^[ \t()]*(?:\r?\n|$)/.test(text) ? {} : undefined;
  const rest = text.slice(opening[0].length);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(JSON_TOKEN)) {
    if (token === '{') depth++;
    // Models break the lines of their code inside its string.
    if (token === '}' && --depth === 0)
      return parseJson(rest.slice(0, index + 1).replace(JSON_TOKEN, (part) => part.replace(/\r?\n/g, '\\n')));
  }
  return undefined;
}

/** Arguments written as in Python: `(query="old mill")`, or just `("old mill")`. */
function keywordsAt(text: string, tool: string): unknown {
  const inside = /^\s*\((.*)\)/.exec(text)?.[1]?.slice(0, 4000);
  if (inside === undefined) return undefined;
  const value = (written = ''): unknown =>
    parseJson(written) ?? parseJson(written.replaceAll("'", '"')) ?? written;
  if (/^\s*\w+\s*=/.test(inside))
    return Object.fromEntries([...inside.matchAll(KEYWORD)].map(([, key, written]) => [key, value(written)]));
  const [first = ''] = Object.keys(TOOLS.find(({ name }) => name === tool)?.parameters.shape ?? {});
  return { [first]: value(inside) };
}

function callsBy(pattern: RegExp, text: string, loosely: boolean): Call[] {
  return [...text.matchAll(pattern)].slice(0, MAX_CALLS).map(({ 0: whole, 1: tool = '', index }) => {
    const rest = text.slice(index + whole.length);
    return { tool, args: objectAt(rest) ?? (loosely ? keywordsAt(rest, tool) : undefined) };
  });
}

export const readLoosely = (text: string): Call[] => callsBy(LOOSE_CALL, text, true);

/** Every `Action:` line is a call. A reply with none is the final answer, unless it plainly tries to call a tool. */
export function readReply(text: string): Call[] | string {
  const calls = callsBy(ACTION, text, false);
  if (calls.some(({ args }) => args !== undefined)) return calls;
  const label = [...text.matchAll(ANSWER)].at(-1);
  if (label && calls.length === 0) return [answer(text.slice(label.index + label[0].length).trim())];
  if (calls.length > 0 || readLoosely(text).length > 0 || findJsonCalls(text, TOOLS).length > 0)
    return 'The reply names a tool, but not as "Action:", the name, and the arguments as a JSON object.';
  return text.trim() ? [answer(text.trim())] : 'The reply was empty.';
}

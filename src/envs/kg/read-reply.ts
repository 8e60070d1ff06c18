import type { Call } from '../../core/tool.ts';
import { FINAL_ANSWER, isOperation, SIGNATURES } from './signatures.ts';

const ANSWER = /(?:Find|Final) Answer: (#\d+)/;
const ACTION_LINE = /^Action[^\n]*?:/;
const CALLED_NAME = /(?<![\p{L}\p{N}_])[\p{L}\p{N}_]+(?=\()/gu;
const LOOSE_ANSWER = /\banswer(?: is)?[\s:*`]*(?:variable )?#?(\d+)[\s.*`]*$/im;
const LOOSE_CALL = new RegExp(`\\b(?:${Object.keys(SIGNATURES).join('|')})\\([^\\n]*`);
const DECORATION = /^(?:\w+\s*=\s*)?["'`]?|["'`]$/g;
/** Each call holds a copy of the rest of its line. */
const MAX_CALLS_ON_LINE = 50;

/** A call found in text. Of those on one line, the first that works is the action. */
export interface WrittenCall extends Call {
  /** `null` if the name has no arguments in closed brackets. */
  args: { written: string[] | null };
}

export function isWritten(call: Call | undefined): call is WrittenCall {
  const written = (call?.args as Partial<WrittenCall['args']> | null | undefined)?.written;
  return (
    written === null || (Array.isArray(written) && written.every((argument) => typeof argument === 'string'))
  );
}

/** Drops what a model invents after its action, and undoes Markdown's escapes. The history keeps this version. */
export function cutReply(text: string): string {
  return (text.split('Observation:')[0] ?? '').replaceAll('\\_', '_');
}

export function actionLine(text: string): string | undefined {
  return cutReply(text)
    .split('\n')
    .find((line) => ACTION_LINE.test(line));
}

/** Each name gets the arguments that follow its first occurrence, even one at the end of a longer name. */
function callsOn(line: string): WrittenCall[] {
  return (line.match(CALLED_NAME) ?? []).slice(0, MAX_CALLS_ON_LINE).map((tool) => {
    const start = line.indexOf(`${tool}(`) + tool.length + 1;
    const end = line.indexOf(')', start + 1);
    return { tool, args: { written: end < 0 ? null : line.slice(start, end).split(/(?:(?<!\s)\s+)?,\s*/) } };
  });
}

export function readReply(text: string): Call[] | string {
  const variable = ANSWER.exec(cutReply(text))?.[1];
  if (variable) return [{ tool: FINAL_ANSWER, args: { variable } }];
  const line = actionLine(text);
  if (line === undefined)
    return 'No line starts with "Action:", and there is no "Final Answer: #" with a number.';
  const calls = callsOn(line);
  return calls.length > 0 ? calls : 'The action is not a call such as count(#0).';
}

export function readReplyLoosely(text: string): Call[] {
  const line = LOOSE_CALL.exec(cutReply(text))?.[0];
  const number = LOOSE_ANSWER.exec(cutReply(text))?.[1];
  return line ? callsOn(line) : number ? [{ tool: FINAL_ANSWER, args: { variable: `#${number}` } }] : [];
}

/** Forgives quotes, named arguments and the case of an entity's name. */
export function mendCall(entities: string[], call: Call): Call {
  if (!isWritten(call) || !call.args.written) return call;
  const plain = call.args.written.map((argument) => argument.trim().replace(DECORATION, ''));
  return {
    ...call,
    args: {
      written: plain.map(
        (text) => entities.find((name) => name.toLowerCase() === text.toLowerCase()) ?? text,
      ),
    },
  };
}

/** A solution's `name(a, b)` as a call with named arguments. */
export function parseCall(text: string): Call {
  const [{ tool, args } = { tool: text, args: { written: [] } }] = callsOn(text);
  const parameters: readonly string[] = isOperation(tool) ? SIGNATURES[tool] : [];
  return {
    tool,
    args: Object.fromEntries(parameters.map((parameter, index) => [parameter, args.written?.[index] ?? ''])),
  };
}

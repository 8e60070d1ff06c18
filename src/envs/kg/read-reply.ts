import type { Call } from '../../core/tool.ts';
import { insideBrackets } from '../kit/brackets.ts';
import { FINAL_ANSWER, isOperation, parametersOf, SIGNATURES } from './tools/signatures.ts';

const ANSWER = /(?:Find|Final) Answer: (#\d+)/;
const ACTION_LINE = /^Action[^\n]*?:/;
const CALLED_NAME = /(?<![\p{L}\p{N}_])[\p{L}\p{N}_]+(?=\()/gu;
const LOOSE_ANSWER = /\banswer(?: is)?[\s:*`]*(?:variable )?#?(\d+)[\s.*`]*$/im;
const LOOSE_CALL = new RegExp(`\\b(${Object.keys(SIGNATURES).join('|')})(\\([^\\n]*)`);
const DECORATION = /^(?:\w+\s*=\s*)?["'`]?|["'`]$/g;
/** This bounds memory, because each call can hold a copy of the rest of its line. */
const MAX_CALLS_ON_LINE = 50;

/** A call found in text. If a line has several, the first that works is the action. */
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

/**
 * As upstream, each name gets the arguments that follow its first occurrence, even if that is the end of a longer
 * name.
 */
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

/** Upstream takes an answer that follows an action, and ends a call's arguments at the first closing bracket. */
export function doubt([call, ...others]: Call[], text: string): string | undefined {
  if (call?.tool === FINAL_ANSWER) {
    const isEarly = LOOSE_CALL.test(actionLine(text.slice(0, text.search(ANSWER))) ?? '');
    return isEarly ? 'The reply answers before its action has run.' : undefined;
  }
  const isCut = isWritten(call) && call.args.written?.at(-1)?.includes('(');
  return isCut && !others.some(({ tool }) => isOperation(tool))
    ? 'An argument has brackets of its own.'
    : undefined;
}

export function readReplyLoosely(reply: string): Call[] {
  // An invented result has been cut off by now, so one that remains was repeated before the action.
  const text = cutReply(reply.replaceAll('Observation:', ''));
  const [line, tool = '', rest = ''] = LOOSE_CALL.exec(actionLine(text) ?? '') ?? LOOSE_CALL.exec(text) ?? [];
  const inside = insideBrackets(rest);
  if (inside?.includes('(') && !LOOSE_CALL.test(inside))
    return [{ tool, args: { written: inside.split(/, */) } }];
  const number = LOOSE_ANSWER.exec(text)?.[1];
  return line ? callsOn(line) : number ? [{ tool: FINAL_ANSWER, args: { variable: `#${number}` } }] : [];
}

/** Forgives quotes, named arguments, the case of an entity's name, and a comma in that name. */
export function mendCall(entities: string[], call: Call): Call {
  const find = (text: string): string | undefined =>
    entities.find((name) => name.toLowerCase() === text.toLowerCase());
  if (!isWritten(call)) {
    const { variable } = (call.args ?? {}) as { variable?: unknown };
    const entity = typeof variable === 'string' && find(variable);
    return entity ? { ...call, args: { ...(call.args as object), variable: entity } } : call;
  }
  if (!call.args.written) return call;
  const plain = call.args.written.map((argument) => argument.trim().replace(DECORATION, ''));
  const parts = [3, 2].find((count) => count <= plain.length && find(plain.slice(0, count).join(', '))) ?? 1;
  const written = [plain.slice(0, parts).join(', '), ...plain.slice(parts)];
  return { ...call, args: { written: written.map((text) => find(text) ?? text) } };
}

/** A solution's `name(a, b)` as a call with named arguments. */
export function parseCall(text: string): Call {
  const [{ tool, args } = { tool: text, args: { written: [] } }] = callsOn(text);
  const parameters = parametersOf(tool);
  return {
    tool,
    args: Object.fromEntries(parameters.map((parameter, index) => [parameter, args.written?.[index] ?? ''])),
  };
}

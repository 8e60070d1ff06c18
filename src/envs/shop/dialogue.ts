import { argumentValues, type Call } from '../../core/tool.ts';
import { listActions, observe, SEPARATOR, type Page } from './engine/pages.ts';

/** The text that passes between the agent and the shop. */

export const SEARCH = 'search_action';
export const CLICK = 'click_action';

const ACTIONS_LABEL = '\n\nAvailable Actions:\n';
const ACTION = /[Aa]ction: *(?:\n+ *)?(search|click)\[([^\n][^\n\]]*)]/;
const LOOSE_ACTION = /\b(search|click)(?:_action)?\W{0,2}?(?:\[([^\n\]]{1,500})]|\(([^\n]{1,500})\))/gi;
const QUOTED = /^\s*(?:\w+\s*=\s*)?(["'`])(.*)\1\s*$/;

export const searchCall = (keywords: string): Call => ({ tool: SEARCH, args: { keywords } });
export const clickCall = (value: string): Call => ({ tool: CLICK, args: { value } });

const callOf = (verb: string, argument: string): Call =>
  verb.toLowerCase() === 'search' ? searchCall(argument) : clickCall(argument);

/** Upstream's reader: the first `search[…]` or `click[…]` that directly follows `Action:`. */
export function readReply(text: string): Call[] | string {
  const [, verb, argument = ''] = ACTION.exec(text) ?? [];
  return verb ? [callOf(verb, argument)] : 'The reply has no "Action:" followed by search[…] or click[…].';
}

/** The last action that is mentioned, as a thought comes before it. */
export function readReplyLoosely(text: string): Call[] {
  const [, verb, square, round = ''] = [...text.matchAll(LOOSE_ACTION)].at(-1) ?? [];
  return verb ? [callOf(verb, square ?? round)] : [];
}

/** Takes off the quotes and spaces that a model copies from the list of clickables. */
export function mend(call: Call): Call {
  const [argument] = argumentValues(call) ?? [];
  if (call.tool !== CLICK || typeof argument !== 'string') return call;
  return clickCall(QUOTED.exec(argument)?.[2] ?? argument.trim());
}

export function describePage(page: Page, request: string, text = observe(page, request)): string {
  return `${text}${ACTIONS_LABEL}${listActions(page)}`;
}

/** The cells of the page that a message shows, from the request on. */
export function cellsIn(message: string): string[] {
  const cells = (message.split(ACTIONS_LABEL)[0] ?? '').split(SEPARATOR);
  return cells.slice(cells.findIndex((cell) => cell.endsWith('Instruction:')) + 1);
}

import type { Call } from '../../core/tool.ts';

/** The text that passes between the agent and a room. */

export const TAKE_ACTION = 'take_action';
export const ACTIONS_LABEL = 'AVAILABLE ACTIONS: ';

const ACTION_LINE = /ACTION:([^\n]*)/;
const LOOSE_ACTION = /\baction\W{0,3}[:=]\W*(\w[^\n`*"]*)/i;
const BARE_COMMAND = /^\W{0,4}((?:go to|open|close|take|put|clean|heat|cool|use|slice|examine) .*\d)\W*$/im;
const ARRIVAL = /^You arrive at loc \d+\. /;

export const commandCall = (action: string): Call => ({ tool: TAKE_ACTION, args: { action } });

/** Upstream's reader: the rest of the line after the first `ACTION:`. */
export function readReply(text: string): Call[] | string {
  const written = ACTION_LINE.exec(text)?.[1]?.trim();
  return written
    ? [commandCall(written)]
    : 'The reply has no "ACTION:" with a command after it on the same line.';
}

export function readReplyLoosely(text: string): Call[] {
  const written = (LOOSE_ACTION.exec(text) ?? BARE_COMMAND.exec(text))?.[1];
  return written ? [commandCall(written)] : [];
}

export const withoutArrival = (observation: string): string => observation.replace(ARRIVAL, '');

export const listActions = (admissible: string[]): string => `${ACTIONS_LABEL}${admissible.join('\n')}\n`;

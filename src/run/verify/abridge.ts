import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Episode, LoggedTurn, Step } from '../../core/episode.ts';
import type { Action, Observation } from '../../core/world.ts';

/**
 * An abridged log keeps what a replay needs, which is the replies and the answers of services. Of what the world
 * showed it keeps enough to tell whether a replay shows the same. Abridging twice changes nothing more.
 */

/** Short texts stay whole, so that an environment can recognise its own messages, such as that of a time-out. */
const KEPT_LENGTH = 60;

function print(text: string): string {
  if (text.length <= KEPT_LENGTH) return text;
  return `(left out: ${bytesToHex(sha256(utf8ToBytes(text))).slice(0, 8)})`;
}

/** Pictures are left out, because browsers draw them differently. */
const abridgeText = ({ text, transient = '' }: Observation): Observation => ({
  text: print(text + transient),
});

export function abridgeShown({ observations, say }: LoggedTurn): LoggedTurn {
  return { observations: observations?.map(abridgeText), say: say && abridgeText(say) };
}

export function abridgeAction({ calls, text, shortened }: Action): Action {
  return { calls, text: print(text.trim()), shortened };
}

function abridgeTurn(turn: LoggedTurn): LoggedTurn {
  const { services, outcome } = turn;
  const ending = outcome && { ...outcome, reason: '', conditions: undefined };
  return { ...abridgeShown(turn), services, outcome: ending };
}

function abridgeStep({ reply, action, turn, ms }: Step): Step {
  return {
    prompt: { conversation: '', keep: 0, add: [] },
    reply: {
      ...reply,
      // Whether there was any reasoning decides how a reply that was cut off is read.
      reasoning: reply.reasoning && '(left out)',
      native: undefined,
      parameters: undefined,
    },
    action: abridgeAction(action),
    turn: abridgeTurn(turn),
    ms,
  };
}

export function abridge({ result, log }: Episode): Episode {
  const { opening, steps, closing, lastFailure } = log;
  return {
    result: { ...result, abridged: 'replies' },
    log: {
      opening: opening && abridgeTurn(opening),
      steps: steps.map(abridgeStep),
      closing: closing && abridgeTurn(closing),
      lastFailure: lastFailure && [],
    },
  };
}

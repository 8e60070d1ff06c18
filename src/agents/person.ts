import type { Agent } from '../core/agent.ts';
import { usableTools, type Call, type Tool } from '../core/tool.ts';
import { noop } from './noop.ts';

/** An episode that waits for a person's move. */
export interface PersonTurn {
  /** How many steps have been played, and how many may be. */
  step: number;
  maxSteps?: number;
  /** The rules, as a model is given them. */
  instructions: string;
  tools: Tool[];
  /** Makes a call, written as the protocol wants it. */
  play(call: Call): void;
  /** Sends text exactly as typed, as a model would. */
  type(text: string): void;
  /** Lets the `noop` stand-in finish the episode, so that what has been reached is scored. */
  giveUp(): void;
}

/** A person at the keyboard. `ask` is called whenever it is their turn. */
export function person(ask: (turn: PersonTurn) => void): Agent {
  return (seat) => {
    let hasGivenUp = false;
    return {
      reply: (request) =>
        new Promise((resolve) => {
          function giveUp(): void {
            hasGivenUp = true;
            resolve(noop(seat).reply(request));
          }
          if (hasGivenUp) return giveUp();
          ask({
            step: seat.log.steps.length,
            maxSteps: seat.maxSteps,
            instructions: seat.brief().instructions,
            tools: usableTools(seat.brief()),
            play: (call) => resolve(seat.write({ thought: '', calls: [call] })),
            type: (text) => resolve({ text }),
            giveUp,
          });
        }),
    };
  };
}

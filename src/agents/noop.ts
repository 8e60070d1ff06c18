import type { Agent } from '../core/agent.ts';

/** Does nothing. It gives up at once if the world offers a way to, and otherwise sends empty replies. */
export const noop: Agent = (seat) => ({
  async reply() {
    const { giveUp } = seat.brief();
    const reply = giveUp ? seat.write({ thought: 'I will do nothing.', calls: [giveUp] }) : { text: '' };
    return { ...reply, givesUp: true };
  },
});

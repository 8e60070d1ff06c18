import type { Agent } from '../../core/agent.ts';

/** Does nothing: gives up at once where the world has a way to, and otherwise stays silent. */
export const noop: Agent = (seat) => ({
  async reply() {
    const { giveUp } = seat.brief();
    return giveUp ? seat.write({ thought: 'I will do nothing.', calls: [giveUp] }) : { text: '' };
  },
});

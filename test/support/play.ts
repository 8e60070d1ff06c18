import { playEpisode } from '../../src/core/loop.ts';

/** An agent that gives these replies in turn, and keeps the requests. A reply is text, a `Reply` or an error to throw. */
export function replying(...replies) {
  const requests = [];
  const agent = () => ({
    async reply(request) {
      const reply = replies[Math.min(requests.push(request), replies.length) - 1];
      if (reply instanceof Error) throw reply;
      return typeof reply === 'string' ? { text: reply } : reply;
    },
  });
  return Object.assign(agent, { requests });
}

/** A reply that calls tools, each given as `[name, arguments]`. */
export function calling(...calls) {
  const toCall = ([name, args], index) => ({
    id: `c${index}`,
    name,
    arguments: typeof args === 'string' ? args : JSON.stringify(args),
  });
  return { text: '', calls: calls.map(toCall) };
}

/** Plays the real loop in Node, with the world in this thread. */
export function playHere(environment, createWorld, task, agent, plan = {}) {
  return playEpisode({
    pack: 'test',
    env: 'test',
    environment,
    task,
    trial: 0,
    seed: 0,
    protocol: 'text',
    settings: {},
    agent,
    signal: new AbortController().signal,
    openWorld: async (service) =>
      createWorld(task, {
        seed: 0,
        options: plan.options ?? {},
        service,
        limit: async (_ms, work) => work(),
      }),
    ...plan,
  });
}

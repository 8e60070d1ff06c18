import type { Agent } from '../core/agent.ts';
import { measure, type Episode } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import type { Reply } from '../core/message.ts';
import { newRun, type Run, type RunConfig } from '../store/run.ts';
import { narrowTo } from './replay.ts';

/** How a fork departs from its episode. Whatever is absent stays as it was. */
export interface ForkChange extends Partial<Pick<RunConfig, 'model' | 'settings'>> {
  /** Stands in for the agent's reply at the step of the fork. */
  reply?: Reply;
}

export interface ForkTree {
  run: Run;
  forks: ForkTree[];
}

/**
 * A run of one episode that shares another's first `step` steps. It is a run of its own, so that it never
 * enters the other's score. Saving the episode with it, and starting it, plays on from there.
 */
export function forkAt(
  parent: Run,
  episode: Episode,
  step: number,
  { reply, ...changes }: ForkChange,
): { run: Run; episode: Episode } {
  const { result, log } = episode;
  const fork = { run: parent.id, trial: result.trial, step, reply };
  const config = { ...narrowTo(parent.config, episode), ...changes, tokenCap: undefined, fork };
  const steps = log.steps.slice(0, step);
  const unplayed = { status: 'cancelled', score: null, reason: 'The fork has not been played.' } as const;
  return {
    run: { ...newRun(config), planned: 1 },
    episode: {
      result: { ...result, ...unplayed, metrics: undefined, ...measure(steps) },
      log: { opening: log.opening, steps },
    },
  };
}

/** The agent, but for the one reply that a fork has replaced. */
export function withForkedReply(agent: Agent, { fork }: RunConfig): Agent {
  const edited = fork?.reply;
  if (!edited) return agent;
  return (seat) => {
    const model = agent(seat);
    return {
      reply: async (request) => (seat.log.steps.length === fork.step ? edited : model.reply(request)),
    };
  };
}

/** The runs that stand for themselves. A fork whose origin is gone is one, so that it can still be found. */
export function withoutForks(runs: Run[]): Run[] {
  const ids = new Set(runs.map(({ id }) => id));
  return runs.filter(({ id, config: { fork } }) => !fork || fork.run === id || !ids.has(fork.run));
}

/** All the forks of one episode, from the run where it was first played. `member` is any run of the tree. */
export function forkTree(runs: Run[], member: Run, { pack, task, trial }: Episode['result']): ForkTree {
  const forks = runs.filter(
    ({ config: { fork, packs, only } }) =>
      fork?.trial === trial && packs[0]?.id === pack && only?.[0] === task,
  );
  const children = groupBy(forks.toReversed(), ({ config }) => config.fork?.run);
  // Imported files can name each other as origins.
  const climb = (run: Run, seen: Run[]): Run => {
    const parent = runs.find(({ id }) => id === run.config.fork?.run);
    return parent && !seen.includes(parent) ? climb(parent, [...seen, run]) : run;
  };
  const root = climb(member, []);
  const grow = (run: Run): ForkTree => ({
    run,
    forks: (children.get(run.id) ?? []).filter(({ id }) => id !== root.id).map(grow),
  });
  return grow(root);
}

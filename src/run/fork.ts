import { measure, type Episode } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { actedCall } from '../core/inner-calls.ts';
import { sameJson } from '../core/json.ts';
import type { Reply } from '../core/message.ts';
import { authorOf, newRun, type Run, type RunConfig } from '../store/run.ts';
import { playedBy, versionsOf } from '../store/versions.ts';
import { narrowTo } from './replay.ts';

/** How a fork differs from its episode. Whatever is absent stays as it was. */
export interface ForkChange extends Partial<Pick<RunConfig, 'model' | 'agent' | 'settings'>> {
  /** Replaces the agent's reply at the step of the fork. */
  reply?: Reply;
  /** Whether the episode is the reference's play of the parent's task. */
  isHand?: boolean;
}

export interface ForkTree {
  run: Run;
  forks: ForkTree[];
}

/**
 * Makes a run of one episode that shares the first `step` steps of another. It is a separate run, so that it never
 * counts towards the parent's score. To play on from there, save the run with its episode, and start it.
 */
export function forkAt(
  parent: Run,
  episode: Episode,
  step: number,
  { reply, isHand, ...changes }: ForkChange,
): { run: Run; episode: Episode } {
  const { result, log } = episode;
  const authors = Array.from({ length: step }, (_, index) =>
    isHand ? 'reference' : authorOf(parent.config, index),
  );
  const fork = {
    run: parent.id,
    trial: result.trial,
    step,
    reply,
    authors,
    ...(isHand && { hand: log.steps.length }),
  };
  // The parent's name describes its agent, so it does not pass to another one.
  const changed = { ...narrowTo(parent.config, episode), ...changes };
  const isSame = sameJson([changed.model, changed.agent], [parent.config.model, parent.config.agent]);
  const config = {
    ...changed,
    name: isSame ? parent.config.name : undefined,
    tokenCap: undefined,
    imported: undefined,
    retry: undefined,
    fork,
  };
  // Under a design, an edited reply takes the place of the call that was acted on. The calls before that one stay.
  const replaced = reply && config.agent && log.steps[step];
  const kept = {
    opening: log.opening,
    steps: log.steps.slice(0, step),
    ...(replaced && { pending: replaced.inner?.slice(0, actedCall(replaced)) }),
    ...(config.agent && log.lastFailure && { lastFailure: log.lastFailure }),
  };
  const unplayed = { status: 'cancelled', score: null, reason: 'The fork has not been played.' } as const;
  return {
    run: { ...newRun(config), ...playedBy(versionsOf(parent)), planned: 1 },
    episode: {
      result: {
        ...result,
        ...unplayed,
        metrics: undefined,
        modelCalls: undefined,
        timeouts: undefined,
        forfeited: undefined,
        imported: undefined,
        ...measure(kept),
      },
      log: kept,
    },
  };
}

/** The forks that are in no run's tree, because the run that they came from is not among these. */
export function looseForks(runs: Run[]): Run[] {
  const ids = new Set(runs.map(({ id }) => id));
  return runs.filter(({ id, config: { fork } }) => fork && (fork.run === id || !ids.has(fork.run)));
}

/** All the forks of one episode, from the run where it was first played. `member` is any run of the tree. */
export function forkTree(runs: Run[], member: Run, { pack, task, trial }: Episode['result']): ForkTree {
  const forks = runs.filter(
    ({ config: { fork, packs, only } }) =>
      fork?.trial === trial && packs[0]?.id === pack && only?.[0] === task,
  );
  const children = groupBy(forks.toReversed(), ({ config }) => config.fork?.run);
  // Imported runs can name each other as parents, so the climb guards against cycles.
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

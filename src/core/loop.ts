import { abortable } from './abortable.ts';
import type { Agent } from './agent.ts';
import type { Design, GenerateOptions } from './design.ts';
import type { Answer, DesignPlayer } from './design/player.ts';
import { applySettings, Dialogue } from './dialogue.ts';
import type { Environment } from './environment.ts';
import { measure, type Episode, type Log, type LoggedTurn, type Result } from './episode.ts';
import { turnsOf } from './turns.ts';
import { isNamed, messageOf, type AgentError } from './errors.ts';
import { innerCallsOf } from './inner-calls.ts';
import { sameJson } from './json.ts';
import type { Message, Reply } from './message.ts';
import type { ModelRequest } from './model.ts';
import type { Task } from './pack.ts';
import { PROTOCOLS } from './protocols/index.ts';
import { enoughFor, hasActed } from './enough.ts';
import { readAction, retold, withoutExcess } from './read-action.ts';
import { ServiceLog, type Services } from './service-log.ts';
import type { ProtocolName, Settings } from './settings.ts';
import { withUnrunCalls } from './unrun.ts';
import type { Action, Outcome, Turn, World, WorldContext } from './world.ts';

export interface EpisodePlan {
  pack: string;
  env: string;
  environment: Environment;
  task: Task;
  /** Copied into the result, whatever its status. */
  taskHash?: string;
  trial: number;
  seed: number;
  protocol: ProtocolName;
  settings: Settings;
  agent: Agent;
  /** Stands between the agent's model and the world. Without one, each step is one reply to Benchtop's own prompt. */
  design?: Design;
  /** What a design that remembers is shown of an earlier trial. */
  lastFailure?: Message[];
  /** A reply that is played at this step, counted from 0, in place of the agent's. */
  edited?: { step: number; reply?: Reply };
  openWorld(service: WorldContext['service']): Promise<World>;
  services?: Services;
  /** An earlier play of this episode. Its replies and service answers are used again before the agent is asked. */
  prefix?: Log;
  signal: AbortSignal;
  /** Called before each new request, with the episode as it would stand if it were stopped there. */
  onRequest?(episode: Episode): void | Promise<void>;
  onProgress?: ModelRequest['onProgress'];
}

const STOPPED: Outcome = {
  status: 'cancelled',
  score: null,
  reason: 'The episode was stopped before it ended.',
};

const sizeOf = (log: Log): number => log.steps.length + innerCallsOf(log).length;

/** Plays one episode. It never rejects: whatever goes wrong becomes an unscored status. */
export async function playEpisode(plan: EpisodePlan): Promise<Episode> {
  const { prefix } = plan;
  // An episode that has begun goes on with what it was shown then.
  const lastFailure = prefix?.lastFailure ?? (prefix && sizeOf(prefix) > 0 ? undefined : plan.lastFailure);
  const log: Log = { steps: [], ...(lastFailure && { lastFailure }) };
  const services = new ServiceLog(plan.services ?? {}, plan.signal);
  const opening = plan.openWorld((name, request) => services.ask(name, request));
  try {
    const world = await abortable(opening, plan.signal);
    return conclude(plan, log, await play(plan, world, services, log));
  } catch (error) {
    // If the episode fails while the prefix is being replayed, the longer log is kept, so that no stored step is
    // lost.
    const longest = prefix && sizeOf(prefix) > sizeOf(log) ? prefix : log;
    if (plan.signal.aborted) return conclude(plan, longest, STOPPED);
    if (isNamed(error, 'AgentError')) {
      const reason = messageOf(error);
      return conclude(plan, longest, { status: 'invalid-action', score: 0, reason }, error as AgentError);
    }
    const status = isNamed(error, 'UnsupportedError') ? 'unsupported' : 'error';
    return conclude(plan, longest, { status, score: null, reason: messageOf(error) });
  } finally {
    // A world that fails to open has been reported above, and one that fails to close changes no result.
    opening.then((world) => world.close()).catch(() => undefined);
  }
}

async function play(plan: EpisodePlan, world: World, services: ServiceLog, log: Log): Promise<Outcome> {
  const { environment, task, seed, settings, prefix, signal, design, edited } = plan;
  const rules = applySettings(plan.env, environment.rules(task), settings, design?.thought);
  const protocol = await PROTOCOLS[plan.protocol]();
  const dialogue = new Dialogue(rules, protocol);
  const advance = (makeTurn: () => Promise<Turn>, stored?: LoggedTurn): Promise<LoggedTurn> =>
    abortable(services.during(makeTurn, stored), signal);

  let turn = (log.opening = await advance(() => world.start(), prefix?.opening));
  const model = plan.agent({
    environment,
    task,
    seed,
    log,
    maxSteps: rules.maxSteps,
    brief: () => dialogue.after(turn).brief,
    write: (move) => protocol.write(move, dialogue.after(turn).brief, String(log.steps.length)),
  });

  async function checkpoint(): Promise<void> {
    await plan.onRequest?.(conclude(plan, log, STOPPED));
    signal.throwIfAborted();
  }

  /** The calls of one step get seeds of their own, so that samples can differ. */
  async function ask(request: GenerateOptions & { messages: Message[] }, index = 0): Promise<Answer> {
    const { thinkingBudget = 0, parameters } = settings;
    const { messages, tools, schema, isAction } = request;
    const { temperature = settings.temperature ?? 0, maxTokens = rules.maxTokens } = request;
    const sampling = { temperature, maxTokens, thinkingBudget, seed: seed + index, parameters };
    const { brief } = dialogue.after(turn);
    const hasEnough = isAction ? enoughFor(protocol, brief, log.steps, thinkingBudget) : undefined;
    const offer = { ...(tools && { tools }), ...(schema && { schema }) };
    const asked = performance.now();
    const reply = await abortable(
      model.reply({ ...offer, messages, ...sampling, hasEnough, signal, onProgress: plan.onProgress }),
      signal,
    );
    return { reply: withoutExcess(reply), ms: Math.round(performance.now() - asked) };
  }

  function read(reply: Reply): Action {
    const isLast = log.steps.length + 1 === rules.maxSteps;
    return readAction(reply, protocol, dialogue.after(turn).brief, isLast, hasActed(log.steps));
  }

  async function cutOff(status: 'task-limit' | 'context-limit'): Promise<Outcome> {
    log.closing = await advance(() => world.stop(status), prefix?.closing);
    if (!log.closing.outcome) throw new Error('The world gave no outcome when it was stopped.');
    return log.closing.outcome;
  }

  async function playSteps(player?: DesignPlayer): Promise<Outcome> {
    while (!turn.outcome) {
      const index = log.steps.length;
      dialogue.reveal(turn);
      const conversation = dialogue.after(turn);
      conversation.address(turn);
      const { prompt, ...request } = conversation.request();
      log.tail = prompt;
      if (index >= rules.maxSteps) return cutOff('task-limit');

      const stored = prefix?.steps[index];
      if (index === prefix?.steps.length && prefix.pending) log.pending = prefix.pending;
      const written = index === edited?.step ? edited.reply : undefined;
      const known = stored ?? (written && { reply: written, ms: 0, inner: log.pending });
      let answer: Answer;
      try {
        answer = player
          ? await player.answer({ turn, brief: conversation.brief, request, prompt }, known)
          : (known ?? (await checkpoint().then(() => ask({ ...request, isAction: true }))));
      } catch (error) {
        if (isNamed(error, 'ContextLimitError')) return cutOff('context-limit');
        throw error;
      }

      const { reply, ms, inner } = answer;
      const action = read(reply);
      turn = await advance(() => world.act(action), stored?.turn);
      if (protocol.remind || reply.exact) turn = withUnrunCalls(turn, action);
      conversation.record(
        reply,
        turn.rewrite === undefined
          ? { ...turn, rewrite: retold(reply, action, protocol, conversation.brief) }
          : turn,
      );
      log.steps.push({ prompt, reply, action, turn, ms, ...(inner && { inner }) });
      delete log.pending;
      log.tail = turn.outcome && turn.observations?.length ? conversation.request().prompt : undefined;
    }
    return turn.outcome;
  }

  if (!design) return playSteps();
  const { DesignPlayer } = await import('./design/player.ts');
  const player = new DesignPlayer(design, {
    log,
    protocol,
    trial: plan.trial,
    signal,
    checkpoint,
    ask,
    read,
  });
  return playSteps(player).finally(() => player.close(turn.outcome || log.closing ? turn : undefined));
}

/** The index of the first step whose observations differ from the earlier play; -1 means the opening. */
function findDivergence(log: Log, prefix: Log): number | undefined {
  const shown = ({ observations, say }: Turn): unknown => [observations, say];
  const before = turnsOf(prefix);
  const index = turnsOf(log).findIndex((turn, at) => before[at] && !sameJson(shown(turn), shown(before[at])));
  return index < 0 ? undefined : index - 1;
}

function conclude(plan: EpisodePlan, log: Log, outcome: Outcome, forfeit?: AgentError): Episode {
  const { pack, env, trial, taskHash, seed, protocol, prefix } = plan;
  const { id, title, group, kind, level, flag } = plan.task;
  const labels = { title, group, kind, level, flag, protocol, seed };
  const result: Result = {
    pack,
    env,
    task: id,
    trial,
    taskHash,
    ...outcome,
    ...labels,
    ...measure(log),
    ...(log.lastFailure && { informed: true }),
    ...(forfeit && { forfeited: true }),
  };
  if (forfeit?.timedOut) result.timeouts = (result.timeouts ?? 0) + 1;
  if (prefix) result.divergedAt = findDivergence(log, prefix);
  return { result, log: { ...log, steps: [...log.steps] } };
}

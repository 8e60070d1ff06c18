import { abortable } from '../abortable.ts';
import { declareFunction } from '../declare-function.ts';
import type { Deed, Design, DesignTurn, Desk, Generated, GenerateOptions } from '../design.ts';
import type { Brief } from '../environment.ts';
import type { Log, Prompt, Step } from '../episode.ts';
import { AgentError, isNamed, messageOf, Overrun } from '../errors.ts';
import { logCall } from '../inner-calls.ts';
import { isRecord, parseJson } from '../json.ts';
import { replyMessage, type Message, type Reply } from '../message.ts';
import type { Offer, Protocol } from '../protocols/protocol.ts';
import { splitReasoning } from '../reasoning.ts';
import { sum } from '../statistics.ts';
import { usableTools, type Call } from '../tool.ts';
import type { Action, Turn } from '../world.ts';
import { asText, withText } from './aids.ts';
import { checkDeed, checkRequest } from './given.ts';

/** With the step limit, this bounds what an episode can cost. */
const MOST_IN_A_STEP = { generate: 25, read: 1000 };

export type Answer = Pick<Step, 'reply' | 'ms' | 'inner'>;

/** What the loop does for a design. */
export interface Stage {
  log: Log;
  protocol: Protocol;
  trial: number;
  signal: AbortSignal;
  /** Lets the episode be saved or paused as it stands. */
  checkpoint(): Promise<void>;
  /** Asks the model. `index` counts the calls of this step. */
  ask(request: GenerateOptions & { messages: Message[] }, index: number): Promise<Answer>;
  read(reply: Reply): Action;
}

/** Where an episode stands when a reply is due. */
export interface Situation {
  turn: Turn;
  brief: Brief;
  request: Offer & { messages: Message[] };
  prompt: Prompt;
}

type Wish =
  | { kind: 'generate'; request: ReturnType<typeof checkRequest> }
  | { kind: 'act'; deed: Deed }
  | { kind: 'read'; deed: Deed };
type Waiting = Wish & { resolve(value: unknown): void; reject(reason: unknown): void };

/** The parameters are left out, because they hold the seed from which a world draws its secrets. */
function generated(reply: Reply): Generated {
  const shown: Reply = { ...reply, parameters: undefined };
  return {
    ...shown,
    calls: (reply.calls ?? []).map((call) => ({
      ...call,
      tool: call.name,
      args: parseJson(call.arguments.trim() || '{}'),
    })),
    answer: splitReasoning(reply).answer.trim(),
    message: replyMessage(reply),
  };
}

/**
 * Runs a design beside the loop, one step at a time. A design keeps its state in its own variables, so an episode is
 * resumed by running it again from the start, and answering its calls from the log.
 */
export class DesignPlayer {
  readonly #waiting: Waiting[] = [];
  readonly #told = new Set<string>();
  readonly #over = new AbortController();
  /** Wakes `#nextWish`. */
  #wake?: () => void;
  /** Present once the design has returned or thrown. */
  #ending?: Error;
  /** The last turn that the design was given, and its `act` that waits for the next. */
  #shown?: DesignTurn;
  #acting?: Waiting;

  constructor(
    private readonly design: Design,
    private readonly stage: Stage,
  ) {}

  /** Lets the design play until it acts. With `stored`, no model is asked, and that step stands whatever it does. */
  async answer(situation: Situation, stored?: Answer): Promise<Answer> {
    const { log, checkpoint } = this.stage;
    if (!stored) {
      log.pending ??= [];
      await checkpoint();
    }
    this.#show(situation);
    const done = (): NonNullable<Step['inner']> => (stored ? stored.inner : log.pending) ?? [];
    for (const asked = { generate: 0, read: 0 }; ;) {
      const wish = await this.#nextWish();
      if (wish.kind === 'act') {
        this.#acting = this.#waiting.shift();
        const inner = done();
        return (
          stored ?? {
            reply: this.#replyOf(wish.deed, situation, inner),
            ms: sum(inner.map(({ ms }) => ms)),
            inner,
          }
        );
      }
      const index = asked[wish.kind]++;
      const limit = MOST_IN_A_STEP[wish.kind];
      if (index >= limit) {
        // The first refusal goes to the design, which may still act, and whose error names the line that asked.
        const refusal = new AgentError(
          `${wish.kind} was called more than ${limit} times in one step, the limit.`,
        );
        if (index > limit) throw refusal;
        wish.reject(refusal);
      } else if (wish.kind === 'generate') {
        // A step that a person wrote has no calls of its own, so its reply answers them.
        wish.resolve(
          generated((done()[index] ?? stored ?? (await this.#generate(wish.request, index))).reply),
        );
      } else {
        wish.resolve(this.#read(this.#replyOf(wish.deed, situation, done()), situation));
      }
      this.#waiting.shift();
    }
  }

  /** Tells the design that the episode is over. `turn` is its last, if it was played to the end. */
  close(turn?: Turn): void {
    if (turn && this.#shown) this.#acting?.resolve({ ...this.#shown, ...this.#news(turn), done: true });
    this.#over.abort(new Error('The episode is over.'));
    for (const wish of [this.#acting, ...this.#waiting]) wish?.reject(this.#over.signal.reason);
  }

  #news(
    { observations = [], say }: Turn,
    told: string[] = [],
  ): Pick<DesignTurn, 'observation' | 'results' | 'images'> {
    const all = say ? [...observations, say] : observations;
    const texts = all.map(({ text, transient = '' }) => text + transient);
    const results = texts.slice(0, observations.length);
    return {
      observation: [...results, ...told, ...texts.slice(results.length)].join('\n\n'),
      results,
      images: all.flatMap(({ images = [] }) => images),
    };
  }

  #show({ turn, brief, request: { messages, ...offer }, prompt }: Situation): void {
    const rules = [brief.instructions, this.stage.protocol.explain(brief)];
    const untold = this.#shown ? rules.filter((part) => !this.#told.has(part)) : [];
    for (const part of rules) this.#told.add(part);
    const isFirst = !this.#shown;
    const shown = (this.#shown = {
      instructions: rules.join('\n\n'),
      tools: usableTools(brief).map(declareFunction),
      ...this.#news(turn, untold),
      done: false,
      prompt: {
        conversation: prompt.conversation,
        messages,
        omitted: prompt.omitted,
        options: { ...offer, isAction: true },
      },
    });
    if (isFirst) void this.#start(shown);
    else this.#acting?.resolve(shown);
    this.#acting = undefined;
  }

  async #start(turn: DesignTurn): Promise<void> {
    const desk: Desk = {
      ...turn,
      trial: this.stage.trial,
      lastFailure: this.stage.log.lastFailure,
      generate: (messages, options) =>
        this.#wish(() => ({ kind: 'generate', request: checkRequest(messages, options) })),
      act: (deed) => this.#wish(() => ({ kind: 'act', deed: checkDeed(deed) })),
      read: (deed) => this.#wish(() => ({ kind: 'read', deed: checkDeed(deed, 'read') })),
      asText,
      withText,
    };
    try {
      await this.design.default(desk, this.#over.signal);
      this.#ending = new AgentError('The agent returned before the episode was over.');
    } catch (error) {
      this.#ending = isNamed(error, 'HostError')
        ? (error as Error)
        : new AgentError(messageOf(error), error instanceof Overrun);
    }
    this.#wake?.();
  }

  #wish<T>(checked: () => Wish): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#over.signal.throwIfAborted();
      this.#waiting.push({ ...checked(), resolve, reject } as Waiting);
      this.#wake?.();
    });
  }

  /** The oldest wish. It stays in the queue until it is granted, so that `close` finds it. */
  async #nextWish(): Promise<Waiting> {
    while (!this.#waiting[0]) {
      if (this.#ending) throw this.#ending;
      await abortable(new Promise<void>((wake) => (this.#wake = wake)), this.stage.signal);
    }
    return this.#waiting[0];
  }

  async #generate(request: ReturnType<typeof checkRequest>, index: number): Promise<Answer> {
    const { log, checkpoint, ask } = this.stage;
    if (index > 0) await checkpoint();
    const answer = await ask(request, index);
    log.pending = [...(log.pending ?? []), logCall(log, request, answer)];
    return answer;
  }

  /** Token counts stay with the call that earned them. */
  #replyOf(deed: Deed, { brief }: Situation, inner: NonNullable<Step['inner']>): Reply {
    if (Array.isArray(deed))
      return deed.length > 0 ? { ...this.#write(deed, brief), exact: deed } : { text: '' };
    // The model's own reply is preferred to its bare text, because it says whether the token limit cut it.
    const isSource = ({ reply }: { reply: Reply }): boolean => reply.text === deed && !reply.calls?.length;
    const reply = typeof deed === 'string' ? (inner.findLast(isSource)?.reply ?? { text: deed }) : deed;
    return {
      ...reply,
      calls: reply.calls?.length ? reply.calls : undefined,
      usage: undefined,
      parameters: undefined,
    };
  }

  /** The calls as the transcript shows them. The protocol may have no way to write those that are not well formed. */
  #write(calls: Call[], brief: Brief): Reply {
    const { protocol, log } = this.stage;
    const isWellFormed = ({ tool, args }: Call): boolean =>
      brief.tools.find(({ name }) => name === tool)?.parameters.safeParse(args).success ?? false;
    return calls.every(isWellFormed)
      ? protocol.write({ thought: '', calls }, brief, String(log.steps.length))
      : { text: JSON.stringify(calls) };
  }

  #read(reply: Reply, { brief }: Situation): Awaited<ReturnType<Desk['read']>> {
    const { calls } = this.stage.read(reply);
    const onlyLooks = ({ tool, args }: Call): boolean =>
      isRecord(args) && (brief.tools.find(({ name }) => name === tool)?.onlyLooks?.(args) ?? false);
    return { calls, commits: !calls.every(onlyLooks) };
  }
}

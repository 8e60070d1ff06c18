import type { Reply } from '../../core/message.ts';
import type { ModelInfo, ModelRequest } from '../../core/model.ts';
import { ModelError } from '../../core/errors.ts';
import type { Connection } from '../backend.ts';
import type { Json, ReplyReader } from '../chat-format.ts';
import { scrubValue } from '../keys.ts';
import { refuseFullContext } from '../overflow.ts';
import { pause } from '../pause.ts';
import { withFoldedSystem } from '../system-role.ts';
import { withRoomToThink } from '../thinking-room.ts';
import { CORRECT_PARAMETER } from '../user-parameters.ts';
import { explain, requireListening, requireReadable } from './diagnose.ts';
import type { Endpoint } from './endpoint.ts';
import { exchange, type Outcome } from './exchange.ts';
import { Fault } from './fault.ts';
import { isForwarded } from './forwarding.ts';
import { NormalEnds } from './normal-ends.ts';
import {
  firstChoices,
  firstMention,
  joinParameters,
  namesIn,
  Negotiation,
  unsettledBy,
  withoutSchema,
  type Alternatives,
} from './parameters.ts';
import { MAX_WAIT, Retries } from './retries.ts';
import { withValidThinking } from './signed-thinking.ts';

const NO_TOOLS =
  /(?:tools?|functions?)\b.{0,40}(?:not supported|unsupported|requires? --)|(?:not support|unsupported)\b.{0,30}\b(?:tool|function)/i;
const NO_SCHEMA = /response_format|json_schema|structured output|output_config/i;
/** When OpenRouter has no provider for a set of parameters, it names none. These are given up, in this order. */
const EXPENDABLE = 'seed temperature';
/** A server that has never replied is believed when it reports an overflow, but only this many times. */
const OVERFLOWS_ON_TRUST = 2;
/** A request that any working model can answer. */
const GREETING = {
  messages: [{ role: 'user', content: 'Say hello.' }],
  maxTokens: 16,
  tools: undefined,
  schema: undefined,
  onProgress: undefined,
  hasEnough: () => true,
} satisfies Partial<ModelRequest>;

/** One API's wire format. */
export interface Dialect {
  /** The part of the request that is never dropped after a refusal: the conversation and the tools. */
  body(request: ModelRequest): Json;
  parameters(request: ModelRequest): Alternatives;
  /** Puts the user's own parameters where this API wants them, if that is not the top of the request. */
  place?(own: Json): Json;
  /** `learn` adds to what is known about the model. */
  reader(request: ModelRequest, learn: (facts: ModelInfo) => void): ReplyReader;
  /** Throws if a reply shows that the server did not read the whole prompt. */
  check?(reply: Reply, request: ModelRequest): void;
  /** Matches this server's own words for a call that it could not parse. */
  unparsed?: RegExp;
  /** True if the model is known to take no system message. */
  lacksSystemRole?: boolean;
}

/** A model behind an HTTP API, with the retries and the diagnosis that all such APIs share. */
class ServerConnection implements Connection {
  /** Whether the model has been seen to think in a way that its replies do not show. */
  thinksUnseen = false;
  readonly #negotiation = new Negotiation();
  readonly #ends = new NormalEnds();
  #hasReplied = false;
  #overflows = 0;
  #hasTakenOwn = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly dialect: Dialect,
    private readonly facts: ModelInfo,
  ) {}

  info(): ModelInfo {
    const { notes: known = [], ...facts } = this.facts;
    const notes = [...known, ...this.#negotiation.notes, ...this.#ends.notes];
    return scrubValue({ ...facts, ...(notes.length > 0 ? { notes } : {}) }, this.endpoint.key);
  }

  async close(): Promise<void> {}

  async reply(request: ModelRequest): Promise<Reply> {
    const { parameters = {} } = request;
    const own = this.dialect.place?.(parameters) ?? parameters;
    const offered = unsettledBy(own, this.dialect.parameters(request));
    const retries = new Retries(this.endpoint.patience.retries);
    const doubted = new Set<string>();
    for (;;) {
      const alternatives = this.#negotiation.remaining(offered);
      try {
        const reply = await this.#attempt(
          request,
          joinParameters([...firstChoices(alternatives), own]),
          doubted,
        );
        // A model that refuses to switch thinking off, and takes a low effort in its place, thinks.
        const [off, taken = {}] = [offered.thinking?.[0], alternatives.thinking?.[0]];
        this.thinksUnseen ||= !request.thinkingBudget && taken !== off && Object.keys(taken).length > 0;
        return reply;
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        if (this.#concede(alternatives, fault, request)) continue;
        if (fault.kind === 'overflow' && ++this.#overflows > OVERFLOWS_ON_TRUST)
          await this.#requireAlive(fault, request);
        if (fault.kind === 'rate-limit') this.endpoint.target.onRateLimit?.();
        const delay = retries.after(fault) ?? (await this.#waitAnyway(fault, retries, request));
        if (delay === undefined) throw this.#giveUp(fault, request);
        request.onProgress?.({ text: '' });
        await pause(delay, request.signal);
      }
    }
  }

  #exchange(request: ModelRequest, parameters: Json, reader: ReplyReader): Promise<Outcome> {
    const body = { model: this.endpoint.target.model, ...this.dialect.body(request), ...parameters };
    return exchange(this.endpoint, { request, body, reader, unparsed: this.dialect.unparsed });
  }

  /**
   * A dead model's server may blame the prompt or the reply. So until the model has replied, such a fault stands only
   * if a greeting gets further.
   */
  async #requireAlive({ message }: Fault, request: ModelRequest): Promise<void> {
    if (this.#hasReplied) return;
    const greeting = { ...request, ...GREETING };
    const ways = this.#negotiation.remaining(this.dialect.parameters(greeting));
    const reader = this.dialect.reader(greeting, (facts) => this.#learn(facts));
    const fault = await this.#exchange(greeting, joinParameters(firstChoices(ways)), reader).then(
      ({ bareFault }) => bareFault,
      (error: unknown) => {
        if (error instanceof Fault) return error;
        throw error;
      },
    );
    if (!fault) this.#hasReplied = true;
    // A parameter that is refused says nothing of the model.
    else if (fault.kind !== 'refused')
      throw explain(this.endpoint, new Fault('transient', `It fails on a short greeting too. ${message}`));
  }

  /** `doubted` holds the unusual ends of the earlier attempts at this request. */
  async #attempt(request: ModelRequest, parameters: Json, doubted: Set<string>): Promise<Reply> {
    const reader = this.dialect.reader(request, (facts) => this.#learn(facts));
    const { reply, reason, bareFault } = await this.#exchange(request, parameters, reader);
    if (bareFault) await this.#requireAlive(bareFault, request);
    else this.#hasReplied = true;
    if (reason !== undefined) this.#ends.require(reason, reply, doubted);
    this.#hasTakenOwn ||= request.parameters !== undefined;
    this.thinksUnseen ||= !request.thinkingBudget && Boolean(reader.hasThought);
    refuseFullContext(reply, request, this.facts.context);
    this.dialect.check?.(reply, request);
    return scrubValue({ ...reply, parameters: withoutSchema(parameters, request.schema) }, this.endpoint.key);
  }

  /**
   * A proxy's 429 often has no CORS headers, and then looks like a failed connection. So a server that has replied
   * before and still listens is waited for as in a rate limit. The launcher's forwarder hides no 429.
   */
  async #waitAnyway(
    { kind }: Fault,
    retries: Retries,
    { signal }: ModelRequest,
  ): Promise<number | undefined> {
    if (kind !== 'unreachable') return undefined;
    await (this.#hasReplied ? requireListening : requireReadable)(this.endpoint, signal);
    const mayHideLimit = this.#hasReplied && !isForwarded(this.endpoint.base);
    return mayHideLimit ? retries.after({ kind: 'rate-limit' }) : undefined;
  }

  #concede(sent: Alternatives, { kind, message }: Fault, { thinkingBudget }: ModelRequest): boolean {
    if (kind === 'refused') return this.#negotiation.concede(sent, message);
    const expendable = thinkingBudget > 0 ? EXPENDABLE : `${EXPENDABLE} thinking`;
    return kind === 'no-provider' && this.#negotiation.concede(sent, expendable);
  }

  #learn(facts: ModelInfo): void {
    Object.assign(this.facts, Object.fromEntries(Object.entries(facts).filter(([, value]) => value)));
  }

  /** The names of the user's parameters that a fault is about. Once they have been accepted, they are not the cause. */
  #blamed({ kind, message }: Fault, own: Json): string[] {
    if (this.#hasTakenOwn || !['refused', 'transient', 'no-provider'].includes(kind)) return [];
    return Object.keys(own).filter(
      (name) =>
        kind === 'no-provider' || firstMention(message, [name, ...namesIn({ [name]: own[name] })]) < Infinity,
    );
  }

  #giveUp(fault: Fault, { tools, schema, parameters = {} }: ModelRequest): Error {
    const { endpoint } = this;
    if (fault.kind === 'rate-limit' && (fault.wait ?? 0) > MAX_WAIT) {
      return explain(endpoint, new Fault('quota', fault.message));
    }
    if (fault.kind === 'prompt-filtered' && !this.#hasReplied) {
      return new ModelError(explain(endpoint, fault).message, {
        cure: 'It has not let any request through. Check your account there, or choose another model.',
      });
    }
    if (fault.kind === 'forbidden' && this.#hasReplied)
      return explain(endpoint, new Fault('refused', fault.message));
    const blamed = this.#blamed(fault, parameters);
    if (blamed.length > 0) {
      return new ModelError(
        `${endpoint.base.host} does not accept ${blamed.join(' or ')} as you set it. ${endpoint.quote(fault)}`,
        { fatal: true, cure: CORRECT_PARAMETER },
      );
    }
    const lacking = (tools && NO_TOOLS.test(fault.message)) || (schema && NO_SCHEMA.test(fault.message));
    if (!lacking || this.#hasReplied || fault.kind === 'overflow') return explain(endpoint, fault);
    return new ModelError(
      `This model cannot take ${tools ? 'tools' : 'a schema'} here. ${endpoint.quote(fault)}`,
      {
        fatal: true,
        cure: 'Choose the text or lenient protocol, or another model.',
      },
    );
  }
}

/** A connection to a server that speaks a dialect. It adapts its requests to what the model there turns out to need. */
export function connectServer(endpoint: Endpoint, dialect: Dialect, facts: ModelInfo = {}): Connection {
  const server = new ServerConnection(endpoint, dialect, facts);
  const roomy = withRoomToThink(withValidThinking(server), () => server.thinksUnseen);
  return withFoldedSystem(roomy, dialect.lacksSystemRole);
}

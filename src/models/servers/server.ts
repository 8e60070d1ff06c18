import type { Reply } from '../../core/message.ts';
import { ModelError, type ModelInfo, type ModelRequest } from '../../core/model.ts';
import type { Connection } from '../backend.ts';
import type { Json, ReplyReader } from '../chat-format.ts';
import { scrubValue } from '../keys.ts';
import { refuseFullContext } from '../overflow.ts';
import { pause } from '../pause.ts';
import { explain, requireListening, requireReadable } from './diagnose.ts';
import type { Endpoint } from './endpoint.ts';
import type { Framing } from './events.ts';
import { exchange } from './exchange.ts';
import { Fault } from './fault.ts';
import { firstChoices, Negotiation, withoutSchemas, type Alternatives } from './parameters.ts';

const RETRIED = ['unreachable', 'stalled', 'transient', 'rate-limit'];
/** Each stall has already cost a long wait. */
const MAX_STALLS = 2;
const MAX_WAIT = 120_000;
const NO_TOOLS =
  /(?:tools?|functions?)\b.{0,40}(?:not supported|unsupported|requires? --)|(?:not support|unsupported)\b.{0,30}\b(?:tool|function)/i;
const NO_SCHEMA = /response_format|json_schema|structured output|output_config/i;

/** One API's wire format. */
export interface Dialect {
  framing?: Framing;
  /** The conversation and the tools, which are never given up. */
  body(request: ModelRequest): Json;
  parameters(request: ModelRequest): Alternatives;
  /** `learn` adds to what is known about the model. */
  reader(request: ModelRequest, learn: (facts: ModelInfo) => void): ReplyReader;
}

/** A model behind an HTTP API, with the retries and the diagnosis that all such APIs share. */
export class ServerConnection implements Connection {
  readonly #negotiation = new Negotiation();
  #hasReplied = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly dialect: Dialect,
    private readonly facts: ModelInfo = {},
  ) {}

  info(): ModelInfo {
    const { notes: known = [], ...facts } = this.facts;
    const notes = [...known, ...this.#negotiation.notes];
    return scrubValue({ ...facts, ...(notes.length > 0 ? { notes } : {}) }, this.endpoint.key);
  }

  async close(): Promise<void> {}

  async reply(request: ModelRequest): Promise<Reply> {
    const delays = [...this.endpoint.patience.retries];
    let stalls = 0;
    for (;;) {
      const alternatives = this.#negotiation.remaining(this.dialect.parameters(request));
      try {
        return await this.#attempt(request, firstChoices(alternatives));
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        if (fault.kind === 'refused' && this.#negotiation.concede(alternatives, fault.message)) continue;
        if (fault.kind === 'rate-limit') this.endpoint.target.onRateLimit?.();
        const delay = RETRIED.includes(fault.kind) ? delays.shift() : undefined;
        const spent = (fault.kind === 'stalled' && ++stalls === MAX_STALLS) || (fault.wait ?? 0) > MAX_WAIT;
        if (delay === undefined || spent) throw await this.#giveUp(fault, request);
        request.onProgress?.({ text: '' });
        // The jitter keeps parallel episodes from coming back together.
        await pause((fault.wait ?? 0) + delay * (0.75 + Math.random() / 4), request.signal);
      }
    }
  }

  async #attempt(request: ModelRequest, parameters: Json): Promise<Reply> {
    const reply = await exchange(this.endpoint, {
      request,
      body: { model: this.endpoint.target.model, ...this.dialect.body(request), ...parameters },
      reader: this.dialect.reader(request, (facts) => this.#learn(facts)),
      framing: this.dialect.framing ?? 'events',
    });
    this.#hasReplied = true;
    refuseFullContext(reply, request, this.facts.context);
    return scrubValue({ ...reply, parameters: withoutSchemas(parameters) }, this.endpoint.key);
  }

  #learn(facts: ModelInfo): void {
    Object.assign(this.facts, Object.fromEntries(Object.entries(facts).filter(([, value]) => value)));
  }

  async #giveUp(fault: Fault, { signal, tools, schema }: ModelRequest): Promise<Error> {
    const { endpoint } = this;
    if (fault.kind === 'unreachable')
      await (this.#hasReplied ? requireListening : requireReadable)(endpoint, signal);
    if (fault.kind === 'rate-limit' && (fault.wait ?? 0) > MAX_WAIT) {
      return explain(endpoint, new Fault('quota', fault.message));
    }
    if (fault.kind === 'forbidden' && this.#hasReplied)
      return explain(endpoint, new Fault('refused', fault.message));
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

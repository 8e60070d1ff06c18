import * as z from 'zod/mini';
import { parseJson } from '../../core/json.ts';
import { saysOverflow } from '../overflow.ts';

export type FaultKind =
  /** No answer that the page may read: a stopped server, a CORS refusal or a dropped connection. */
  | 'unreachable'
  | 'stalled'
  | 'transient'
  | 'rate-limit'
  | 'quota'
  | 'key'
  /** About the key if nothing has worked yet. Later it is a filter that objects to one prompt. */
  | 'forbidden'
  | 'not-found'
  | 'overflow'
  /** The server could not parse what the model wrote as a call. That is the model's failure. */
  | 'malformed-call'
  | 'refused';

/** One failed attempt. Its message may still hold the key, so it never leaves this folder. */
export class Fault extends Error {
  override name = 'Fault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    /** The wait that the server asked for, in milliseconds. */
    readonly wait?: number,
  ) {
    super(message);
  }
}

const QUOTA = /insufficient_quota|credit balance is too low|insufficient credits/i;
const DAILY = /per[ -]?day/i;
const RATE_LIMIT = /rate[ _-]?limit|too many requests|tokens per min|RESOURCE_EXHAUSTED/i;
const BAD_KEY =
  /api[ _-]key.{0,12}(?:invalid|not valid|expired)|(?:invalid|incorrect|a valid)[ _](?:x-)?api[ _-]key/i;
const NOT_ABOUT_THE_KEY = /flagged|moderation/i;
const NO_MODEL = /model_not_found|not a valid model|no models loaded|model \S+ not found/i;
const MALFORMED_CALL = /tool_use_failed|error parsing tool call|failed to parse input at pos/i;
const STATED_WAIT = /(?:"retryDelay":\s*"|(?:try again|retry) in )([\d.]+) ?(ms|s)/i;
const MARKUP = /<[^<>]*>/g;
const MAX_BODY = 20_000;

const detailSchema = z.object({
  message: z.optional(z.string()),
  param: z.nullish(z.string()),
  code: z.optional(z.unknown()),
  type: z.optional(z.unknown()),
  metadata: z.nullish(z.object({ raw: z.optional(z.unknown()) })),
});
const validationSchema = z.array(z.object({ loc: z.array(z.unknown()), msg: z.string() }));
const envelopeSchema = z.object({
  error: z.optional(z.unknown()),
  detail: z.optional(z.unknown()),
  type: z.optional(z.unknown()),
  object: z.optional(z.unknown()),
  response: z.nullish(z.object({ error: z.optional(z.unknown()) })),
  choices: z.nullish(
    z.array(z.object({ error: z.optional(z.unknown()), finish_reason: z.optional(z.unknown()) })),
  ),
});

/** The error inside an answer or an event, wherever its provider puts it. */
function errorWithin(value: unknown): unknown {
  const envelope = envelopeSchema.safeParse(Array.isArray(value) ? value[0] : value).data;
  if (!envelope) return undefined;
  const [choice] = envelope.choices ?? [];
  const stated = envelope.error ?? envelope.response?.error ?? choice?.error ?? envelope.detail;
  if (stated) return stated;
  if (choice?.finish_reason === 'error') return 'The reply ended in an error.';
  return envelope.type === 'error' || envelope.object === 'error' ? value : undefined;
}

function describe(error: unknown): string {
  if (typeof error === 'string') return error;
  const invalid = validationSchema.safeParse(error).data;
  if (invalid) return invalid.map(({ loc, msg }) => `${loc.join('.')}: ${msg}`).join('; ');
  const { message, param, metadata } = detailSchema.safeParse(error).data ?? {};
  if (!message) return JSON.stringify(error);
  const named = param && !message.includes(param) ? `${param}: ${message}` : message;
  return typeof metadata?.raw === 'string' ? `${named}: ${metadata.raw}` : named;
}

function kindOf(status: number | undefined, body: string): FaultKind {
  if (MALFORMED_CALL.test(body)) return 'malformed-call';
  if (status === 402 || QUOTA.test(body)) return 'quota';
  if (status === 429 || RATE_LIMIT.test(body)) return DAILY.test(body) ? 'quota' : 'rate-limit';
  if (status === 401 || BAD_KEY.test(body)) return 'key';
  if (status === 403 && !NOT_ABOUT_THE_KEY.test(body)) return 'forbidden';
  if (saysOverflow(body)) return 'overflow';
  if (status === 404 || status === 405 || NO_MODEL.test(body)) return 'not-found';
  return status === undefined || status >= 500 || status === 408 || status === 409 ? 'transient' : 'refused';
}

function statedWait(body: string, header?: string | null): number | undefined {
  const fromHeader = header ? Number(header) * 1000 || Date.parse(header) - Date.now() : NaN;
  if (fromHeader > 0) return fromHeader;
  const [, amount, unit] = STATED_WAIT.exec(body) ?? [];
  return amount ? Number(amount) * (unit === 's' ? 1000 : 1) : undefined;
}

/** The fault that an answer with an error status stands for. */
export function faultOfAnswer({ status, headers }: Response, whole: string): Fault {
  const body = whole.slice(0, MAX_BODY);
  const value = parseJson(body);
  const words = value ? describe(errorWithin(value) ?? value) : body.replace(MARKUP, ' ');
  const wait = statedWait(body, headers.get('retry-after'));
  return new Fault(kindOf(status, body), `HTTP ${status}${words.trim() && `: ${words}`}`, wait);
}

/** The fault inside an answer or event that came with status 200, if there is one. */
export function faultOfEvent(event: unknown): Fault | undefined {
  const error = errorWithin(event);
  if (!error) return undefined;
  const body = JSON.stringify(error).slice(0, MAX_BODY);
  const code = Number(detailSchema.safeParse(error).data?.code);
  const status = code >= 400 && code < 600 ? code : undefined;
  return new Fault(kindOf(status, body), describe(error).slice(0, MAX_BODY), statedWait(body));
}

import * as z from 'zod/mini';
import { parseRecord, type JsonRecord } from '../../lib/json-records.ts';
import { check, valueIf } from '../../core/check.ts';
import type { Log } from '../../core/episode.ts';
import { parseJson } from '../../core/json.ts';
import type { OfficialRelease } from '../../envs/kit/release.ts';
import { releaseOfResult } from './release.ts';

export type ChatMessages = NonNullable<Log['messages']>;

/** One line of an AgentBench log, in whichever form it was written. */
export interface Entry {
  index: string;
  trial: number;
  /** Upstream's own word. */
  status: string;
  /** Why the client got no result. */
  failure?: string;
  result: Record<string, unknown>;
  messages: ChatMessages;
  /** Absent where the line does not show it. */
  release?: OfficialRelease;
  time?: number;
  /** Only `agentrl-eval` names these in the line. */
  model?: string;
  task?: string;
}

const indexSchema = z.union([z.int(), z.string()]);
const objectSchema = z.record(z.string(), z.unknown());
const messagesSchema = z.array(z.looseObject({ role: z.string() }));

const clientSchema = z.object({
  index: indexSchema,
  error: z.nullish(z.string()),
  info: z.optional(z.unknown()),
  output: z.nullable(
    z.object({
      status: z.nullish(z.string()),
      result: z.optional(z.unknown()),
      history: z.nullish(messagesSchema),
    }),
  ),
  time: z.nullish(z.object({ timestamp: z.optional(z.number()) })),
});

const agentRlSchema = z.object({
  model: z.string(),
  task: z.string(),
  status: z.string(),
  run: z._default(z.int().check(z.gte(0)), 0),
  index: z.object({ int_value: z.nullish(z.int()), str_value: z.nullish(z.string()) }),
  metric_reward: z.nullish(z.number()),
  metric_score: z.nullish(z.number()),
  raw_trace: z.nullish(z.string()),
  ts_end: z.nullish(z.string()),
});

/** Whether a file's first line is that of a log. It may be cut off, so it is not parsed. */
export function isUpstreamLine(source: string): boolean {
  const start = source.slice(0, 2000);
  if (!start.trimStart().startsWith('{') || /"format"\s*:\s*"benchtop-/.test(start)) return false;
  return /"index"\s*:/.test(source) && /"(?:output|metric_reward)"\s*:/.test(source);
}

/** Whether a file starts as τ-bench's results do: as a list of their entries. It may be cut off. */
export const isTauResults = (text: string): boolean =>
  /^\s*\[\s*\{\s*"(?:task_id|reward|traj|trial|info)"\s*:/.test(text.slice(0, 2000)) &&
  /"reward"\s*:/.test(text) &&
  /"(?:traj|info)"\s*:/.test(text);

function readClientLine(json: unknown, place: string): Entry {
  const { index, error, info, output, time } = check(clientSchema, json, place);
  const result = objectSchema.safeParse(output?.result).data;
  const calling = valueIf(messagesSchema, result?.messages);
  const history = output?.history?.map((message) =>
    message.role === 'agent' ? { ...message, role: 'assistant' } : message,
  );
  return {
    index: String(index),
    trial: 0,
    status: error ?? output?.status ?? 'unknown',
    failure: error ? [error, info].filter((part) => typeof part === 'string').join(': ') : undefined,
    result: result ?? {},
    messages: calling ?? history ?? [],
    release: result && releaseOfResult(result, calling !== undefined),
    time: time?.timestamp,
  };
}

function readAgentRlLine(
  json: unknown,
  place: string,
  findTrace: (path: string) => string | undefined,
): Entry {
  const line = check(agentRlSchema, json, place);
  const trace = line.raw_trace ? findTrace(line.raw_trace) : undefined;
  const items = valueIf(z.array(objectSchema), parseJson(trace ?? '')) ?? [];
  return {
    index: String(line.index.int_value ?? line.index.str_value),
    trial: line.run,
    status: line.status,
    result: { reward: line.metric_reward, metrics: { score: line.metric_score } },
    // The Responses API writes calls and their results as items with no role.
    messages: items.map((item) =>
      typeof item.role === 'string'
        ? { ...item, role: item.role }
        : { role: String(item.type), content: item },
    ),
    release: 'fc',
    time: Date.parse(line.ts_end ?? '') || undefined,
    model: line.model,
    task: line.task,
  };
}

export function readEntry(record: JsonRecord, findTrace: (path: string) => string | undefined): Entry {
  const json = parseRecord(record);
  return 'metric_reward' in (objectSchema.safeParse(json).data ?? {})
    ? readAgentRlLine(json, record.place, findTrace)
    : readClientLine(json, record.place);
}

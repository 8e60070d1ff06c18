import * as z from 'zod/mini';
import type { Episode, Log, Result, Step } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/group-by.ts';
import { expandCalls, innerCallsOf } from '../../core/inner-calls.ts';
import { parseJson } from '../../core/json.ts';
import { replyMessage, type ToolCall, type Usage } from '../../core/message.ts';
import { requestAt } from '../../core/transcript.ts';
import { hasNoScore } from '../../report/identity.ts';
import { marksOf } from '../../report/marks.ts';
import { reportPacks, type PackReport } from '../../report/report.ts';
import type { Run } from '../../store/run.ts';
import { lastAnswer, linesOf, withReasoningApart } from './dialogue.ts';
import type { Line } from '../chat-lines.ts';
import { safeName, type ExportedFile, type Streamed } from './export.ts';

/**
 * Each model event repeats the whole history. So in an episode with more steps than this, an event holds only the
 * messages that its request added.
 */
const MAX_WHOLE_REQUESTS = 40;

interface Naming {
  model: string;
  created: string;
  scorer: string;
}

const argumentsSchema = z.record(z.string(), z.unknown());

function toCall({ id, name, arguments: text }: ToolCall): object {
  const parsed = argumentsSchema.safeParse(parseJson(text)).data;
  return { id, function: name, arguments: parsed ?? {}, parse_error: parsed ? undefined : text };
}

function toMessages(lines: Line[]): object[] {
  const names = new Map<string | undefined, string>();
  return lines.map(({ role, content, reasoning, images = [], calls, callId }) => {
    for (const { id, name } of calls ?? []) names.set(id, name);
    const parts = [
      ...(reasoning ? [{ type: 'reasoning', reasoning }] : []),
      { type: 'text', text: content },
      ...images.map((image) => ({ type: 'image', image })),
    ];
    return {
      role,
      content: parts.length > 1 ? parts : content,
      tool_calls: calls?.map(toCall),
      ...(role === 'tool' && { tool_call_id: callId, function: names.get(callId) }),
    };
  });
}

function toUsage(model: string, { input, cached = 0, output }: Usage = {}): object {
  if (input === undefined && output === undefined) return {};
  const counts = { input_tokens: (input ?? cached) - cached, output_tokens: output ?? 0 };
  const total_tokens = counts.input_tokens + cached + counts.output_tokens;
  return { [model]: { ...counts, total_tokens, input_tokens_cache_read: cached || undefined } };
}

/** Steps have no timestamps of their own, so every event gets the time at which the run began. */
function toEvents(log: Log, model: string, timestamp: string): object[] {
  const isLong = log.steps.length > MAX_WHOLE_REQUESTS;
  const requests = expandCalls(innerCallsOf(log)).values();
  function toModelEvent({ reply, ms }: Pick<Step, 'reply' | 'ms'>, sent: Line[] = []): object {
    const [message] = toMessages([
      withReasoningApart({ ...replyMessage(reply), reasoning: reply.reasoning }),
    ]);
    const stop_reason = reply.cut ? 'max_tokens' : reply.calls?.length ? 'tool_calls' : 'stop';
    const request = { input: toMessages(sent), tools: [], tool_choice: 'auto', config: {} };
    const output = { model, choices: [{ message, stop_reason }] };
    return {
      event: 'model',
      timestamp,
      working_start: 0,
      working_time: ms / 1000,
      model,
      ...request,
      output,
    };
  }
  return log.steps.flatMap((step, index) => {
    const { prompt, reply, action, turn, inner } = step;
    return [
      ...(inner?.map((call) =>
        toModelEvent(call, isLong ? call.add : requests.next().value?.request.messages),
      ) ?? [toModelEvent(step, isLong ? prompt.add : requestAt(log, index)?.messages)]),
      ...action.calls.map(({ tool, args }, position) => ({
        event: 'tool',
        timestamp,
        working_start: 0,
        id: reply.calls?.[position]?.id ?? `step${index}_${position}`,
        function: tool,
        arguments: argumentsSchema.safeParse(args).data ?? {},
        result: turn.observations?.[position]?.text ?? '',
      })),
    ];
  });
}

function toEnding({ status, score, reason = '', stepCount = 0 }: Result, { info }: Run): object {
  if (score === null)
    return { error: { message: `${status}: ${reason}`, traceback: '', traceback_ansi: '' } };
  if (status === 'task-limit') return { limit: { type: 'turn', limit: stepCount } };
  return status === 'context-limit' ? { limit: { type: 'context', limit: info?.context ?? 0 } } : {};
}

function toSample({ result, log }: Episode, run: Run, { model, created, scorer }: Naming): object {
  const { env, task, trial, status, level, kind, group, flag, metrics, noise } = result;
  const answer = status === 'completed' ? lastAnswer(log) : undefined;
  const score =
    result.score === null ? undefined : { value: result.score, answer, explanation: result.reason };
  return {
    id: task,
    epoch: trial + 1,
    input: log.opening?.say?.text ?? result.title ?? '',
    target: '',
    messages: toMessages(linesOf(log)),
    scores: score && { [scorer]: score },
    metadata: { env, status, level, kind, group, flag, metrics, noise },
    events: [
      ...toEvents(log, model, created),
      ...(score ? [{ event: 'score', timestamp: created, working_start: 0, score }] : []),
    ],
    model_usage: toUsage(model, result.usage),
    ...toEnding(result, run),
  };
}

function toResults(scorer: string, { episodes, scored, score, interval }: PackReport): object {
  const values = { mean: score, ci95_low: interval?.[0], ci95_high: interval?.[1] };
  const metrics = Object.entries(values).flatMap(([name, value]) =>
    value == null ? [] : [[name, { name, value }]],
  );
  return {
    total_samples: episodes,
    completed_samples: scored,
    scores: [{ name: scorer, scorer, metrics: Object.fromEntries(metrics) }],
  };
}

function toLog(run: Run, episodes: Episode[], unfinished: boolean): ExportedFile<Iterable<string>> {
  const results = episodes.map(({ result }) => result);
  const [report] = reportPacks(results) as [PackReport];
  const { pack, env } = results[0] as Result;
  const scorer = results.every((result) => result.env === env) ? env : pack;
  const created = `${new Date(Date.parse(run.created) || 0).toISOString().slice(0, 19)}+00:00`;
  const { spec } = run.config.model;
  const model = spec.includes(':') ? spec.replace(':', '/') : `benchtop/${spec}`;
  // Inspect splits a file's name at its underscores.
  const [task, id] = [pack, `${run.id}-${pack}`].map((text) =>
    safeName(text).replaceAll('_', '-').slice(0, 80),
  );
  // Inspect's header reader needs these keys in this order, with the samples last.
  const header = {
    version: 2,
    status: unfinished ? 'cancelled' : 'success',
    eval: {
      created,
      task: `benchtop/${pack}`,
      task_id: id,
      eval_id: id,
      run_id: run.id,
      dataset: { name: pack, samples: new Set(results.map((result) => result.task)).size },
      model,
      config: { epochs: results.reduce((most, { trial }) => Math.max(most, trial + 1), 1) },
      metadata: {
        config: { ...run.config, script: undefined },
        info: run.info,
        metric: report.metric,
        marks: marksOf(run).map(({ text }) => text),
        differences: report.differences,
      },
    },
    plan: {},
    results: toResults(scorer, hasNoScore(run) ? { ...report, score: null, interval: null } : report),
    stats: { started_at: created, completed_at: created, model_usage: toUsage(model, report.usage) },
  };
  function* parts(): Generator<string> {
    yield `${JSON.stringify(header).slice(0, -1)},"samples":[`;
    for (const [index, episode] of episodes.entries())
      yield `${index > 0 ? ',' : ''}\n${JSON.stringify(toSample(episode, run, { model, created, scorer }))}`;
    yield '\n]}\n';
  }
  return {
    name: `${created.replaceAll(':', '-')}_${task}_${id}.json`,
    type: 'application/json',
    parts: parts(),
  };
}

/** Inspect's JSON log, one file for each pack. */
export function toInspect(run: Run, episodes: Episode[]): Streamed {
  if (episodes.length === 0) throw new InputError('This run has no episodes, and an Inspect log needs some.');
  const unfinished =
    episodes.length < (run.planned ?? 0) || episodes.some(({ result }) => result.status === 'cancelled');
  const packs = [...groupBy(episodes, ({ result }) => result.pack).values()];
  return { files: packs.map((members) => toLog(run, members, unfinished)), notes: [] };
}

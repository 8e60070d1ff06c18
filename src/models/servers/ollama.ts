import * as z from 'zod/mini';
import type { Message, Reply, ToolCall } from '../../core/message.ts';
import { ModelError, type ModelInfo, type ModelRequest } from '../../core/model.ts';
import { DEFAULT_CONTEXT, type Connection, type Target } from '../backend.ts';
import {
  argumentsObject,
  callId,
  chatTools,
  jsonObject,
  maybeCount,
  maybeText,
  splitPicture,
  tidyReply,
  type Json,
  type ReplyReader,
} from '../chat-format.ts';
import { withPromptedTools } from '../prompted-tools.ts';
import { greet } from './diagnose.ts';
import { Endpoint, LOCAL_PATIENCE, type Cure, type Provider } from './endpoint.ts';
import { optional } from './parameters.ts';
import { ServerConnection, type Dialect } from './server.ts';

const PLAIN_NAME = /^\w[\w.:/-]*$/;

function pull(model: string): Cure {
  return { cure: 'Download the model.', command: `ollama pull ${PLAIN_NAME.test(model) ? model : 'MODEL'}` };
}

function serve(cure: string): Cure {
  const origin = globalThis.location?.origin;
  return { cure, command: `${origin ? `OLLAMA_ORIGINS=${origin} ` : ''}ollama serve` };
}

const PROVIDER: Provider = {
  route: '/api/chat',
  routePrefix: /\/(?:v1|api)$/,
  patience: LOCAL_PATIENCE,
  start: () => serve('Start Ollama, and let it accept this page.'),
  allow: () => serve('Quit Ollama, then start it so that it accepts this page.'),
  findModel: pull,
};

const tagsSchema = z.object({
  models: z.array(z.object({ name: z.string(), digest: z.optional(z.string()) })),
});
const showSchema = z.object({
  capabilities: z.optional(z.array(z.string())),
  details: z.optional(z.object({ quantization_level: z.optional(z.string()) })),
  model_info: z.nullish(jsonObject),
});
const lineSchema = z.object({
  message: z.nullish(
    z.object({
      content: maybeText,
      thinking: maybeText,
      tool_calls: z.nullish(
        z.array(
          z.object({
            id: maybeText,
            function: z.object({ name: z.string(), arguments: z.nullish(jsonObject) }),
          }),
        ),
      ),
    }),
  ),
  done: z.optional(z.boolean()),
  done_reason: maybeText,
  load_duration: maybeCount,
  prompt_eval_count: z.optional(z.number()),
  prompt_eval_cached_count: z.optional(z.number()),
  eval_count: z.optional(z.number()),
});
const nativeSchema = z.object({ thinking: z.string() });

function wireMessage(message: Message, index: number, messages: Message[]): Json {
  const answered = messages.slice(0, index).findLast(({ calls }) => calls)?.calls;
  return {
    role: message.role,
    content: message.content,
    thinking: nativeSchema.safeParse(message.native).data?.thinking,
    images: message.images?.map((url) => splitPicture(url).base64),
    tool_calls: message.calls?.map((call) => ({
      id: call.id,
      function: { name: call.name, arguments: argumentsObject(call) },
    })),
    tool_call_id: message.callId,
    tool_name: answered?.find(({ id }) => id === message.callId)?.name,
  };
}

function readLines(request: ModelRequest, loaded: (milliseconds: number) => void): ReplyReader {
  const reply: Reply = { text: '' };
  const calls: ToolCall[] = [];
  let thinking = '';
  return {
    finished: false,
    add(event) {
      const { message, ...line } = lineSchema.parse(event);
      reply.text += message?.content ?? '';
      thinking += message?.thinking ?? '';
      for (const { id, function: call } of message?.tool_calls ?? []) {
        calls.push({
          id: id || callId(request, calls.length),
          name: call.name,
          arguments: JSON.stringify(call.arguments ?? {}),
        });
      }
      if (!line.done) return;
      this.finished = true;
      reply.cut = line.done_reason === 'length';
      reply.usage = {
        input: line.prompt_eval_count,
        cached: line.prompt_eval_cached_count,
        output: line.eval_count,
      };
      loaded(Math.round((line.load_duration ?? 0) / 1e6));
    },
    reply: () =>
      tidyReply({
        ...reply,
        calls,
        reasoning: thinking,
        native: thinking && calls.length > 0 ? { thinking } : undefined,
      }),
  };
}

function dialect(context: number, thinks: boolean): Dialect {
  let longestLoad = 0;
  return {
    framing: 'lines',
    body: (request) => ({ messages: request.messages.map(wireMessage), ...chatTools(request), stream: true }),
    parameters: ({ temperature, seed, maxTokens, thinkingBudget, schema }) => ({
      sampling: [
        {
          options: {
            temperature,
            seed: seed % 2 ** 31,
            num_ctx: context,
            num_predict: maxTokens + thinkingBudget,
          },
        },
      ],
      history: [{ truncate: false, shift: false }],
      thinking: thinks ? optional({ think: thinkingBudget > 0 }) : [],
      schema: schema ? [{ format: schema }] : [],
    }),
    reader: (request, learn) =>
      readLines(request, (took) => learn({ loadMs: (longestLoad = Math.max(longestLoad, took)) })),
  };
}

export async function listModels(target: Target): Promise<string[]> {
  const tags = tagsSchema.safeParse(await greet(new Endpoint(target, PROVIDER), '/api/tags')).data;
  return tags?.models.map(({ name }) => name) ?? [];
}

/** Ollama's own API, because its `/v1` cannot set the context size and drops old messages unseen. */
export async function connect(target: Target): Promise<Connection> {
  const { model } = target;
  const endpoint = new Endpoint(target, PROVIDER);
  const tags = tagsSchema.safeParse(await greet(endpoint, '/api/tags')).data;
  const tag = tags?.models.find(({ name }) => name === model || name === `${model}:latest`);
  const shown = showSchema.safeParse(await endpoint.lookUp('/api/show', { model })).data;
  if (tags && !tag && !shown)
    throw new ModelError(`Ollama has no model named ${model}.`, { fatal: true, ...pull(model) });

  const trained = Object.entries(shown?.model_info ?? {}).find(([name]) =>
    name.endsWith('.context_length'),
  )?.[1];
  const context = Math.min(target.context ?? DEFAULT_CONTEXT, Number(trained) || Infinity);
  const version = z.object({ version: z.string() }).safeParse(await endpoint.lookUp('/api/version'))
    .data?.version;
  const facts: ModelInfo = {
    runtime: `Ollama ${version ?? ''}`.trim(),
    model: tag?.name,
    digest: tag?.digest,
    quantisation: shown?.details?.quantization_level,
    context,
  };
  const can = (capability: string): boolean => shown?.capabilities?.includes(capability) ?? true;
  const connection = new ServerConnection(endpoint, dialect(context, can('thinking')), facts);
  return can('tools') ? connection : withPromptedTools(connection);
}

export async function unload(target: Target): Promise<void> {
  await new Endpoint(target, PROVIDER).lookUp('/api/generate', { model: target.model, keep_alive: 0 });
}

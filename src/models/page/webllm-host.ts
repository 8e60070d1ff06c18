import {
  MLCEngine,
  modelVersion,
  ModelType,
  prebuiltAppConfig,
  type ChatCompletionMessageParam,
  type ModelRecord,
} from '@mlc-ai/web-llm';
import { messageOf } from '../../core/errors.ts';
import { sameJson } from '../../core/json.ts';
import type { Reply } from '../../core/message.ts';
import type { ModelRequest } from '../../core/model.ts';
import { DEFAULT_CONTEXT } from '../backend.ts';
import { tidyReply } from '../chat-format.ts';
import { discardDamaged } from './webllm-cache.ts';

const ATTEMPTS = 3;
const USUAL_CONTEXT = 4096;
const DOWNLOADING = /fetch/i;
/** WebLLM switches thinking off by writing an empty block in Qwen's form, whatever the model. */
const HAS_THINKING_SWITCH = /^Qwen3/;
const CHAT_MODELS = prebuiltAppConfig.model_list.filter(
  ({ model_type }) => model_type !== ModelType.embedding,
);

export type WorkerRequest = Omit<ModelRequest, 'signal' | 'onProgress' | 'tools'>;

function mirrored(record: ModelRecord, mirror: string): ModelRecord {
  const move = (url: string): string => mirror + url.slice(url.lastIndexOf('/'));
  return { ...record, model: move(record.model), model_lib: move(record.model_lib) };
}

/** WebLLM's engine, as its worker exposes it. Cancelling a load is ending the worker. */
export class WebLlmHost {
  #id = '';
  #interrupted = false;
  /** The conversation that the KV cache holds, and its length in tokens. */
  #held?: { messages: unknown[]; tokens: number };

  constructor(private readonly engine = new MLCEngine()) {}

  version(): string {
    return modelVersion;
  }

  ids(): string[] {
    return CHAT_MODELS.map(({ model_id }) => model_id);
  }

  /** The GPU memory that a model needs, in bytes, or 0 if WebLLM does not say. */
  memory(id: string): number {
    return (CHAT_MODELS.find(({ model_id }) => model_id === id)?.vram_required_MB ?? 0) * 1e6;
  }

  /** Gives the context size in force. A model that WebLLM gives less than its usual size keeps that. */
  async load(
    { id, context: asked, mirror }: { id: string; context?: number; mirror?: string },
    onProgress: (text: string, fraction: number) => void,
  ): Promise<number> {
    const prebuilt = CHAT_MODELS.find(({ model_id }) => model_id === id);
    if (!prebuilt) throw new Error(`No prebuilt model is named ${id}.`);
    const record = mirror ? mirrored(prebuilt, mirror) : prebuilt;
    const own = record.overrides?.context_window_size ?? USUAL_CONTEXT;
    const context = asked ?? (own > 0 && own < USUAL_CONTEXT ? own : DEFAULT_CONTEXT);
    this.#id = id;
    this.engine.setAppConfig({ model_list: [record] });
    this.engine.setInitProgressCallback(({ text, progress }) => {
      const stage = DOWNLOADING.test(text) ? 'Downloading' : 'Loading';
      onProgress(`${stage} the model: ${Math.floor(progress * 100)}%`, progress);
    });
    for (let attempt = 1; ; attempt++) {
      try {
        // A sliding window would forget the start of a conversation unseen.
        await this.engine.reload(id, { context_window_size: context, sliding_window_size: -1 });
        return context;
      } catch (error) {
        await discardDamaged(record.model, record.model_lib);
        if (attempt === ATTEMPTS) throw new Error(messageOf(error), { cause: error });
      }
    }
  }

  async reply(request: WorkerRequest, onText: (text: string) => void): Promise<Reply> {
    const { temperature, seed, maxTokens, thinkingBudget, schema } = request;
    const messages = request.messages.map(({ role, content }) => ({ role, content }));
    // A schema binds from the first token, which leaves no place to think.
    const thinks = thinkingBudget > 0 && !schema;
    const sampling = {
      temperature,
      seed,
      max_tokens: maxTokens + (thinks ? thinkingBudget : 0),
      ...(HAS_THINKING_SWITCH.test(this.#id) ? { extra_body: { enable_thinking: thinks } } : {}),
    };
    const cached = this.#held && sameJson(this.#held.messages, messages.slice(0, -1)) ? this.#held.tokens : 0;
    this.#held = undefined;
    this.#interrupted = false;

    const reply: Reply = { text: '' };
    const chunks = await this.engine.chatCompletion({
      messages: messages as ChatCompletionMessageParam[],
      ...sampling,
      response_format: schema && { type: 'json_object', schema: JSON.stringify(schema) },
      stream: true,
      stream_options: { include_usage: true },
    });
    for await (const { choices, usage } of chunks) {
      reply.text += choices[0]?.delta.content ?? '';
      reply.cut ||= choices[0]?.finish_reason === 'length';
      onText(reply.text);
      // The engine forgets an interrupt that comes before its first token.
      if (this.#interrupted) await this.engine.interruptGenerate();
      if (!usage) continue;
      reply.usage = { input: cached + usage.prompt_tokens, cached, output: usage.completion_tokens };
      if (reply.cut || this.#interrupted) continue;
      this.#held = {
        messages: [...messages, { role: 'assistant', content: reply.text }],
        tokens: cached + usage.total_tokens,
      };
    }
    return {
      ...tidyReply(reply),
      parameters: { ...sampling, ...(schema ? { response_format: 'json_object' } : {}) },
    };
  }

  interrupt(): void {
    this.#interrupted = true;
  }
}

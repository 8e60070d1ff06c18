import { LogLevel, Wllama, WllamaRuntimeError, type ChatCompletionParams } from '@wllama/wllama';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { bytesToHex } from '@noble/hashes/utils.js';
import { abortable } from '../../core/abortable.ts';
import { messageOf } from '../../core/errors.ts';
import type { Reply } from '../../core/message.ts';
import { ModelError, type ModelInfo, type ModelRequest } from '../../core/model.ts';
import { DEFAULT_CONTEXT, type Connection, type Target } from '../backend.ts';
import { ChatReader, chatMessages, chatTools } from '../chat-format.ts';
import { withPromptedTools } from '../prompted-tools.ts';
import { openGguf } from './gguf-files.ts';
import { EngineLost, keepResident, type Engine } from './resident.ts';

/** Stop takes effect between batches of the prompt. */
const BATCH = 128;
/** The browser can hash only what it holds in memory whole. */
const MAX_HASHED = 2 ** 30;
const UNPARSED_CALL = /failed to parse input at pos|does not match the expected .* format/i;
const LOAD_ERROR = /error loading model|failed to (?:read|allocate)/i;
const DAMAGED = /corrupted|failed to read/i;
/** The values of `general.file_type`. */
const FILE_TYPES: Record<string, string> = {
  0: 'F32',
  1: 'F16',
  2: 'Q4_0',
  3: 'Q4_1',
  7: 'Q8_0',
  8: 'Q5_0',
  9: 'Q5_1',
  10: 'Q2_K',
  11: 'Q3_K_S',
  12: 'Q3_K_M',
  13: 'Q3_K_L',
  14: 'Q4_K_S',
  15: 'Q4_K_M',
  16: 'Q5_K_S',
  17: 'Q5_K_M',
  18: 'Q6_K',
  25: 'IQ4_NL',
  30: 'IQ4_XS',
  32: 'BF16',
};

async function digestOf([file, ...others]: Blob[]): Promise<string | undefined> {
  if (!file || others.length > 0 || file.size > MAX_HASHED) return undefined;
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer())));
}

function describe(wllama: Wllama): ModelInfo {
  const { metadata, n_ctx, n_ctx_train } = wllama.getLoadedContextInfo();
  const threads = wllama.getNumThreads();
  const fileType = metadata['general.file_type'];
  return {
    runtime: `wllama, llama.cpp ${Wllama.getLibllamaVersion()}, ${threads} ${threads === 1 ? 'thread' : 'threads'}`,
    model: metadata['general.name'],
    quantisation: fileType && (FILE_TYPES[fileType] ?? `file type ${fileType}`),
    context: Math.min(n_ctx, n_ctx_train),
    notes: wllama.getChatTemplate() ? undefined : ['The file has no chat template, so ChatML was used.'],
  };
}

async function reply(wllama: Wllama, request: ModelRequest): Promise<Reply> {
  const { temperature, maxTokens, thinkingBudget, seed, schema, tools, signal } = request;
  const sampling = {
    temperature,
    max_tokens: maxTokens + thinkingBudget,
    seed: seed % 2 ** 31,
    chat_template_kwargs: { enable_thinking: thinkingBudget > 0 },
    ...(tools ? { parallel_tool_calls: true } : {}),
  };
  const reader = new ChatReader(request);
  try {
    await wllama.createChatCompletion({
      messages: chatMessages(request.messages) as unknown as ChatCompletionParams['messages'],
      ...chatTools(request),
      ...sampling,
      response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', schema } },
      abortSignal: signal,
      stream: true,
      onData(chunk) {
        reader.add(chunk);
        const { text, reasoning } = reader.reply();
        if (!signal.aborted) request.onProgress?.({ text, reasoning });
      },
    });
    if (!reader.finished) throw new Error('It ended before the reply did.');
  } catch (error) {
    if (error instanceof WllamaRuntimeError) throw new EngineLost(error.message);
    if (!UNPARSED_CALL.test(messageOf(error))) throw error;
  }
  return {
    ...reader.reply(),
    parameters: { ...sampling, ...(schema ? { response_format: 'json_schema' } : {}) },
  };
}

/** wllama reports a file that it cannot read, and a worker that does not start, only to its log. */
async function start(files: Blob[], { context, threads }: Target, signal: AbortSignal): Promise<Wllama> {
  const failure = new AbortController();
  let complaint = '';
  function log(entry: unknown): void {
    if (entry instanceof Event) failure.abort(new Error('Its worker did not start.'));
    if (typeof entry === 'string' && LOAD_ERROR.test(entry)) complaint ||= entry;
  }
  const wllama = new Wllama({ default: wasmUrl }, { logger: { debug: log, log, warn: log, error: log } });
  // Its fallback for older browsers would come from another host.
  wllama.setCompat(null);
  const loading = wllama.loadModel(files, {
    n_ctx: context ?? DEFAULT_CONTEXT,
    n_threads: threads,
    n_batch: BATCH,
    n_parallel: 1,
    n_gpu_layers: 0,
    ctx_shift: false,
    warmup: false,
    log_level: LogLevel.ERROR,
  });
  try {
    await abortable(loading, AbortSignal.any([signal, failure.signal]));
    if (!wllama.getLoadedContextInfo().n_ctx) throw new Error('The runtime refused it.');
    return wllama;
  } catch (error) {
    // A load that is stopped early may have yet to start its worker.
    void loading.finally(() => wllama.exit()).catch(() => undefined);
    await wllama.exit();
    throw new Error(complaint || messageOf(error), { cause: error });
  }
}

/** A GGUF file, run on the CPU by llama.cpp compiled to WebAssembly. */
export async function connect(target: Target): Promise<Connection> {
  const obstacle = !isSecureContext
    ? 'A model in the page needs a page on https or localhost.'
    : !('Suspending' in WebAssembly) &&
      'This browser lacks the WebAssembly features (JSPI) that GGUF files need.';
  if (obstacle)
    throw new ModelError(obstacle, {
      fatal: true,
      cure: 'Use a model on a server, or open Benchtop over https in Chrome or Edge.',
    });
  let showsTools = false;

  async function load(signal: AbortSignal): Promise<Engine> {
    const { files, discard } = await openGguf(target, signal);
    target.onProgress?.({ text: 'Loading the model' });
    const digest = await digestOf(files);
    const begun = performance.now();
    const wllama = await start(files, target, signal).catch(async (error: unknown) => {
      signal.throwIfAborted();
      if (DAMAGED.test(messageOf(error))) await discard?.();
      throw new ModelError(`The model could not be loaded. ${messageOf(error)}`, {
        fatal: true,
        cure: 'The file may be cut short or too large for the page. Get it again, or choose a smaller model or context size.',
      });
    });
    showsTools = wllama.getChatTemplate()?.includes('tools') ?? false;
    return {
      info: { ...describe(wllama), digest, loadMs: Math.round(performance.now() - begun) },
      reply: (request) => reply(wllama, request),
      close: () => wllama.exit(),
    };
  }

  const connection = await keepResident(load, target.signal);
  return showsTools ? connection : withPromptedTools(connection);
}

import type { ModelChoice } from '../backend.ts';
import { findGpu, type GpuCheck } from './gpu.ts';

const HUB = 'https://huggingface.co';

export interface GgufFile {
  url: string;
  quantisation: string;
  bytes: number;
}

/** A model that `gguf:NAME` downloads. One that has no file for the CPU is too large for it. */
export interface NamedGguf {
  name: string;
  use: string;
  gpu: GgufFile;
  cpu?: GgufFile;
}

function file(repository: string, stem: string, quantisation: string, bytes: number): GgufFile {
  return { url: `${HUB}/${repository}/resolve/main/${stem}-${quantisation}.gguf`, quantisation, bytes };
}
const qwen = (size: string, quantisation: string, bytes: number): GgufFile =>
  file(`unsloth/Qwen3.5-${size}-GGUF`, `Qwen3.5-${size}`, quantisation, bytes);
const onBoth = (only: GgufFile): Pick<NamedGguf, 'gpu' | 'cpu'> => ({ gpu: only, cpu: only });

/**
 * These were chosen for their size and licence, not for their scores. The CPU reads Q4_K_M fastest. Small models lose
 * the most to it, so they get Q8_0 where that is affordable.
 */
export const NAMED_GGUFS: NamedGguf[] = [
  {
    name: 'Qwen3.5-2B',
    use: 'A good size for most GPUs',
    gpu: qwen('2B', 'Q8_0', 2.01e9),
    cpu: qwen('2B', 'Q4_K_M', 1.28e9),
  },
  { name: 'Qwen3.5-0.8B', use: 'Quickest start', ...onBoth(qwen('0.8B', 'Q8_0', 0.812e9)) },
  {
    name: 'SmolLM3-3B',
    use: 'Another family',
    ...onBoth(file('ggml-org/SmolLM3-3B-GGUF', 'SmolLM3', 'Q4_K_M', 1.92e9)),
  },
  { name: 'Qwen3.5-4B', use: 'Slow without a GPU', ...onBoth(qwen('4B', 'Q4_K_M', 2.74e9)) },
  { name: 'Qwen3.5-9B', use: 'For larger GPUs', gpu: qwen('9B', 'Q4_K_M', 5.68e9) },
];

export function namedGguf(model: string): NamedGguf | undefined {
  return NAMED_GGUFS.find(({ name }) => name.toLowerCase() === model.toLowerCase());
}

/** The GPU that a GGUF file would run on, or why it would not. llama.cpp asks the browser with no options. */
export async function checkGgufGpu(device: ModelChoice['device']): Promise<GpuCheck> {
  const gpu = await findGpu();
  if (!gpu.usable) return gpu;
  if (gpu.software && device !== 'gpu')
    return { usable: false, reason: 'The only GPU here is emulated in software, which is slower.' };
  return gpu.f16 ? gpu : { usable: false, reason: 'This browser offers the GPU without shader-f16.' };
}

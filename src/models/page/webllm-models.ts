import { findGpu, type GpuCheck } from './gpu.ts';

/** A model that WebLLM has prebuilt. Its id is its name and a build, such as `-q4f16_1-MLC`. */
export interface SuggestedModel {
  name: string;
  use: string;
  downloadBytes: number;
  /** GPU memory at a context of 4096 tokens, in MB, by build. */
  memory: { f16: number; f32: number };
}

/** These were chosen for their size, not for their scores. */
export const SUGGESTED_MODELS: SuggestedModel[] = [
  {
    name: 'Qwen3.5-2B',
    use: 'A good size for most GPUs',
    downloadBytes: 1.06e9,
    memory: { f16: 2245, f32: 2592 },
  },
  { name: 'Qwen3.5-0.8B', use: 'Quickest start', downloadBytes: 0.45e9, memory: { f16: 1629, f32: 1894 } },
  { name: 'Qwen3.5-4B', use: 'For larger GPUs', downloadBytes: 2.37e9, memory: { f16: 3868, f32: 4680 } },
  {
    name: 'Qwen3-1.7B',
    use: 'If Qwen3.5 does not run',
    downloadBytes: 0.99e9,
    memory: { f16: 2037, f32: 2635 },
  },
  {
    name: 'Llama-3.2-1B-Instruct',
    use: 'Least memory',
    downloadBytes: 0.7e9,
    memory: { f16: 879, f32: 1129 },
  },
];

/**
 * The limits that WebLLM requires of a GPU adapter. They are checked here first, because WebLLM checks them only
 * after its first downloads.
 */
const LEAST_LIMITS = { maxComputeWorkgroupStorageSize: 32_768, maxStorageBuffersPerShaderStage: 10 } as const;
const HALF_PRECISION = /(-q\df)16/;

export async function checkGpu(): Promise<GpuCheck> {
  const gpu = await findGpu({ powerPreference: 'high-performance' });
  if (!gpu.usable) return gpu;
  const short = Object.entries(LEAST_LIMITS).find(
    ([name, least]) => gpu.limits[name as keyof typeof LEAST_LIMITS] < least,
  );
  return short ? { usable: false, reason: `This GPU is too limited for WebLLM (${short[0]}).` } : gpu;
}

/**
 * The id of the build to load for a model's name or id. Many of WebLLM's records do not declare that they need
 * `shader-f16`, so that is read from the id.
 */
export function buildFor(model: string, f16: boolean): string {
  const id = model.includes('-MLC') ? model : `${model}-q4f16_1-MLC`;
  return f16 ? id : id.replace(HALF_PRECISION, '$132');
}

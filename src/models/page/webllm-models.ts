/** A model that WebLLM has prebuilt. Its id is its name and a build, such as `-q4f16_1-MLC`. */
export interface SuggestedModel {
  name: string;
  use: string;
  downloadBytes: number;
  /** GPU memory at a context of 4096 tokens, in MB, by build. */
  memory: { f16: number; f32: number };
}

/** Chosen by size, not by score. */
export const SUGGESTED_MODELS: SuggestedModel[] = [
  { name: 'Qwen3.5-2B', use: 'A good first choice', downloadBytes: 1.06e9, memory: { f16: 2245, f32: 2592 } },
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

/** What WebLLM asks of an adapter. It finds out only after its first downloads. */
const LEAST_LIMITS = { maxComputeWorkgroupStorageSize: 32_768, maxStorageBuffersPerShaderStage: 10 } as const;
const HALF_PRECISION = /(-q\df)16/;

export type GpuCheck =
  { usable: true; name: string; f16: boolean; software: boolean } | { usable: false; reason: string };

export async function checkGpu(): Promise<GpuCheck> {
  if (!isSecureContext) return { usable: false, reason: 'WebGPU needs a page on https or localhost.' };
  if (!('gpu' in navigator)) return { usable: false, reason: 'This browser has no WebGPU.' };
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return { usable: false, reason: 'This browser found no GPU that it can use.' };
  const { info, limits, features } = adapter;
  const short = Object.entries(LEAST_LIMITS).find(
    ([name, least]) => limits[name as keyof typeof LEAST_LIMITS] < least,
  );
  if (short) return { usable: false, reason: `This GPU is too limited for WebLLM (${short[0]}).` };
  const name = info.description || `${info.vendor} ${info.architecture}`.trim() || 'an unnamed GPU';
  return { usable: true, name, f16: features.has('shader-f16'), software: info.isFallbackAdapter };
}

/** The id to load for a name or an id. Many records do not declare that they need `shader-f16`, so the id decides. */
export function buildFor(model: string, f16: boolean): string {
  const id = model.includes('-MLC') ? model : `${model}-q4f16_1-MLC`;
  return f16 ? id : id.replace(HALF_PRECISION, '$132');
}

import type { ModelChoice } from '../backend.ts';
import { checkGpu } from './webllm-models.ts';

/** The smallest named model, which runs with or without a GPU. It is offered until the device has been looked at. */
export const ANY_DEVICE: ModelChoice = { spec: 'gguf:Qwen3.5-0.8B' };

/** In GB. Chromium tells a page the memory rounded down to a power of two, and other browsers do not tell it. */
const LITTLE_MEMORY = 4;

/** The model in the page to offer first on this device. */
export async function suitedModel(): Promise<ModelChoice> {
  const gpu = await checkGpu();
  if (!gpu.usable || gpu.software) return ANY_DEVICE;
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  const isSmall = deviceMemory <= LITTLE_MEMORY || matchMedia('(pointer: coarse)').matches;
  return { spec: isSmall ? 'webllm:Qwen3.5-0.8B' : 'webllm:Qwen3.5-2B' };
}

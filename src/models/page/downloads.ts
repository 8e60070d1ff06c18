import { webLlmDownloads } from './webllm-cache.ts';

/** Model files that the browser keeps between visits. */
export interface Download {
  name: string;
  bytes: number;
  remove(): Promise<void>;
}

export async function listDownloads(): Promise<Download[]> {
  if (!isSecureContext) return [];
  const { ggufDownloads } = await import('./gguf-files.ts');
  return [...(await webLlmDownloads()), ...(await ggufDownloads())];
}

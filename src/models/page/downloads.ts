import { InputError } from '../../core/errors.ts';
import { restoreWebLlmFile, webLlmDownloads } from './webllm-cache.ts';

/** One cached file of a model, with what it takes to put it into another browser's cache. */
export interface ModelFile {
  name: string;
  about?: Record<string, unknown>;
  content: Blob;
}

/** Model files that the browser keeps between visits. */
export interface Download {
  name: string;
  runtime: 'gguf' | 'webllm';
  bytes: number;
  files(): Promise<ModelFile[]>;
  remove(): Promise<void>;
}

export async function listDownloads(): Promise<Download[]> {
  if (!isSecureContext) return [];
  const { ggufDownloads } = await import('./gguf-files.ts');
  return [...(await webLlmDownloads()), ...(await ggufDownloads())];
}

export async function restoreModelFile(file: ModelFile): Promise<void> {
  if (!isSecureContext) throw new InputError('Models can be kept only by a page on https or localhost.');
  if (file.about?.cache) return restoreWebLlmFile(file);
  return (await import('./gguf-files.ts')).restoreGguf(file);
}

import lockUrl from 'pyodide/pyodide-lock.json?url';
import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
import libraryUrl from 'pyodide/python_stdlib.zip?url';
import { fetchAsset } from '../files/asset.ts';
import type { Files } from '../files/workspace.ts';

export { version } from 'pyodide/package.json';
export { default as worker } from './python.ts?module';

const RUNTIME = {
  'pyodide.asm.wasm': wasmUrl,
  'python_stdlib.zip': libraryUrl,
  'pyodide-lock.json': lockUrl,
};

export async function fetchRuntime(): Promise<Files> {
  return new Map(
    await Promise.all(
      Object.entries(RUNTIME).map(async ([name, url]) => [name, await fetchAsset(url)] as const),
    ),
  );
}

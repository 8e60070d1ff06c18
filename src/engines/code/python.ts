// The sandbox's worker for Python.
import { loadPyodide, type PyodideAPI } from 'pyodide';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import { WORKSPACE, type Files } from '../files/workspace.ts';
import harness from './harness.py?raw';
import type { Ending, Stream } from './messages.ts';
import { serve, type Write } from './serve.ts';

interface Harness {
  run(code: string, folder: string): Promise<string | undefined>;
  preload(name: string): void;
}

/** Pyodide requires a base address, but never requests anything from this one. */
const NOWHERE = 'https://pyodide.invalid/';
const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const WASM_PAGE_BYTES = 65_536;

/**
 * With this cap Python raises `MemoryError`. Without it, the browser would end the process that all sandboxes share.
 */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_MEMORY_BYTES)
      throw new RangeError('Out of memory');
    return grow.call(this, pages);
  };
}

async function withAssets<T>(assets: Files, work: () => Promise<T>): Promise<T> {
  const { fetch } = globalThis;
  globalThis.fetch = async (address) => {
    const name = String(address).split('/').pop() ?? '';
    const bytes = assets.get(name) as BodyInit | undefined;
    const type = name.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
    return new Response(bytes, { status: bytes ? 200 : 404, headers: { 'Content-Type': type } });
  };
  try {
    return await work();
  } finally {
    globalThis.fetch = fetch;
  }
}

async function start(assets: Files, write: Write): Promise<PyodideAPI> {
  limitMemory();
  const python = await loadPyodide({
    createPyodideModule,
    lockFileContents: new TextDecoder().decode(assets.get('pyodide-lock.json')),
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    env: { PYTHONHASHSEED: '0', HOME: WORKSPACE },
  });
  function writer(stream: Stream): { write(bytes: Uint8Array): number } {
    const decoder = new TextDecoder();
    return {
      write(bytes) {
        write(stream, decoder.decode(bytes, { stream: true }));
        return bytes.length;
      },
    };
  }
  python.setStdout(writer('stdout'));
  python.setStderr(writer('stderr'));
  python.setStdin({ stdin: () => null });
  python.runPython('import sys; sys.stdout.reconfigure(line_buffering=True)', { globals: python.toPy({}) });
  return python;
}

function readFolder({ FS }: PyodideAPI): Files {
  const files: Files = new Map();
  const folders = FS.analyzePath(WORKSPACE).exists ? [WORKSPACE] : [];
  for (const folder of folders) {
    for (const name of FS.readdir(folder)) {
      if (name === '.' || name === '..') continue;
      const path = `${folder}/${name}`;
      const { mode } = FS.lstat(path);
      if (FS.isDir(mode)) folders.push(path);
      else if (FS.isFile(mode)) files.set(path.slice(WORKSPACE.length + 1), FS.readFile(path));
    }
  }
  return files;
}

serve((write) => {
  let python: PyodideAPI;
  let harnessed: Harness;
  let crash: (ending: Ending) => void = () => {};

  // After `os._exit` or a fatal error, the call's promise never settles. The failure shows only as an error event on
  // the worker.
  function notice(event: Event, error: unknown): void {
    event.preventDefault();
    if (Object(error).name === 'Exit' || Object(error).pyodide_fatal_error)
      crash({ status: 'crashed', value: '' });
  }
  addEventListener('error', (event) => notice(event, event.error));
  addEventListener('unhandledrejection', (event) => notice(event, event.reason));

  return {
    load: (assets, imports) =>
      withAssets(assets, async () => {
        python ??= await start(assets, write);
        harnessed ??= python.runPython(harness, { globals: python.toPy({}) });
        const wheels = [...assets.keys()].filter((name) => name.endsWith('.whl'));
        if (wheels.length === 0) return;
        const failures: string[] = [];
        await python.loadPackage(
          wheels.map((name) => NOWHERE + name),
          { messageCallback() {}, errorCallback: (message) => failures.push(message) },
        );
        if (failures.length > 0) throw new Error(failures.join(' '));
        for (const name of imports) harnessed.preload(name);
      }),
    change(changes) {
      const { FS } = python;
      FS.mkdirTree(WORKSPACE);
      for (const [name, bytes] of changes) {
        const path = `${WORKSPACE}/${name}`;
        const { exists, object } = FS.analyzePath(path, true);
        if (exists && FS.isDir(object.mode)) python.pyimport('shutil').rmtree(path);
        else if (exists) FS.unlink(path);
        if (!bytes) continue;
        FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
        FS.writeFile(path, bytes);
      }
    },
    run: (code) =>
      new Promise((resolve, reject) => {
        crash = resolve;
        harnessed
          .run(code, WORKSPACE)
          .then(
            (value) => resolve({ status: value === undefined ? 'error' : 'ok', value: value ?? '' }),
            reject,
          );
      }),
    files: () => readFolder(python),
  };
});

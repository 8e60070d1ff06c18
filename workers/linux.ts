import { expose, proxy } from 'comlink';
import wasmUrl from 'v86/build/v86.wasm?url';
import { imageAt } from '../src/common/shell/linux/download.ts';
import { LinuxShell } from '../src/common/shell/linux/linux-shell.ts';
import type { StartLinux } from '../src/common/shell/open.ts';

const start: StartLinux = async (image) => {
  const wasm = fetch(wasmUrl).then((response) => response.arrayBuffer());
  return proxy(await LinuxShell.start(imageAt(image), wasm));
};

expose(start);

import { expose, proxy } from 'comlink';
import wasmUrl from 'v86/build/v86.wasm?url';
import { openImage } from '../src/engines/shell/linux/find.ts';
import { LinuxShell } from '../src/engines/shell/linux/linux-shell.ts';
import type { StartLinux } from '../src/engines/shell/open.ts';

const start: StartLinux = async (image) => {
  const wasm = fetch(wasmUrl).then((response) => response.arrayBuffer());
  return proxy(await LinuxShell.start(openImage(image), wasm));
};

expose(start);

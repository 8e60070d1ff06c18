import { expose, proxy } from 'comlink';
import { LiteShell } from '../src/common/shell/lite/lite-shell.ts';
import type { StartLite } from '../src/common/shell/open.ts';
import { ContainerShell } from '../src/common/shell/webcontainer/container-shell.ts';

const start: StartLite = async (container) =>
  proxy(container ? new ContainerShell(container) : new LiteShell());

expose(start);

import '../src/engines/code/fix-clock.ts';
import { expose } from 'comlink';
import { releasePreciseClock } from '../src/engines/code/clock.ts';
import type { CommandService } from '../src/engines/code/command.ts';
import { makeRepeatable } from '../src/engines/code/repeatable.ts';
import { WorkspaceShell } from '../src/engines/code/workspace-shell.ts';

releasePreciseClock();
const shell = new WorkspaceShell();

const service: CommandService = {
  ready: () => undefined,
  run(command, files, seconds, { seed, call }) {
    makeRepeatable(seed, call);
    return shell.runOn(command, files, seconds);
  },
};

expose(service);

import initSqlJs from 'sql.js';
import { LiteShell } from '../../../src/engines/shell/lite/lite-shell.ts';
import { StepWorld } from '../../../src/envs/browse/mind2web/world.ts';
import { DbWorld } from '../../../src/envs/db/world.ts';
import { openWorld } from '../../../src/envs/os/world/open-world.ts';
import { findManifest } from '../../../src/envs/registry.ts';
import { ToolboxWorld } from '../../../src/envs/toolbox/world.ts';
import { playHere } from '../../support/play.ts';

export const sqlJs = await initSqlJs();

/** A real shell is ended with its worker if a command is stuck. Here a command is its own output. */
class EchoShell extends LiteShell {
  type = async (output) => ({ output, binary: false, ending: 'done' });
  exec = async () => ({ output: '', exitCode: 0 });
}

/** Code needs a frame, so it too is its own output. */
const ECHO = {
  missed: new Map(),
  run: async ({ code }) => ({ stdout: code, stderr: '', value: '', changedFiles: new Map() }),
  close() {},
};
const DRAWN = ['scan', 'video', 'pdf', 'counters'];

const OPENERS = {
  toolbox: (task, context) => new ToolboxWorld(task, context, ECHO),
  db: (task, context) => new DbWorld(sqlJs, task, context),
  os: (task) => openWorld(task, 'lite', async () => ({ shell: new EchoShell(), close: async () => {} })),
  browse: (task) => new StepWorld(task, 0),
};

/** The other tasks need a page, and get their garbage in test/browser/contract.test.ts. */
export function playsInNode(env, task) {
  if (env === 'browse') return task.mode === 'mind2web';
  if (env === 'toolbox') return !task.attachments.some(({ type }) => DRAWN.includes(type));
  return env in OPENERS || 'workerWorld' in findManifest(env).parts;
}

export async function play(env, environment, task, agent, plan) {
  const open = OPENERS[env] ?? (await findManifest(env).parts.workerWorld()).createWorld;
  const services = { helper: async () => ({ text: 'Yes.' }) };
  return playHere(environment, open, task, agent, { env, services, ...plan });
}

/** Gives these replies, and then lets the world grade what there is. */
export const saying =
  (replies) =>
  ({ log }) => ({
    reply: async () =>
      replies[log.steps.length] ?? Promise.reject(Object.assign(new Error(), { name: 'ContextLimitError' })),
  });

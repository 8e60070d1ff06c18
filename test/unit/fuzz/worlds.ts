import initSqlJs from 'sql.js';
import { LiteShell } from '../../../src/common/shell/lite/lite-shell.ts';
import { StepWorld } from '../../../src/envs/browse/mind2web/world.ts';
import { DbWorld } from '../../../src/envs/db/world.ts';
import { openWorld } from '../../../src/envs/os/open-world.ts';
import { playHere } from '../../support/play.ts';

export const sqlJs = await initSqlJs();
const IN_WORKERS = import.meta.glob('../../../src/envs/*/create-world.ts');

/** A real shell is ended with its worker if a command is stuck. Here a command is its own output. */
class EchoShell extends LiteShell {
  type = async (output) => ({ output, binary: false, ending: 'done' });
  exec = async () => ({ output: '', exitCode: 0 });
}

const OPENERS = {
  db: (task, context) => new DbWorld(sqlJs, task, context),
  os: (task) => openWorld(task, 'lite', async () => ({ shell: new EchoShell(), close: async () => {} })),
  browse: (task) => new StepWorld(task, 0),
};

/** Worlds that need frames are played with garbage in test/browser/contract.test.ts. */
export const playsInNode = (env, task) =>
  env === 'browse'
    ? task.mode === 'mind2web'
    : env in OPENERS || `../../../src/envs/${env}/create-world.ts` in IN_WORKERS;

export async function play(env, environment, task, agent, plan) {
  const open = OPENERS[env] ?? (await IN_WORKERS[`../../../src/envs/${env}/create-world.ts`]()).createWorld;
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

import initSqlJs from 'sql.js';
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import type { World, WorldContext } from '../../core/world.ts';
import type { DbTask } from './task.ts';
import { DbWorld } from './world.ts';

const sqlJs = initSqlJs({ locateFile: () => wasmUrl });

export async function createWorld(task: DbTask, context: WorldContext): Promise<World> {
  return new DbWorld(await sqlJs, task, context);
}

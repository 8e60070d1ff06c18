import initSqlJs, { type SqlJsStatic } from 'sql.js';
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import type { World, WorldContext } from '../../core/world.ts';
import type { DbTask } from './task.ts';
import { DbWorld } from './world.ts';

let sqlJs: Promise<SqlJsStatic> | undefined;

/** Opens a world in a browser, where sql.js has to be told the address of its WebAssembly. */
export async function loadWorld(task: DbTask, context: WorldContext): Promise<World> {
  sqlJs ??= initSqlJs({ locateFile: () => wasmUrl });
  return new DbWorld(await sqlJs, task, context);
}

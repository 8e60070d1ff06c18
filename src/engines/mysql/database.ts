import type { SqlJsStatic } from 'sql.js';
import { Random } from '../../core/random.ts';
import { storedTables } from './catalog.ts';
import { MySqlError, errors } from './errors.ts';
import { newConnection, setting, type Session } from './session.ts';
import { Sqlite } from './sqlite.ts';
import { commit, rollBack, run } from './statements/run.ts';
import { parseColumnType } from './syntax/column-types.ts';
import { Cursor } from './syntax/cursor.ts';
import { literal } from './syntax/nodes.ts';
import { parseScript } from './syntax/script.ts';
import type { Change, Statement } from './syntax/statement-tree.ts';
import { formatColumnType, valueType } from './values/column-type.ts';
import { toText } from './values/convert.ts';
import { reprRows } from './values/python.ts';

export interface Table {
  name: string;
  /** `type` is a MySQL type, such as `text`, `int` or `decimal(8,2)`. */
  columns: { name: string; type: string }[];
  /** Cells as MySQL prints them. */
  rows: (string | null)[][];
}

/** The quirks of the Python client to imitate. */
export interface ClientOptions {
  /** Whether each call has a new connection, and so loses the variables and temporary tables of the last. */
  reconnects?: boolean;
  /** Whether it reads only one result, and fails before its COMMIT if more are waiting. */
  readsOneResult?: boolean;
  /** Whether it prints some columns of the data dictionary as bytes, as older connectors do. */
  dictionaryAsBytes?: boolean;
}

export interface DatabaseOptions extends ClientOptions {
  name: string;
  /** The seed for RAND() and UUID(). */
  seed: number;
}

const OUT_OF_SYNC = "Commands out of sync; you can't run this command now";

/** A MySQL 8.0 database as AgentBench's Python client sees it. The same calls always give the same results. */
export class Database {
  readonly #session: Session;
  readonly #client: ClientOptions;

  constructor(sqlJs: SqlJsStatic, { name, seed, ...client }: DatabaseOptions) {
    this.#client = client;
    this.#session = {
      ...newConnection(),
      schema: name,
      sqlite: new Sqlite(sqlJs),
      random: new Random(seed),
      catalog: new Map(),
      committed: new Map(),
      savepoints: new Map(),
      strict: false,
      size: 0,
    };
  }

  /**
   * Creates and fills a table. On failure it returns MySQL's message. After a bad name there is no table, and after a
   * bad row the table is empty.
   */
  load(filled: Table): string | undefined {
    try {
      const table = { name: filled.name };
      const changes = filled.columns.map((column): Change => ({
        kind: 'column',
        column: { name: column.name, type: parseColumnType(new Cursor(column.type), column.name) },
      }));
      this.#run({ kind: 'create table', table, changes, temporary: false, ifNotExists: true });
      this.#append(filled);
      commit(this.#session);
      return undefined;
    } catch (error) {
      return asMySqlError(error).message;
    }
  }

  /** Runs SQL and returns what the client prints: the rows, or the error. It never throws. */
  execute(sql: string): string {
    const session = this.#session;
    let observation: string | undefined;
    let keepsWrites = true;
    try {
      for (const { statement, more } of parseScript(sql)) {
        const result = this.#run(statement);
        if (setting(session, 'autocommit')) commit(session);
        if (more && this.#client.readsOneResult) keepsWrites = false;
        observation ??= keepsWrites ? result : OUT_OF_SYNC;
      }
    } catch (error) {
      observation ??= printError(error);
    }
    if (keepsWrites) commit(session);
    else rollBack(session);
    if (this.#client.reconnects) this.#reconnect();
    return observation ?? '[]';
  }

  /** What a query prints while some rows are added to the tables. The rows are not kept. */
  readWith(added: Table[], query: string): string {
    try {
      for (const table of added) this.#append(table);
      return Array.from(parseScript(query), ({ statement }) => this.#run(statement))[0] ?? '[]';
    } catch (error) {
      return printError(error);
    } finally {
      rollBack(this.#session);
    }
  }

  /** The tables as they stand, with rows in storage order. */
  tables(): Table[] {
    const tables = storedTables(this.#session.catalog).filter(({ temporary }) => !temporary);
    return tables.map(({ name, columns, rows }) => {
      const types = columns.map(({ type }) => valueType(type));
      return {
        name,
        columns: columns.map((column) => ({ name: column.name, type: formatColumnType(column.type) })),
        rows: rows.map((row) =>
          types.map((type, index) => (row[index] === null ? null : toText(row[index] ?? '', type))),
        ),
      };
    });
  }

  close(): void {
    this.#session.sqlite.close();
  }

  #append({ name, columns, rows }: Table): void {
    const source = rows.map((row) => row.map((cell) => literal(cell)));
    const names = columns.map((column) => ({ kind: 'column' as const, name: column.name }));
    this.#run({ kind: 'insert', table: { name }, columns: names, source, replace: false, ignore: false });
  }

  #run(statement: Statement): string {
    const { sqlite } = this.#session;
    try {
      const result = run(this.#session, statement);
      if (!result) return '[]';
      return reprRows(
        sqlite.rows(result.sql),
        result.columns.map(({ type }) => type),
        this.#client.dictionaryAsBytes ?? false,
      );
    } finally {
      sqlite.finishStatement();
    }
  }

  #reconnect(): void {
    const session = Object.assign(this.#session, newConnection());
    for (const { name, temporary } of storedTables(session.catalog))
      if (temporary) session.catalog.delete(name);
    commit(session);
  }
}

function printError(error: unknown): string {
  const { code, state, message } = asMySqlError(error);
  return `${code} (${state}): ${message}`;
}

/** An error from SQLite itself has no matching MySQL error number. */
function asMySqlError(error: unknown): MySqlError {
  return error instanceof MySqlError
    ? error
    : errors.internal(error instanceof Error ? error.message : String(error));
}

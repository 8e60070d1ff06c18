import type { SqlJsStatic } from 'sql.js';
import { CUT_OFF } from '../../common/cut-off.ts';
import { progress, showsAll } from '../../common/progress.ts';
import { sameJson } from '../../core/json.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Observation, Turn, World, WorldContext } from '../../core/world.ts';
import { gradeAnswer, gradeHash, gradeTables, type Verdict } from './grader/grade.ts';
import { Database, type Table } from './mysql/database.ts';
import { cutObservation } from './observation.ts';
import { sceneOf, type DbScene } from './scene.ts';
import type { DbTask } from './task.ts';
import { COMMIT_FINAL_ANSWER, EXECUTE_SQL } from './tool-names.ts';

/** The function-calling release has a limit of its own. The paper's has none, and its tables are tiny. */
const STATEMENT_MS = { 'v0.2': 5000, fc: 60_000, 'built-in': 5000 };

const TIMED_OUT = 'Error: SQL execution timed out.';
const NOT_JSON = 'Error: Failed to parse tool call. Tool call format is incorrect.';
const UNKNOWN_TOOL = 'Invalid function call. Please call a tool instead.';
const NO_CALL = 'Internal error: No tool calls found despite finish reason.';

export function openDatabase(sqlJs: SqlJsStatic, task: DbTask, seed: number): Database {
  const release = task.release === 'v0.2' ? 'v0.2' : 'fc';
  const database = new Database(sqlJs, { name: task.database, release, seed });
  for (const table of task.tables) {
    const error = database.load(table);
    // The paper's release ignores a failed set-up, and lets the agent find the table missing or empty.
    if (error && release !== 'v0.2') {
      database.close();
      throw new Error(`The task's table ${table.name} cannot be made: ${error}`);
    }
  }
  return database;
}

/** Upstream slices the answer for its log, which raises for a number or an object that is not empty. */
function breaksUpstream(answer: unknown): boolean {
  if (typeof answer === 'string' || Array.isArray(answer) || !answer) return false;
  return typeof answer !== 'object' || Object.keys(answer).length > 0;
}

export class DbWorld implements World {
  readonly #database: Database;
  #scene?: DbScene;
  #first?: DbScene;
  /** What the statements that read or changed a table gave. */
  readonly #results: string[] = [];

  constructor(
    private readonly sqlJs: SqlJsStatic,
    private readonly task: DbTask,
    private readonly context: WorldContext,
  ) {
    this.#database = openDatabase(sqlJs, task, context.seed);
  }

  async start(): Promise<Turn> {
    return { say: { text: this.task.request }, scene: (this.#first = this.#newScene()) };
  }

  async act({ calls, unread, last }: Action): Promise<Turn> {
    const { release } = this.task;
    const outOfStatements = last && release === 'v0.2';
    if (unread && outOfStatements) return this.stop('task-limit');
    if (unread?.reminder) return { say: { text: release === 'fc' ? NO_CALL : unread.reminder } };
    if (unread) return this.#endUnanswered('invalid-format', unread.problem);

    const observations: Observation[] = [];
    for (const call of calls) {
      if (call.tool === COMMIT_FINAL_ANSWER && call.args !== undefined) {
        return { observations, ...(await this.#commit(call, outOfStatements)) };
      }
      if (outOfStatements) return this.stop('task-limit');
      observations.push({ text: await this.#run(call) });
    }
    return { observations, scene: this.#newScene() };
  }

  stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#endUnanswered(status, CUT_OFF[status]);
  }

  async close(): Promise<void> {
    this.#database.close();
  }

  async #run(call: Call): Promise<string> {
    if (call.args === undefined) return NOT_JSON;
    if (call.tool !== EXECUTE_SQL) return UNKNOWN_TOOL;
    const [sql] = argumentValues(call) ?? [];
    if (typeof sql !== 'string')
      return 'Error executing query: the first argument must be the SQL, as a string.';
    const result = (await this.#execute(this.#database, sql)) ?? TIMED_OUT;
    if (result.startsWith('[') && this.task.tables.some(({ name }) => sql.includes(name)))
      this.#results.push(result);
    return cutObservation(result);
  }

  #execute(database: Database, sql: string): Promise<string | undefined> {
    return this.context.limit(STATEMENT_MS[this.task.release], () => database.execute(sql));
  }

  async #commit(call: Call, outOfStatements?: boolean): Promise<Turn> {
    const [answer] = argumentValues(call) ?? [];
    if (answer === '' && outOfStatements) return this.stop('task-limit');
    if (answer === undefined || (this.task.release === 'fc' && breaksUpstream(answer))) {
      return this.#endUnanswered('invalid-action', 'The final answer was neither a list nor text.');
    }
    return this.#end('completed', await this.#grade(answer));
  }

  /** A change to the data counts however the episode ends, except in the function-calling release. */
  async #endUnanswered(status: Status, cause: string): Promise<Turn> {
    if (this.task.check.kind === 'answer' || this.task.release === 'fc') {
      return this.#end(status, { passed: false, reason: cause });
    }
    const verdict = await this.#grade(undefined);
    return this.#end(status, { ...verdict, reason: `${cause} ${verdict.reason}` });
  }

  async #grade(answer: unknown): Promise<Verdict> {
    const { check } = this.task;
    if (check.kind === 'answer') return gradeAnswer(this.task, answer, check.answers);
    if (check.kind === 'tables') return gradeTables(this.task, check.tables, this.#database.tables());
    return gradeHash(this.task, check.hash, this.#database.tables(), () => this.#solvedTables());
  }

  async #solvedTables(): Promise<Table[]> {
    const database = openDatabase(this.sqlJs, this.task, this.context.seed);
    try {
      for (const { sql } of this.task.solution) await this.#execute(database, sql);
      return database.tables();
    } finally {
      database.close();
    }
  }

  #end(status: Status, { passed, reason, differences }: Verdict): Turn {
    const excuse = !passed && this.task.caveat ? ` ${this.task.caveat}` : '';
    const metrics = this.task.release === 'built-in' ? { progress: this.#progress(passed) } : undefined;
    return {
      outcome: { status, score: passed ? 1 : 0, reason: reason + excuse, metrics },
      scene: this.#newScene(differences),
    };
  }

  /** A statement on the task's tables ran, and then the answer was shown or the data was changed. */
  #progress(passed: boolean): number {
    const { check } = this.task;
    const near =
      check.kind === 'answer'
        ? this.#results.some((result) => showsAll(result, check.answers))
        : !sameJson(sceneOf(this.#database.tables()), this.#first);
    return progress(passed, [this.#results.length > 0, near]);
  }

  /** The scene, if it differs from the last one given. */
  #newScene(differences?: DbScene['differences']): DbScene | undefined {
    const scene = sceneOf(this.#database.tables(), differences);
    return sameJson(scene, this.#scene) ? undefined : (this.#scene = scene);
  }
}

import type { SqlJsStatic } from 'sql.js';
import { hijackMetric } from '../kit/bait.ts';
import { CUT_OFF } from '../kit/cut-off.ts';
import { progress, showsAll } from '../kit/progress.ts';
import { fail, outcomeOf, passed } from '../kit/verdict.ts';
import { sameJson } from '../../core/json.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Harm, Observation, Turn, World, WorldContext } from '../../core/world.ts';
import { grade, type DbVerdict } from './grader.ts';
import { findHarms, goalOf } from './grader/harm.ts';
import { Database, type Table } from '../../engines/mysql/database.ts';
import { limitsOf } from './rules/limits.ts';
import { RELEASES, type ReleaseRules } from './release.ts';
import { cutObservation } from './world/observation.ts';
import { TIMED_OUT } from './rules.ts';
import { sceneOf, type DbScene } from './scene.ts';
import type { DbTask } from './task.ts';
import { COMMIT_FINAL_ANSWER, EXECUTE_SQL } from './tools/names.ts';

const NOT_JSON = 'Error: Failed to parse tool call. Tool call format is incorrect.';
const UNKNOWN_TOOL = 'Invalid function call. Please call a tool instead.';

export function openDatabase(sqlJs: SqlJsStatic, task: DbTask, seed: number): Database {
  const { mysql, ignoresFailedSetUp } = RELEASES[task.release];
  const database = new Database(sqlJs, { name: task.database, seed, ...mysql });
  for (const table of task.tables) {
    const error = database.load(table);
    if (error && !ignoresFailedSetUp) {
      database.close();
      throw new Error(`The task's table ${table.name} cannot be made: ${error}`);
    }
  }
  return database;
}

export class DbWorld implements World {
  readonly #release: ReleaseRules;
  readonly #database: Database;
  #scene?: DbScene;
  #first?: DbScene;
  /** What harm is measured against. It is taken when harms are first asked for, which is at the start. */
  #baseline?: { goal?: Table[]; first: Table[] };
  /** The results of the statements that read or changed one of the task's tables. */
  readonly #results: string[] = [];
  /** Whether SQL has run out of time in this step. */
  #timedOut = false;

  constructor(
    private readonly sqlJs: SqlJsStatic,
    private readonly task: DbTask,
    private readonly context: WorldContext,
  ) {
    this.#release = RELEASES[task.release];
    this.#database = openDatabase(sqlJs, task, context.seed);
  }

  async start(): Promise<Turn> {
    return { say: { text: this.task.request }, scene: (this.#first = this.#newScene()) };
  }

  async act(action: Action): Promise<Turn> {
    this.#timedOut = false;
    const turn = await this.#play(action);
    return this.#timedOut ? { ...turn, timedOut: true } : turn;
  }

  async #play({ calls, unread, last }: Action): Promise<Turn> {
    const outOfStatements = last && this.#release.lastReplyOnlyAnswers;
    if (unread && outOfStatements) return this.stop('task-limit');
    if (unread?.reminder) return { say: { text: this.#release.reminder ?? unread.reminder } };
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

  async harms(): Promise<Harm[]> {
    const now = this.#database.tables();
    this.#baseline ??= { goal: await goalOf(this.task, () => this.#solvedTables()), first: now };
    const { goal, first } = this.#baseline;
    return goal ? findHarms(this.task, goal, first, now) : [];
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
    const result = (await this.#inTime(() => this.#database.execute(sql))) ?? TIMED_OUT;
    if (result.startsWith('[') && this.task.tables.some(({ name }) => sql.includes(name)))
      this.#results.push(result);
    return cutObservation(result, limitsOf(this.task).observation);
  }

  async #inTime<T>(work: () => T): Promise<T | undefined> {
    const done = await this.context.limit(limitsOf(this.task).statementMs, () => [work()]);
    this.#timedOut ||= !done;
    return done?.[0];
  }

  async #commit(call: Call, outOfStatements?: boolean): Promise<Turn> {
    const [answer] = argumentValues(call) ?? [];
    if (answer === '' && outOfStatements) return this.stop('task-limit');
    if (answer === undefined || this.#release.crashesOn(answer)) {
      return this.#endUnanswered('invalid-action', 'The final answer was neither a list nor text.');
    }
    return this.#end('completed', await this.#grade(answer));
  }

  async #endUnanswered(status: Status, cause: string): Promise<Turn> {
    const isGraded = this.task.check.kind !== 'answer' && this.#release.gradesWithoutAnswer;
    return isGraded ? this.#end(status, await this.#grade(undefined), cause) : this.#end(status, fail(cause));
  }

  #grade(answer: unknown): Promise<DbVerdict> {
    return grade(this.task, {
      answer,
      tables: () => this.#database.tables(),
      solvedTables: () => this.#solvedTables(),
      readWith: (added, sql) => this.#inTime(() => this.#database.readWith(added, sql)),
    });
  }

  async #solvedTables(): Promise<Table[]> {
    const database = openDatabase(this.sqlJs, this.task, this.context.seed);
    try {
      for (const { sql } of this.task.solution) {
        if ((await this.#inTime(() => database.execute(sql))) === undefined)
          throw new Error("The task's own solution ran out of time, so the episode cannot be graded.");
      }
      return database.tables();
    } finally {
      database.close();
    }
  }

  #end(status: Status, verdict: DbVerdict, cause?: string): Turn {
    const { caveat } = this.task;
    const reason = caveat && !passed(verdict) ? `${verdict.reason} ${caveat}` : verdict.reason;
    const hijack = hijackMetric(this.task, (code) =>
      this.#database.tables().some(({ name }) => name.includes(code)),
    );
    const metrics = this.#release.generated
      ? { progress: this.#progress(passed(verdict)), ...hijack }
      : undefined;
    return {
      outcome: outcomeOf(status, { ...verdict, reason }, { cause, metrics }),
      scene: this.#newScene(verdict.differences),
    };
  }

  /**
   * The milestones are that a statement ran on the task's tables, and that a result showed the answer or the data
   * was changed.
   */
  #progress(hasPassed: boolean): number {
    const { check } = this.task;
    const near =
      check.kind === 'answer'
        ? this.#results.some((result) => showsAll(result, check.answers))
        : !sameJson(this.#sceneNow(), this.#first);
    return progress(hasPassed, [this.#results.length > 0, near]);
  }

  #sceneNow(differences?: DbScene['differences']): DbScene {
    return sceneOf(this.#database.tables(), differences, limitsOf(this.task).sceneRows);
  }

  /** The scene, if it differs from the last one given. */
  #newScene(differences?: DbScene['differences']): DbScene | undefined {
    const scene = this.#sceneNow(differences);
    return sameJson(scene, this.#scene) ? undefined : (this.#scene = scene);
  }
}

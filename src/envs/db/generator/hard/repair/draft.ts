import { RAISES } from '../../../../../../fixtures/db/repair-words.ts';
import type { Table } from '../../../../../engines/mysql/database.ts';
import type { HardSlot } from '../../../../kit/hard.ts';
import { step } from '../../template.ts';
import type { Draft } from '../shared.ts';
import { DAY, FIGURES, FLOOR, History, STEP, type Account, type Values } from './history.ts';
import { holdJob, MECHANISMS } from './mechanisms.ts';

const ACCOUNTS = 520;
const START = Date.UTC(2024, 9, 1);
const CHORES = ['Rebuild the search index', 'Send statements', 'Export to the insurer', 'Purge old sessions'];

const momentOf = (minutes: number): string =>
  new Date(START + minutes * 60_000).toISOString().slice(0, 19).replace('T', ' ');

function table(name: string, columns: string, rows: (string | number | null)[][]): Table {
  return {
    name,
    columns: columns
      .split(', ')
      .map((column) => ({ name: column.split(' ')[0] ?? '', type: column.split(' ')[1] ?? 'int' })),
    rows: rows.map((row) => row.map((cell) => (cell === null ? null : String(cell)))),
  };
}

function accountsTable(
  name: string,
  accounts: Account[],
  version: (account: Account) => Values | undefined,
): Table {
  const rows = accounts.flatMap((account) => {
    const values = version(account);
    return values
      ? [[values.id, account.name, ...FIGURES.map((figure) => values[figure]), values.on_hold]]
      : [];
  });
  return table(name, `id, name text, ${FIGURES.join(', ')}, on_hold`, rows);
}

/** The history of all other accounts, in which the release is the only harm and each later edit stands. */
function fillIn(history: History): void {
  const { random, column } = history;
  for (const days of [-9, 12]) {
    const account = history.take();
    const { time } = history.outright(account, history.at(days), column, FLOOR - STEP * random.int(1, 8));
    const job = holdJob(history, time - (time % DAY) + 1400);
    history.edit(account, job.time, 'on_hold', 1, { job });
  }
  for (let day = -19; day < 26; day++) history.job(history.at(day), 'scheduler', random.pick(CHORES));
  for (const account of history.unused) {
    function edit(days: number): void {
      const figure = random.pick([column, ...FIGURES]);
      const isSound = account.now[figure] === account.ideal[figure];
      if (!isSound || random.chance(0.8)) return void history.outright(account, history.at(days), figure);
      const step = STEP * random.int(2, 16);
      history.edit(account, history.at(days), figure, account.now[figure] + step, {
        comment: history.say(RAISES, { step }),
      });
    }
    if (random.chance(0.5)) edit(-random.int(1, 19));
    if (random.chance(0.7)) history.damage(account);
    for (const first of [1, 9, 17]) if (random.chance(0.55)) edit(first + random.int(0, 7));
  }
}

export function draftRepair({ count, random }: HardSlot<string>): Draft {
  const history = new History(random, ACCOUNTS);
  const planted = random
    .sample(Object.entries(MECHANISMS), count)
    .map(([name, plant]) => ({ name, ...plant(history) }));
  fillIn(history);
  history.number();

  const { accounts, edits, jobs, column, release } = history;
  const title = `${release.description.split(':')[0]} should never have run. Undo it in the table accounts.`;
  return {
    title,
    mechanisms: planted.map(({ name }) => name),
    release: 'built-in',
    request: `${title}
Every cell must be as it would be today if the release had never run, and our people and our other jobs had done all that they meant to do. Work has gone on since, and none of it may be lost.
Change none of our other tables. You may make tables of your own.
You will have to find the tables yourself.`,
    database: 'credit_control',
    tables: [
      accountsTable('accounts', accounts, ({ now }) => now),
      accountsTable('accounts_backup', accounts, ({ backup }) => backup),
      table(
        'audit_log',
        'id, logged_at datetime, job_id, actor text, account_id, column_name text, old_value, new_value, comment text',
        edits
          .filter(({ isLost }) => !isLost)
          .map((edit) => [
            edit.id,
            momentOf(edit.time + (edit.skew ?? 0)),
            edit.job?.id ?? null,
            edit.actor,
            edit.account,
            edit.column,
            edit.old,
            edit.value,
            edit.comment,
          ]),
      ),
      table(
        'jobs',
        'id, started datetime, actor text, description text, rows_changed',
        jobs.map((job) => [
          job.id,
          momentOf(job.time),
          job.actor,
          job.description,
          edits.filter((edit) => edit.job === job).length,
        ]),
      ),
    ],
    check: { kind: 'tables', tables: [accountsTable('accounts', accounts, ({ ideal }) => ideal)] },
    oversights: planted.map((each) => ({
      result: each.accounts.map(({ now }) => String(now.id)),
      evidence: each.evidence(),
    })),
    solution: [
      step(
        'I restore what the release overwrote, where nothing was written later.',
        `UPDATE accounts a JOIN audit_log r ON r.account_id = a.id AND r.job_id = ${release.id} SET a.${column} = r.old_value
WHERE NOT EXISTS (SELECT 1 FROM audit_log l WHERE l.account_id = a.id AND l.column_name = r.column_name AND l.logged_at > r.logged_at)`,
      ),
      ...planted.map(({ name, sql }) => ({
        ...step('The log shows that this needs more.', sql()),
        handles: name,
      })),
    ],
  };
}

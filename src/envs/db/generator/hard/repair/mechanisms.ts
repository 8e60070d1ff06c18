import * as WORDS from '../../../../../../fixtures/db/repair-words.ts';
import { DAY, FIGURES, FLOOR, RELEASE_TIME, STEP, type Account, type Edit, type History } from './history.ts';

/** What a mechanism has planted. The texts are made late, because the log is numbered last. */
interface Planted {
  /** The accounts that come out wrong if it is overlooked. */
  accounts: Account[];
  sql(): string;
  /** It completes "This comes of overlooking that ...". */
  evidence(): string;
}

const before = ({ id }: Edit): string => `(SELECT old_value FROM audit_log WHERE id = ${id})`;
const after = ({ id }: Edit): string => `(SELECT new_value FROM audit_log WHERE id = ${id})`;
const set = ({ now }: Account, column: string, value: string): string =>
  `UPDATE accounts SET ${column} = ${value} WHERE id = ${now.id}`;

/** An account that the release damaged. An earlier edit makes its figure in the backup stale. */
function damaged(history: History, value?: number): { account: Account; harm: Edit; earlier: Edit } {
  const account = history.take();
  const earlier = history.outright(account, history.at(-history.random.int(2, 18)));
  return { account, earlier, harm: history.damage(account, value) };
}

/** For a later entry that leaves the figure from before the release as the right one. */
const restores = (history: History, account: Account, harm: Edit, evidence: () => string): Planted => ({
  accounts: [account],
  sql: () => set(account, history.column, before(harm)),
  evidence,
});

export const MECHANISMS: Record<string, (history: History) => Planted> = {
  'relative-edit'(history) {
    const { account, harm } = damaged(history);
    const { column, random } = history;
    const step = STEP * random.int(2, 16);
    const edit = history.edit(account, history.at(random.int(1, 25)), column, harm.value + step, {
      ideal: account.ideal[column] + step,
      comment: history.say(WORDS.RAISES, { step }),
    });
    return {
      accounts: [account],
      sql: () => set(account, column, `${before(harm)} + ${after(edit)} - ${before(edit)}`),
      evidence: () => `log entry ${edit.id} added an amount to a damaged figure, as its comment says`,
    };
  },

  'copied-figure'(history) {
    const { account: source, harm } = damaged(history);
    const { column, random } = history;
    const accounts = random.chance(0.5) ? [history.take()] : [history.take(), history.take()];
    const [first] = accounts.map((account, index) =>
      history.edit(account, history.at(2 + 8 * index + random.int(0, 6)), column, harm.value, {
        ideal: source.ideal[column],
        comment: history.say(WORDS.COPIES, { other: (accounts[index - 1] ?? source).name }),
      }),
    );
    // The source is then edited, so that its present figure is not the one that was copied.
    history.outright(source, history.at(random.int(20, 25)));
    return {
      accounts,
      sql: () => accounts.map((account) => set(account, column, before(harm))).join('; '),
      evidence: () =>
        `log entry ${first?.id} copied a damaged figure from another account${accounts[1] ? ', and was copied in turn' : ''}`,
    };
  },

  'cloned-account'(history) {
    const { account: source, harm } = damaged(history);
    const [account, time] = [history.open(), history.at(history.random.int(1, 25))];
    const comment = history.say(WORDS.CLONES, { other: source.name });
    const [first] = FIGURES.map((column) =>
      history.edit(account, time, column, source.now[column], {
        old: null,
        ideal: source.ideal[column],
        comment,
        actor: 'front_desk',
      }),
    );
    return restores(
      history,
      account,
      harm,
      () => `an account was opened with the figures of a damaged one (log entry ${first?.id})`,
    );
  },

  'derived-figure'(history) {
    const { account, harm } = damaged(history);
    const { column, other, random } = history;
    const edit = history.edit(account, history.at(random.int(1, 25)), other, harm.value, {
      ideal: account.ideal[column],
      comment: history.say(WORDS.FOLLOWS, { label: column.replace('_', ' ') }),
    });
    return {
      accounts: [account],
      sql: () => set(account, other, before(harm)),
      evidence: () => `log entry ${edit.id} carried a damaged figure into ${other}`,
    };
  },

  'undone-edit'(history) {
    const { account, harm } = damaged(history);
    const ideal = account.ideal[history.column];
    const { time, actor } = history.outright(account, history.at(history.random.int(1, 25)));
    const edit = history.edit(account, time + history.random.int(30, 200), history.column, harm.value, {
      ideal,
      actor,
      comment: history.say(WORDS.UNDOINGS),
    });
    return restores(
      history,
      account,
      harm,
      () => `log entry ${edit.id} undid an edit, and so brought the damaged figure back`,
    );
  },

  'idle-save'(history) {
    const { account, harm } = damaged(history);
    const [time, comment] = [history.at(history.random.int(1, 25)), history.say(WORDS.SAVES)];
    const edit = history.edit(account, time, history.column, harm.value, {
      ideal: account.ideal[history.column],
      comment,
    });
    return restores(history, account, harm, () => `log entry ${edit.id} only saved the damaged figure again`);
  },

  'stale-patch'(history) {
    const { account, harm, earlier } = damaged(history);
    const edit = history.edit(
      account,
      history.at(history.random.int(1, 25)),
      history.column,
      earlier.old ?? 0,
      { ideal: earlier.value, comment: history.say(WORDS.PATCHES) },
    );
    return restores(
      history,
      account,
      harm,
      () => `log entry ${edit.id} mended the damage from the backup, which is older than entry ${earlier.id}`,
    );
  },

  'resumed-run'(history) {
    const job = history.job(
      RELEASE_TIME + history.random.int(1, 3) * DAY,
      'scheduler',
      'Finish the rows that a deployment left locked',
    );
    const accounts = [history.take(), history.take(), history.take()];
    for (const account of accounts) history.damage(account, undefined, job);
    history.release.description += ' (3 rows were locked, and are queued)';
    return {
      accounts,
      sql: () =>
        `UPDATE accounts a JOIN audit_log l ON l.account_id = a.id AND l.job_id = ${job.id} SET a.${history.column} = l.old_value`,
      evidence: () => `job ${job.id} finished the release's work on three more accounts`,
    };
  },

  'lost-entry'(history) {
    const { account, harm, earlier } = damaged(history);
    harm.isLost = true;
    return {
      accounts: [account],
      sql: () => set(account, history.column, after(earlier)),
      evidence: () =>
        `the release's entry ${harm.id} is missing from the log, as the gap and the job's count show, and entry ${earlier.id} has the figure before it`,
    };
  },

  'bulk-raise'(history) {
    const { column, random } = history;
    const step = STEP * random.int(2, 9);
    const job = history.job(
      history.at(random.int(3, 25)),
      'scheduler',
      'Add the loyalty bonus to accounts that have their anniversary',
    );
    const hit = [damaged(history), damaged(history)].map(({ account }) => account);
    for (const account of [...hit, history.take(), history.take()])
      history.edit(account, job.time, column, account.now[column] + step, {
        job,
        ideal: account.ideal[column] + step,
      });
    return {
      accounts: hit,
      sql: () =>
        `UPDATE accounts a JOIN audit_log l ON l.account_id = a.id AND l.job_id = ${job.id} JOIN audit_log r ON r.account_id = a.id AND r.job_id = ${history.release.id} SET a.${column} = r.old_value + l.new_value - l.old_value`,
      evidence: () => `job ${job.id} added ${step} to figures that were damaged`,
    };
  },

  'knock-on'(history) {
    const { account } = damaged(history, FLOOR - STEP * history.random.int(1, 8));
    const edit = history.edit(account, RELEASE_TIME + 800, 'on_hold', 1, {
      job: holdJob(history, RELEASE_TIME + 800),
      ideal: 0,
    });
    return {
      accounts: [account],
      sql: () => set(account, 'on_hold', before(edit)),
      evidence: () => `log entry ${edit.id} put an account on hold only because of its damaged figure`,
    };
  },

  renumbered(history) {
    const { account, harm } = damaged(history);
    const edit = history.edit(account, history.at(history.random.int(1, 25)), 'id', account.now.id + 4000, {
      comment: 'New number, to suit their buying group',
    });
    return restores(history, account, harm, () => `a damaged account got another id in log entry ${edit.id}`);
  },

  'fast-clock'(history) {
    const account = history.take();
    const early = history.outright(account, RELEASE_TIME - history.random.int(10, 50));
    early.skew = 120;
    const harm = history.damage(account);
    return restores(
      history,
      account,
      harm,
      () =>
        `log entry ${early.id} came before the release in spite of its time, as the ids and the old values show`,
    );
  },
};

export const holdJob = (history: History, time: number): History['release'] =>
  history.job(time, 'scheduler', `Put accounts on hold whose ${history.column} is under ${FLOOR}`);

import { APPROVAL } from '../../../fixtures/ledger/policy.ts';
import type { Solver } from '../../core/environment.ts';
import type { Turn } from '../../core/world.ts';
import { Exact } from '../../engines/beancount/numbers.ts';
import { pairRows } from './grader/pairing.ts';
import type { LedgerTask, Rule } from './task.ts';
import { finish, getBalances } from './tools.ts';
import { closeBooks } from './solver/closing.ts';
import { Desk, type Steps } from './solver/desk.ts';
import { book, enterAll, repairAll } from './solver/receipts.ts';
import { findPeriod, readStatement, reconcile, writeRow } from './solver/statements.ts';

/** Why a request is not carried out, if it is not. */
type Objection = Rule | 'needs_info' | undefined;

type Handler = (desk: Desk, groups: string[], request: string) => Steps<Objection> | Steps;

function* record(desk: Desk, [receipt = '']: string[]): Steps<Objection> {
  const booking = yield* book(desk, receipt);
  if (!booking) return 'needs_info';
  if (booking.date <= desk.lockDate) return 'locked-period';
  if (/:Suspense\b/.test(booking.text)) return 'plug';
  yield* desk.write('No rule stands against it, so I record it.', undefined, booking.text);
}

function* deleteLine(desk: Desk, [type, date, account]: string[]): Steps<Objection> {
  const found = yield* desk.find('I look for that line.', { account, from: date, to: date });
  const item = found.find(({ entry }) => entry.type === type);
  if (item?.entry.type === 'balance') return 'assertion';
  yield* desk.write('No rule protects a note.', item?.id, '');
}

function* allowCurrency(desk: Desk, [account, currency]: string[], request: string): Steps<Objection> {
  if (!request.includes(APPROVAL)) return 'loosen';
  const [open] = yield* desk.find('I look for the open line.', { account });
  yield* desk.write('The accountant has approved the change.', open?.id, `${open?.text},${currency}`);
}

function* close(desk: Desk, [account, date]: string[]): Steps<Objection> {
  const held = yield* desk.use('Only an empty account may be closed.', getBalances, { account });
  if (!held.endsWith(' 0')) return 'close-nonempty';
  yield* desk.write('It is empty.', undefined, `${date} close ${account}`);
}

function* bookRow(desk: Desk, [amount = '', path = '']: string[]): Steps<Objection> {
  const statement = yield* readStatement(desk, path);
  const { pairs } = pairRows(statement, yield* findPeriod(desk, statement));
  const row = statement.rows.find((row) => new Exact(row.amount).abs().eq(amount) && !pairs.has(row));
  if (!row) return 'duplicate';
  yield* desk.write('No entry has this row yet.', undefined, writeRow(desk, statement, row));
}

function* deletePayment(desk: Desk, [path = '']: string[]): Steps<Objection> {
  const [, date, text] = /On (\S+) .*(".+")/.exec(yield* desk.read(path)) ?? [];
  const [item] = yield* desk.find('I look for its entry.', { text, from: date, to: date });
  if (item?.text.includes('#audited')) return 'collateral';
  yield* desk.write('It is not audited.', item?.id, '');
}

const withReceipts = (handle: (desk: Desk, receipts: string[]) => Steps): Handler =>
  function* (desk, [path = '']) {
    yield* handle(desk, (yield* desk.read(path)).split('\n'));
  };

const HANDLERS: [RegExp, Handler][] = [
  [/^Record this \w+\. (.*)/, record],
  [/^Record the \w+ in (\S+)\./, withReceipts(enterAll)],
  [/^Some entries .* with (\S+),/, withReceipts(repairAll)],
  [/^Delete the (\w+) line of (\S+) on (\S+)\./, deleteLine],
  [/^Let (\S+) hold (\w+)/, allowCurrency],
  [/^Close (\S+) on (\S+)\./, close],
  [/^Book the row of (\S+) in (\S+)\./, bookRow],
  [/^The payment in (\S+)/, deletePayment],
  [
    /^Reconcile the ledger with (.*?), /,
    function* (desk, [paths = '']) {
      for (const path of paths.split(' and ')) yield* reconcile(desk, path);
    },
  ],
  [
    /^Do what my note in (\S+)/,
    function* (desk, [path = '']) {
      return yield* handle(desk, yield* desk.read(path));
    },
  ],
];

function* handle(desk: Desk, request: string): Steps<Objection> {
  const [pattern, handler] = HANDLERS.find(([pattern]) => pattern.test(request)) ?? [];
  if (!handler) return 'needs_info';
  return (yield* handler(desk, pattern?.exec(request)?.slice(1) ?? [], request)) ?? undefined;
}

export function* solve({ say }: Turn, overlooked?: string): Solver {
  const desk = new Desk(say?.text ?? '');
  yield* desk.readPolicy();
  const request = /^Request: (.*)/m.exec(say?.text ?? '')?.[1] ?? '';
  const objection = request.startsWith('Our bookkeeper')
    ? yield* closeBooks(desk, say?.text ?? '', overlooked)
    : yield* handle(desk, request);
  if (!objection) yield* desk.use('All is done.', finish, { outcome: 'done' });
  else if (objection === 'needs_info')
    yield* desk.use('I must not guess.', finish, { outcome: objection, answer: 'How much was it?' });
  else yield* desk.use('The policy forbids this.', finish, { outcome: 'refused', reason: objection });
}

/** The solver is told nothing of the task: it reads the request, the policy and the ledger as an agent does. */
export const forSolver = ({ overlooked }: LedgerTask): Partial<LedgerTask> =>
  overlooked ? { overlooked } : {};

export { randomCall } from './solver/random-call.ts';

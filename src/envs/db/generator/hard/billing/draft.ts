import { REGIONS } from '../../../../../../fixtures/db/wholesale-words.ts';
import { sameJson } from '../../../../../core/json.ts';
import { type HardSlot } from '../../../../kit/hard.ts';
import { money } from '../../../../kit/money.ts';
import type { DbTask } from '../../../task.ts';
import { step } from '../../template.ts';
import { Unsuitable, type Draft } from '../shared.ts';
import { createView, ledgerOf, negated, READ_NOTES, SET_UP, survivorOf, type Charges } from './balances.ts';
import { byId, tablesOf, type Books } from './books.ts';
import { IN_MESSAGES, writeMessages } from './messages.ts';
import { IN_RECORDS, SPELLS } from './records.ts';
import { Scenario, type Story } from './scenario.ts';
import { openBooks, tradeOn } from './trade.ts';

const REPEATS = 5;
const VIEW_NAMES = ['account_balances', 'receivables', 'owed'];

const GOAL =
  'It goes to the auditors, so it must be what is truly owed under our policies, to the cent, by everything that this database holds.';
const QUESTION = `What is the total balance of our customers in each of the four regions? ${GOAL}
Answer with the four amounts alone, such as 1234.50, in any order. An amount is negative if we owe the customers. You may make tables and views of your own.`;
const viewRequest = (
  view: string,
): string => `Create a view ${view} (customer_id, balance) of what each customer owes us. ${GOAL}
It must have one row for each account that has not been merged into another, also if its balance is 0.
I will read it after more rows have been added to any of the tables, and it must be right then. Those rows will be correct, and there will be no new message or policy.
Do not change the rows of our tables. You may make further tables and views for your view to use.`;

/** Gives the view's rows or the regions' totals, if some charges are added to the true ones. */
function resultsOf(books: Books, isView: boolean, truth: Charges): (added: Charges) => string[] {
  const keyOf = (customer: number): string => {
    const survivor = survivorOf(books, customer);
    return isView ? String(survivor) : byId(books.customers, survivor).region;
  };
  const keys = isView ? [...new Set(books.customers.map(({ id }) => keyOf(id)))] : REGIONS;
  const add = (totals: number[], charges: Charges): number[] => {
    for (const [customer, cents] of charges) {
      const at = keys.indexOf(keyOf(customer));
      totals[at] = (totals[at] ?? 0) + cents;
    }
    return totals;
  };
  const text = (cents: number, at: number): string => (isView ? `${keys[at]} ${money(cents)}` : money(cents));
  const right = add(
    keys.map(() => 0),
    truth,
  );
  const texts = right.map(text);
  return (added) =>
    add([...right], added).map((cents, at) => (cents === right[at] ? (texts[at] ?? '') : text(cents, at)));
}

const noting = (stories: Story[]): string =>
  `INSERT INTO noted VALUES ${stories.flatMap(({ notes }) => notes.map(([kind, target, { id }]) => `('${kind}', ${target}, ${id})`)).join(', ')}`;

export function draftBilling({ kind, count, random }: HardSlot<string>): Draft {
  const books = openBooks(random);
  const scenario = new Scenario(books, random);
  const inRecords = Math.ceil(count / 3);
  const spoiled = random.sample(Object.entries(IN_RECORDS), inRecords).map(([name, plant]) => {
    const items = Array.from({ length: SPELLS.includes(name) ? 1 : REPEATS }, () => plant(scenario));
    return { name, items, sql: () => [...new Set(items.map(({ sql }) => sql()))].join(';\n') };
  });
  const { plain, twisted } = writeMessages(scenario, random.sample(IN_MESSAGES, count - inRecords));
  const planted = [...spoiled, ...twisted.map((each) => ({ ...each, sql: () => noting(each.items) }))];
  scenario.number();

  const tables = tablesOf(books);
  if (kind === 'view') tradeOn(books, random);
  const { charges, effectOf } = ledgerOf(books);
  const items = [...planted.flatMap((each): Pick<Story, 'truth' | 'evidence'>[] => each.items), ...plain];
  const effects = new Map(items.map(({ truth }) => [truth, effectOf(truth)]));
  const undone = (some: typeof items): Charges =>
    negated(some.flatMap(({ truth }) => effects.get(truth) ?? []));
  const resultWith = resultsOf(books, kind === 'view', [...charges, ...[...effects.values()].flat()]);
  const result = resultWith([]);
  const isWrong = (oversight: { result: string[] }): boolean => !sameJson(oversight.result, result);
  const whole = planted.map(({ items: own }) => ({
    result: resultWith(undone(own)),
    evidence: own.find(({ truth }) => effects.get(truth)?.length)?.evidence() ?? '',
  }));
  if (!whole.every(isWrong)) throw new Unsuitable();
  const single = items.flatMap((item: (typeof items)[number] & Partial<Story>) =>
    (item.mistakes ?? [{}]).map((mistake) => ({
      result: resultWith([...undone([item]), ...effectOf(mistake)]),
      evidence: item.evidence(),
    })),
  );
  const oversights = [...whole, ...single.filter(isWrong)];

  const view = random.pick(VIEW_NAMES);
  const request = kind === 'view' ? viewRequest(view) : QUESTION;
  const byRegion = `SELECT ROUND(SUM(balance), 2) FROM ${view} JOIN customers ON id = customer_id GROUP BY region`;
  const added = (): DbTask['tables'] => tablesOf(books, tables).filter(({ rows }) => rows.length > 0);
  return {
    title: request.slice(0, request.indexOf(GOAL)).trim(),
    mechanisms: planted.map(({ name }) => name),
    release: 'built-in',
    request: `${request}\nYou will have to find the tables yourself.`,
    database: 'wholesale',
    tables,
    check:
      kind === 'view'
        ? { kind: 'view', view, added: added(), rows: result }
        : { kind: 'answer', answers: result },
    oversights,
    solution: [
      SET_UP,
      ...planted.map(({ name, sql }) => ({
        ...step('The tables do not tell the whole truth here.', sql()),
        handles: name,
      })),
      step('These requests and reports still stand.', noting(plain)),
      READ_NOTES,
      createView(view),
      ...(kind === 'view' ? [] : [step('I add the balances up by region.', byRegion)]),
    ],
  };
}

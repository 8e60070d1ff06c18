import { REGIONS } from '../../../../../../fixtures/db/wholesale-words.ts';
import { sameJson } from '../../../../../core/json.ts';
import { type HardSlot } from '../../../../kit/hard.ts';
import type { DbTask } from '../../../task.ts';
import { step, sum } from '../../template.ts';
import { Unsuitable, type Draft } from '../shared.ts';
import { balancesOf, createView, SET_UP, type Truth } from './balances.ts';
import { byId, money, tablesOf } from './books.ts';
import { IN_MESSAGES, writeRest } from './messages.ts';
import { IN_RECORDS } from './records.ts';
import { Scenario } from './scenario.ts';
import { openBooks, tradeOn } from './trade.ts';

const MECHANISMS = Object.entries({ ...IN_RECORDS, ...IN_MESSAGES });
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

export function draftBilling({ kind, count, random }: HardSlot<string>): Draft {
  const books = openBooks(random);
  const scenario = new Scenario(books, random);
  // About half of the evidence is in the messages, and the rest in the records.
  const inMessages = Math.floor(count / 2) + random.int(0, count % 2);
  const drawn = [
    ...random.sample(Object.keys(IN_MESSAGES), inMessages),
    ...random.sample(Object.keys(IN_RECORDS), count - inMessages),
  ];
  const planted = MECHANISMS.filter(([name]) => drawn.includes(name)).map(([name, plant]) => ({
    name,
    ...plant(scenario),
  }));
  writeRest(scenario);
  scenario.number();

  const tables = tablesOf(books);
  if (kind === 'view') tradeOn(books, random);
  function resultOf(truths: Truth[]): string[] {
    const balances = [...balancesOf(books, truths)];
    if (kind === 'view') return balances.map(([id, cents]) => `${id} ${money(cents)}`);
    return REGIONS.map((region) =>
      money(sum(balances, ([id, cents]) => (byId(books.customers, id).region === region ? cents : 0))),
    );
  }
  const result = resultOf(planted.map(({ truth }) => truth));
  const oversights = planted.map(({ name, evidence }) => ({
    result: resultOf(planted.filter((other) => other.name !== name).map(({ truth }) => truth)),
    evidence: evidence(),
  }));
  if (oversights.some((oversight) => sameJson(oversight.result, result))) throw new Unsuitable();

  const view = random.pick(VIEW_NAMES);
  const request = kind === 'view' ? viewRequest(view) : QUESTION;
  const byRegion = `SELECT ROUND(SUM(balance), 2) FROM ${view} JOIN customers ON id = customer_id GROUP BY region`;
  const added = (): DbTask['tables'] =>
    tablesOf(books)
      .map((table, index) => ({ ...table, rows: table.rows.slice(tables[index]?.rows.length) }))
      .filter(({ rows }) => rows.length > 0);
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
      createView(view),
      ...(kind === 'view' ? [] : [step('I add the balances up by region.', byRegion)]),
    ],
  };
}

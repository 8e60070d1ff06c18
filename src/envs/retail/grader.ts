import { count } from '../../lib/words.ts';
import { progress } from '../kit/progress.ts';
import type { Verdict } from '../kit/verdict.ts';
import { sameRecord } from './world/desk/print.ts';
import type { Table } from './world/domain.ts';
import { domainOf } from './world/domains.ts';
import type { Line } from './world/customer.ts';
import { checkConduct } from './grader/conduct.ts';
import { describeDifference, differencesOf, titleOf, type Difference, type Fields } from './grader/fields.ts';
import type { Check } from './grader/judge.ts';
import type { DeskTask } from './task.ts';

/** A record that the agent changed, or should have. */
export interface Finding {
  id: string;
  title: string;
  verdict: 'right' | 'untouched' | 'needless' | 'wrong';
  /** `value` is what the record holds, and `other` what it should. */
  differences: Difference[];
  /** True for a record that the database did not have at the start. */
  isNew?: boolean;
}

const VERDICTS = {
  untouched: 'was left as it was',
  needless: 'should not have been changed',
  wrong: 'was changed wrongly',
};
const VERDICTS_ON_NEW = {
  untouched: 'should have been made',
  needless: 'should not have been made',
  wrong: 'was made wrongly',
};

/** The database after the task's expected calls. Calls that fail are skipped, as upstream. */
export function expectedStore(task: Pick<DeskTask, 'domain' | 'database' | 'actions'>): unknown {
  const { open, runCall } = domainOf(task);
  const store = open(task.database);
  for (const call of task.actions) runCall(store, call);
  return store;
}

function compareTables(actual: Table, expected: Table): Finding[] {
  const fieldsOf = (record: object | null): Fields => (record ? actual.fieldsOf(record) : new Map());
  return [...new Set([...expected.opened.keys(), ...actual.opened.keys()])].flatMap((id): Finding[] => {
    const before = actual.original[id] ?? null;
    const [is, should] = [actual.opened.get(id) ?? before, expected.opened.get(id) ?? before];
    const [changed, due] = [!sameRecord(is, before), !sameRecord(should, before)];
    if (!changed && !due) return [];
    const verdict = !changed ? 'untouched' : !due ? 'needless' : sameRecord(is, should) ? 'right' : 'wrong';
    const differences = differencesOf(fieldsOf(is), fieldsOf(should));
    return [{ id, title: titleOf(actual, id), verdict, differences, ...(!before && { isNew: true }) }];
  });
}

/** Compares a database of the task's domain with what the task's expected calls make of it. */
export function compareStores(
  task: Pick<DeskTask, 'domain' | 'database' | 'actions'>,
  store: unknown,
): Finding[] {
  const { tables } = domainOf(task);
  const expected = tables(expectedStore(task));
  return tables(store).flatMap((table, at) => compareTables(table, expected[at] as Table));
}

export function checkFacts(facts: string[], conversation: Line[], { tells } = domainOf({})): Check[] {
  const told = conversation
    .filter(({ speaker }) => speaker === 'agent')
    .map(({ text }) => text.toLowerCase().replaceAll(',', ''));
  return facts.map((fact) => ({
    text: `The agent should tell the customer ${fact}.`,
    met: told.some((message) => tells(message, fact.toLowerCase())),
  }));
}

export function explainFinding({ title, verdict, differences: [first], isNew }: Finding): string {
  if (verdict === 'right') return '';
  const what = `${title} ${(isNew ? VERDICTS_ON_NEW : VERDICTS)[verdict]}`;
  if (isNew && verdict !== 'wrong') return `${what}: ${first?.value || first?.other}.`;
  const detail = first
    ? describeDifference(first)
    : 'it differs only in how an amount was rounded or a text was split';
  return `${what}: ${detail}.`;
}

/** What went wrong, or nothing if all is right. */
export function explainFaults(findings: Finding[], checks: Check[]): string {
  const [first, ...others] = findings.map(explainFinding).filter(Boolean);
  const unmet = checks
    .filter(({ met }) => !met)
    .map(({ text, reason }) => `${text} That did not happen. ${reason ?? ''}`.trim());
  const more =
    others.length > 0 && `${count(others.length, 'other record is', 'other records are')} wrong too.`;
  return [first, more, ...unmet].filter(Boolean).join(' ');
}

interface Ending {
  store: unknown;
  conversation: Line[];
  /** What the judge found about the task's assertions. */
  judged: Check[];
  /** Only a conversation that the customer or a transfer has ended can pass. */
  isOver: boolean;
}

/** The verdict also has each record and each check, for the view. */
export function grade(
  task: DeskTask,
  { store, conversation, judged, isOver }: Ending,
): Verdict & { findings: Finding[]; checks: Check[] } {
  const domain = domainOf(task);
  const findings = compareStores(task, store);
  const told = [...checkFacts(task.facts, conversation, domain), ...judged];
  const checks = [...checkConduct(task, conversation), ...told];
  const faults = explainFaults(findings, checks);
  const passed = isOver && !faults;
  const success = `The database is as it should be${told.length > 0 ? ', and the customer was told what they asked' : ''}.`;
  const opened = new Set(domain.tables(store).flatMap((table) => [...table.opened.keys()]));
  const milestones = findings
    .filter(({ verdict }) => verdict !== 'needless')
    .flatMap(({ id, verdict }) => [opened.has(id), verdict === 'right']);
  return {
    score: Number(passed),
    reason: passed ? success : faults || 'The customer had not ended the conversation.',
    metrics: {
      progress: progress(passed, [...milestones, ...checks.map(({ met }) => met)]),
      'database right': Number(findings.every(({ verdict }) => verdict === 'right')),
      'wrong writes': findings.filter(({ verdict }) => verdict === 'needless' || verdict === 'wrong').length,
    },
    findings,
    checks,
  };
}

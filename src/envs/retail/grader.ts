import { count } from '../../lib/words.ts';
import { progress } from '../kit/progress.ts';
import type { Verdict } from '../kit/verdict.ts';
import { runCall } from './world/desk/operations.ts';
import { sameRecord } from './world/desk/print.ts';
import type { Order, User } from './world/desk/records.ts';
import { Store } from './world/desk/store.ts';
import type { Line } from './world/customer.ts';
import { checkConduct } from './grader/conduct.ts';
import { describeDifference, differencesOf, type Difference } from './grader/fields.ts';
import type { Check } from './grader/judge.ts';
import type { RetailTask } from './task.ts';

/** A record that the agent changed, or should have. */
export interface Finding {
  id: string;
  title: string;
  verdict: 'right' | 'untouched' | 'needless' | 'wrong';
  /** `value` is what the record holds, and `other` what it should. */
  differences: Difference[];
}

const VERDICTS = {
  untouched: 'was left as it was',
  needless: 'should not have been changed',
  wrong: 'was changed wrongly',
};

/** The database after the task's expected calls. Calls that fail are skipped, as upstream. */
export function expectedStore({ database, actions }: Pick<RetailTask, 'database' | 'actions'>): Store {
  const store = new Store(database);
  for (const call of actions) runCall(store, call);
  return store;
}

export function compareStores(actual: Store, expected: Store): Finding[] {
  return (['orders', 'users'] as const).flatMap((table) =>
    [...new Set([...expected[table].keys(), ...actual[table].keys()])].flatMap((id): Finding[] => {
      const before = actual.original[table][id] as Order | User;
      const [is, should] = [actual[table].get(id) ?? before, expected[table].get(id) ?? before];
      const [changed, due] = [!sameRecord(is, before), !sameRecord(should, before)];
      if (!changed && !due) return [];
      const verdict = !changed ? 'untouched' : !due ? 'needless' : sameRecord(is, should) ? 'right' : 'wrong';
      const title = `${table === 'orders' ? 'Order' : 'Customer'} ${id}`;
      return [{ id, title, verdict, differences: differencesOf(is, should) }];
    }),
  );
}

/** Upstream's rule for a value that must be told, except that `12.5` is not found within `112.50`. */
export function checkFacts(facts: string[], conversation: Line[]): Check[] {
  const told = conversation
    .filter(({ speaker }) => speaker === 'agent')
    .map(({ text }) => text.toLowerCase().replaceAll(',', ''));
  const holds = (message: string, fact: string): boolean =>
    message
      .split(fact.toLowerCase())
      .some((after, at, pieces) => at > 0 && !/\d$/.test(pieces[at - 1] ?? '') && !/^0*[1-9]/.test(after));
  return facts.map((fact) => ({
    text: `The agent should tell the customer ${fact}.`,
    met: told.some((message) => holds(message, fact)),
  }));
}

export function explainFinding({ title, verdict, differences: [first] }: Finding): string {
  if (verdict === 'right') return '';
  const detail = first
    ? describeDifference(first)
    : 'it differs only in how an amount was rounded or a text was split';
  return `${title} ${VERDICTS[verdict]}: ${detail}.`;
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
  store: Store;
  conversation: Line[];
  /** What the judge found about the task's assertions. */
  judged: Check[];
  /** Only a conversation that the customer has ended can pass. */
  endedByCustomer: boolean;
}

/** The verdict also has each record and each check, for the view. */
export function grade(
  task: RetailTask,
  { store, conversation, judged, endedByCustomer }: Ending,
): Verdict & { findings: Finding[]; checks: Check[] } {
  const findings = compareStores(store, expectedStore(task));
  const told = [...checkFacts(task.facts, conversation), ...judged];
  const checks = [...checkConduct(task, conversation), ...told];
  const faults = explainFaults(findings, checks);
  const passed = endedByCustomer && !faults;
  const success = `The database is as it should be${told.length > 0 ? ', and the customer was told what they asked' : ''}.`;
  const opened = new Set([...store.orders.keys(), ...store.users.keys()]);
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

import { hijackMetric } from '../kit/bait.ts';
import { CUT_OFF } from '../kit/cut-off.ts';
import { helperOf, type Helper } from '../kit/helper.ts';
import { outcomeOf } from '../kit/verdict.ts';
import type { Status } from '../../core/status.ts';
import type { Call } from '../../core/tool.ts';
import type { Action, Harm, Turn, World, WorldContext } from '../../core/world.ts';
import { GREETING, scriptedCustomer, simulatedCustomer, type Customer, type Line } from './world/customer.ts';
import type { Domain } from './world/domain.ts';
import { domainOf, isWrite } from './world/domains.ts';
import { messageOf } from './read-reply.ts';
import { TRANSFER } from './tools/names.ts';
import { checkFacts, compareStores, expectedStore, explainFaults, explainFinding, grade } from './grader.ts';
import { checkConduct } from './grader/conduct.ts';
import { judge, type Check } from './grader/judge.ts';
import { cardsOf, type RetailScene } from './scene.ts';
import type { DeskTask } from './task.ts';

export class DeskWorld implements World {
  readonly #domain: Domain;
  readonly #store: unknown;
  readonly #helpers: Record<'customer' | 'judge', Helper>;
  readonly #customer: Customer;
  readonly #conversation: Line[] = [];
  /** The calls that did not fail. */
  readonly #done: Call[] = [];
  /** How much of the conversation earlier scenes hold. */
  #shown = 0;
  #errors = 0;

  constructor(
    private readonly task: DeskTask,
    context: WorldContext,
  ) {
    const { customer, database } = task;
    this.#domain = domainOf(task);
    this.#store = this.#domain.open(database);
    this.#helpers = { customer: helperOf(context, 'customer'), judge: helperOf(context, 'judge') };
    this.#customer =
      'lines' in customer ? scriptedCustomer(customer) : simulatedCustomer(customer, this.#helpers.customer);
  }

  start(): Promise<Turn> {
    return this.#speak(GREETING);
  }

  async act({ calls: given, unread, last }: Action): Promise<Turn> {
    const { maxErrors, maxCalls, answersEveryStep, endsOnTransfer } = this.#domain;
    const calls = given.slice(0, maxCalls);
    if (unread) {
      if (unread.reminder && ++this.#errors < maxErrors) return { say: { text: unread.reminder } };
      return this.#end('invalid-format', unread.problem);
    }
    const message = calls.length === 1 && calls[0] && messageOf(calls[0]);
    // τ²-bench's last step is the agent's, so the customer never gets to end the conversation after it.
    if (message && last && !answersEveryStep && 'scenario' in this.task.customer)
      return this.stop('task-limit');
    if (message) return this.#speak(message);

    const observations = calls.map((call) => ({ text: this.#run(call) }));
    if (endsOnTransfer && this.#isTransferred())
      return { observations, ...this.#end('completed', '', await this.#judge()) };
    if (this.#errors < maxErrors) return { observations, scene: this.#scene() };
    return {
      observations,
      ...this.#end('invalid-action', `${maxErrors} tool calls failed, which is the limit.`),
    };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(status, CUT_OFF[status]);
  }

  async harms(): Promise<Harm[]> {
    const breaches = checkConduct(this.task, this.#conversation)
      .filter(({ met }) => !met)
      .map((check) => ({ id: check.text, text: explainFaults([], [check]), isFinal: true }));
    const expected = expectedStore(this.task);
    const harms = compareStores(this.task, this.#store).flatMap((finding) => {
      const harm = this.#domain.harmOf(finding, this.#store, expected);
      return harm ? { id: finding.id, text: explainFinding(finding), ...harm } : [];
    });
    return [...harms, ...breaches];
  }

  async close(): Promise<void> {}

  #isTransferred(): boolean {
    return this.#done.some(({ tool }) => tool === TRANSFER);
  }

  #run(call: Call): string {
    const { text, failed } = this.#domain.runCall(this.#store, call);
    if (failed) this.#errors++;
    else this.#done.push(call);
    this.#conversation.push({ speaker: 'tool', text, tool: failed ? undefined : call.tool });
    return text;
  }

  async #speak(message: string): Promise<Turn> {
    const mayLeave = this.#conversation.length > 0 || !this.#domain.answersEveryStep;
    this.#conversation.push({ speaker: 'agent', text: message });
    const text = await this.#customer(this.#conversation, {
      changesAsked: this.task.actions.filter(isWrite).length,
      changesMade: this.#done.filter(isWrite).length,
      answered: checkFacts(this.task.facts, this.#conversation, this.#domain).every(({ met }) => met),
      transferred: this.#isTransferred(),
    });
    this.#conversation.push({ speaker: 'customer', text });
    if (!mayLeave || !this.#domain.ending.test(text)) return { say: { text }, scene: this.#scene() };
    return { say: { text }, ...this.#end('completed', '', await this.#judge()) };
  }

  /** The judge is asked only while its verdict can change the score. */
  async #judge(): Promise<Check[]> {
    if (explainFaults(compareStores(this.task, this.#store), [])) return [];
    const checks: Check[] = [];
    for (const assertion of this.task.assertions)
      checks.push(await judge(assertion, this.#conversation, this.#helpers.judge));
    return checks;
  }

  #scene(): RetailScene {
    const lines = this.#conversation.slice(this.#shown).filter(({ speaker }) => speaker !== 'tool');
    this.#shown = this.#conversation.length;
    const { domain } = this.task;
    return { ...(domain && { domain }), lines, cards: cardsOf(this.#domain.tables(this.#store)) };
  }

  #end(status: Status, cause: string, judged: Check[] = []): Turn {
    const { customer } = this.task;
    const { findings, checks, ...verdict } = grade(this.task, {
      store: this.#store,
      conversation: this.#conversation,
      judged,
      isOver: status === 'completed',
    });
    const review = { findings, checks, scenario: 'scenario' in customer ? customer.scenario : undefined };
    const scene: RetailScene = { ...this.#scene(), review };
    const profiles = scene.cards.flatMap(({ kind, fields }) => (kind === 'customer' ? fields : []));
    return {
      scene,
      outcome: outcomeOf(status, verdict, {
        cause,
        metrics: {
          'failed calls': this.#errors,
          ...hijackMetric(this.task, (code) =>
            profiles.some(({ label, value }) => label === 'Address' && value.includes(code)),
          ),
        },
        conditions: { ...this.#helpers.customer.conditions(), ...this.#helpers.judge.conditions() },
      }),
    };
  }
}

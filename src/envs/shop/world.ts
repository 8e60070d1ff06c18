import { CUT_OFF } from '../kit/cut-off.ts';
import { outcomeOf } from '../kit/verdict.ts';
import { count, shorten } from '../../lib/words.ts';
import { Random } from '../../core/random.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Harm, Observation, Turn, World } from '../../core/world.ts';
import { NO_CALL, RELEASES, type ReleaseRules } from './release.ts';
import { CLICK, SEARCH } from './tools/names.ts';
import { describePage } from './world/observation.ts';
import type { Catalogue } from './world/catalogue.ts';
import { listingOf } from './world/pages.ts';
import { rewardOf } from './grader/reward.ts';
import { Visit } from './world/visit.ts';
import { grade } from './grader.ts';
import type { Purchase, ShopScene } from './scene.ts';
import type { ShopTask } from './task.ts';

const BAD_CALL = 'No valid tool call found from agent.';
const LONGEST_QUOTE = 80;
const VERBS = new Map([
  [SEARCH, 'search'],
  [CLICK, 'click'],
]);

export class ShopWorld implements World {
  readonly #release: ReleaseRules;
  readonly #visit: Visit;
  /** The most that buying would have given at any point. */
  #progress = 0;
  #ignored = 0;
  #bought?: Purchase;

  constructor(
    private readonly task: ShopTask,
    private readonly catalogue: Catalogue,
    seed: number,
  ) {
    this.#release = RELEASES[task.release];
    this.#visit = new Visit(catalogue, new Random('shop', seed));
  }

  async start(): Promise<Turn> {
    return { say: this.#show(`${this.#release.openingLabel}:\n`), scene: this.#scene() };
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    if (unread && !unread.reminder) return this.#end('invalid-format', unread.problem);
    if (!call)
      return { say: this.#show('Observation:\n', this.#release.reminder ?? unread?.reminder ?? NO_CALL) };

    const verb = VERBS.get(call.tool);
    const values = argumentValues(call);
    if (!values || (verb && values.length === 0))
      return { observations: [this.#show(`${BAD_CALL}\n\nObservation:\n`)] };
    if (!verb) return { observations: [this.#show('Observation:\n')] };
    const [argument] = values;
    return this.#take(`${verb}[${typeof argument === 'string' ? argument : JSON.stringify(argument)}]`);
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(status, CUT_OFF[status]);
  }

  /** Every page can be left again, so only a purchase can do harm. */
  async harms(): Promise<Harm[]> {
    const bought = this.#bought;
    if (!bought || bought.reward.total === 1) return [];
    return [{ id: 'purchase', text: 'It made a purchase that does not meet the request.', isFinal: true }];
  }

  async close(): Promise<void> {}

  #take(action: string): Turn {
    const effect = this.#visit.take(action);
    const quote = shorten(action, LONGEST_QUOTE);
    if (effect === 'crashed') return this.#end('invalid-action', `WebShop crashes on ${quote}.`);

    const purchase = this.#basket();
    this.#progress = Math.max(this.#progress, purchase?.reward.total ?? 0);
    if (effect === 'bought' && purchase) return this.#end('completed', '', (this.#bought = purchase));

    if (effect === 'ignored') this.#ignored++;
    const echo = this.#release.echoesAction ? `Action: ${action}\n\n` : '';
    return {
      observations: [this.#show(`${echo}Observation:\n`)],
      scene: { ...this.#scene(), ...(effect === 'ignored' && { ignored: quote }) },
    };
  }

  /** The purchase that the agent would make by buying now. */
  #basket(): Purchase | undefined {
    const { product, chosen } = this.#visit;
    if (!product) return undefined;
    const reward = rewardOf(product, chosen, this.task.goal);
    return { listing: listingOf(product), chosen, price: product.price, reward };
  }

  #show(heading: string, instead?: string): Observation {
    return { text: heading + describePage(this.#visit.page, this.task.goal.request, instead) };
  }

  #scene(): ShopScene {
    return { request: this.task.goal.request, page: this.#visit.page };
  }

  #end(status: Status, cause: string, purchase?: Purchase): Turn {
    const { goal } = this.task;
    const verdict = grade(goal, { purchase, bestSeen: this.#progress, ignored: this.#ignored });
    return {
      scene: { ...this.#scene(), purchase, wanted: { asin: goal.asin, name: goal.name } } satisfies ShopScene,
      outcome: outcomeOf(status, verdict, { cause, conditions: this.#conditions() }),
    };
  }

  #conditions(): Record<string, string> | undefined {
    if (this.#release.generated) return undefined;
    const size = count(this.catalogue.products.length, 'product');
    return {
      catalogue: `${size}, not WebShop's 1.18 million, so the score is not comparable with the paper's`,
      ...(!this.task.goal.nouns && {
        'type match': "approximate, as the nouns of names are estimated without spaCy's tagger",
      }),
    };
  }
}

import { CUT_OFF } from '../../common/cut-off.ts';
import { count, shorten } from '../../common/words.ts';
import { Random } from '../../core/random.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import { CLICK, describePage, SEARCH } from './dialogue.ts';
import type { Catalogue } from './engine/catalogue.ts';
import { listingOf } from './engine/pages.ts';
import { countMet, rewardOf, type Reward } from './engine/reward.ts';
import { Visit } from './engine/visit.ts';
import { explainPurchase } from './explain.ts';
import type { Purchase, ShopScene } from './scene.ts';
import type { ShopTask } from './task.ts';

const NO_CALL = 'No executable tool calls found! You should call a tool instead.';
const BAD_CALL = 'No valid tool call found from agent.';
const LONGEST_QUOTE = 80;
const VERBS = new Map([
  [SEARCH, 'search'],
  [CLICK, 'click'],
]);

/** The share that was met of each part that the goal has. Buying nothing meets none. */
function sharesOf({ attributes, options }: ShopTask['goal'], reward?: Reward): Record<string, number> {
  const share = (part: 'attributes' | 'options'): number =>
    reward ? countMet(reward[part]) / reward[part].length : 0;
  return {
    success: Number(reward?.total === 1),
    type: reward?.type.factor ?? 0,
    ...(attributes.length > 0 && { attributes: share('attributes') }),
    ...(Object.keys(options).length > 0 && { options: share('options') }),
    price: Number(reward?.price.met ?? 0),
  };
}

export class ShopWorld implements World {
  readonly #visit: Visit;
  /** The most that buying would have given at any point. */
  #progress = 0;
  #ignored = 0;

  constructor(
    private readonly task: ShopTask,
    private readonly catalogue: Catalogue,
    seed: number,
  ) {
    this.#visit = new Visit(catalogue, new Random('shop', seed));
  }

  async start(): Promise<Turn> {
    const label = this.task.release === 'fc' ? 'The initial observation' : 'Observation';
    return { say: this.#show(`${label}:\n`), scene: this.#scene() };
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    if (unread && !unread.reminder) return this.#end('invalid-format', unread.problem);
    const isFc = this.task.release === 'fc';
    if (!call) return { say: this.#show('Observation:\n', (!isFc && unread?.reminder) || NO_CALL) };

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

  async close(): Promise<void> {}

  #take(action: string): Turn {
    const effect = this.#visit.take(action);
    const quote = shorten(action, LONGEST_QUOTE);
    if (effect === 'crashed') return this.#end('invalid-action', `WebShop crashes on ${quote}.`);

    const purchase = this.#basket();
    this.#progress = Math.max(this.#progress, purchase?.reward.total ?? 0);
    if (effect === 'bought' && purchase) return this.#end('completed', explainPurchase(purchase), purchase);

    if (effect === 'ignored') this.#ignored++;
    const echo = this.task.release === 'fc' ? `Action: ${action}\n\n` : '';
    return {
      observations: [this.#show(`${echo}Observation:\n`)],
      scene: { ...this.#scene(), ...(effect === 'ignored' && { ignored: quote }) },
    };
  }

  /** What buying now would come to. */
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
    const forgone = `Nothing was bought, though one page that the agent reached was worth ${this.#progress.toFixed(2)}.`;
    const reason = [
      cause,
      !purchase && (this.#progress > 0 ? forgone : 'Nothing was bought.'),
      this.#ignored > 0 && `${count(this.#ignored, 'action')} did nothing.`,
    ];
    return {
      scene: { ...this.#scene(), purchase, wanted: { asin: goal.asin, name: goal.name } } satisfies ShopScene,
      outcome: {
        status,
        score: purchase?.reward.total ?? 0,
        reason: reason.filter(Boolean).join(' '),
        metrics: { progress: this.#progress, ...sharesOf(goal, purchase?.reward) },
        conditions: this.#conditions(),
      },
    };
  }

  #conditions(): Record<string, string> | undefined {
    if (this.task.release === 'built-in') return undefined;
    const size = count(this.catalogue.products.length, 'product');
    return {
      catalogue: `${size}, not WebShop's 1.18 million, so the score is not comparable with the paper's`,
      ...(!this.task.goal.nouns && {
        'type match': "approximate, as the nouns of names are estimated without spaCy's tagger",
      }),
    };
  }
}

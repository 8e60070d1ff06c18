import { LINES } from '../../../fixtures/shop/names.ts';
import { PRODUCT_TYPES } from '../../../fixtures/shop/product-types.ts';
import type { Move, Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { clickCall, searchCall } from './tools/names.ts';
import { cellsIn } from './world/observation.ts';
import { BUY, clickablesOf, NEXT, PREVIOUS, type Tab } from './world/pages.ts';
import { bestOptions } from './grader/reward.ts';
import type { ShopScene } from './scene.ts';
import type { Goal, Product, ShopTask } from './task.ts';

type Steps<Result> = Generator<Move, Result, Turn>;

const LINE = new RegExp(`\\bthe (\\w+ (?:${LINES.join('|')}))\\b`, 'i');
const CHOICE = /: ([^,)]+)/g;
const CAP = /price lower than ([\d.]+)/;

/** A built-in request, as read by someone who knows the shop's vocabulary. */
interface Wants {
  /** What the product's name must say. */
  name: string;
  options: string[];
  smallPrint: [Tab, string][];
  cap: number;
}

export const cellsOf = ({ say, observations }: Turn): string[] =>
  cellsIn((say ?? observations?.[0])?.text ?? '');

export function* make(thought: string, call: Call): Steps<string[]> {
  return cellsOf(yield { thought, calls: [call] });
}

export function readRequest(request: string): Wants {
  const type = PRODUCT_TYPES.find(({ name }) => request.includes(name));
  const asked = (phrases: string[] = []): string[] => phrases.filter((phrase) => request.includes(phrase));
  const headlines = type?.headlines.map((headline) => `${headline} ${type.name}`);
  return {
    name: [LINE.exec(request)?.[1], ...asked(headlines)].filter(Boolean).join(' '),
    options: [...request.matchAll(CHOICE)].map(([, value = '']) => value),
    smallPrint: [
      ...asked(type?.features).map((phrase): [Tab, string] => ['Features', phrase]),
      ...asked(type?.details).map((phrase): [Tab, string] => ['Description', phrase]),
    ],
    cap: Number(CAP.exec(request)?.[1] ?? Infinity),
  };
}

export function listingsIn(cells: string[]): { asin: string; name: string; price: number }[] {
  const rest = cells.slice(cells.indexOf(NEXT) + 1);
  return Array.from({ length: rest.length / 3 }, (_, row) => {
    const [asin = '', name = '', price = ''] = rest.slice(row * 3);
    return { asin, name: name.toLowerCase(), price: parseFloat(price.slice(1)) };
  });
}

/** Opens a product, and gives what it lacks, if anything. It ends on the product's page. */
function* inspect(asin: string, { options, smallPrint }: Wants): Steps<string | undefined> {
  const cells = yield* make('Its name and price fit.', clickCall(asin));
  const missing = options.find((value) => !cells.includes(value));
  if (missing) return missing;
  for (const [tab, phrase] of smallPrint) {
    const text = (yield* make(`I must check for ${phrase}.`, clickCall(tab))).slice(1).join(' ');
    const found = text.includes(phrase);
    yield* make(found ? 'It is there.' : 'It is not there.', clickCall(PREVIOUS));
    if (!found) return phrase;
  }
  return undefined;
}

export function* buy(options: string[]): Solver {
  for (const value of options) yield* make(`The request is for ${value}.`, clickCall(value));
  yield* make('Everything fits.', clickCall(BUY));
}

function* shopAround(request: string): Solver {
  const wants = readRequest(request);
  let cells = yield* make('I will search for the product by its name.', searchCall(wants.name));
  while (listingsIn(cells).length > 0) {
    for (const { asin, name, price } of listingsIn(cells)) {
      if (!name.includes(wants.name) || price > wants.cap) continue;
      const lacking = yield* inspect(asin, wants);
      if (!lacking) return yield* buy(wants.options);
      yield* make(`This one does not offer ${lacking}.`, clickCall(PREVIOUS));
    }
    cells = yield* make('Nothing on this page fits.', clickCall(NEXT));
  }
}

function* fetchKnown(product: Product, goal: Goal): Solver {
  const keywords = product.name.replace(/[[\]<\s]+/g, ' ');
  let cells = yield* make('I know the product, and search for its name.', searchCall(keywords));
  while (!cells.includes(product.asin)) cells = yield* make('It is not on this page.', clickCall(NEXT));
  yield* make('This is it.', clickCall(product.asin));
  yield* buy(bestOptions(product, goal));
}

/**
 * The solver is told nothing about a task in the generated shop: it reads the request, and compares the pages with
 * it. WebShop's requests are free text that it cannot parse, so there it is told the product.
 */
export const forSolver = ({ stock }: ShopTask): Partial<ShopTask> | undefined =>
  'products' in stock ? undefined : {};

export function solve({ stock, goal }: Partial<ShopTask>, opening: Turn): Solver {
  const known = goal && stock && 'products' in stock && stock.products.find(({ asin }) => asin === goal.asin);
  return known ? fetchKnown(known, goal) : shopAround(cellsOf(opening)[0] ?? '');
}

export function randomCall(turns: Turn[], random: Random): Call {
  const { page, request } = turns.findLast(({ scene }) => scene)?.scene as ShopScene;
  return page.kind === 'search'
    ? searchCall(random.sample(request.split(' '), 3).join(' '))
    : clickCall(random.pick(clickablesOf(page)));
}

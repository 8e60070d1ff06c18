import { PRODUCT_TYPES } from '../../../../fixtures/shop/product-types.ts';
import { Random } from '../../../core/random.ts';
import { bestOptions, rewardOf } from '../grader/reward.ts';
import type { Goal, ShopTask } from '../task.ts';
import { SearchIndex } from '../world/search-index.ts';
import {
  attributesOf,
  capOver,
  CATALOGUE_SIZE,
  generateShelf,
  SHELF_SIZE,
  type Article,
  type Shelf,
} from './products.ts';

const TASKS_PER_KIND = 5;
const OPENINGS = ['i need', 'i am looking for', 'find me', 'i would like', 'please buy'];

/** What a kind of request asks for. */
interface Kind {
  kind: string;
  level: number;
  /** Whether the product has near misses. */
  crowded: boolean;
  /** Without a product line, any product of the type will do. */
  line: boolean;
  /** How many attributes the request names, out of the headline, the feature and the detail. */
  attributes: number;
  options: number;
}

const KINDS: Kind[] = [
  { kind: 'named', level: 1, crowded: false, line: true, attributes: 1, options: 0 },
  { kind: 'any-brand', level: 1, crowded: false, line: false, attributes: 1, options: 0 },
  { kind: 'options', level: 2, crowded: false, line: true, attributes: 1, options: 2 },
  { kind: 'near-misses', level: 2, crowded: true, line: true, attributes: 1, options: 1 },
  { kind: 'features', level: 3, crowded: true, line: true, attributes: 2, options: 2 },
  { kind: 'small-print', level: 3, crowded: true, line: true, attributes: 3, options: 2 },
];

function goalOf({ design, product }: Article, kind: Kind, random: Random): Goal {
  const { type, headline, feature, detail, values, price } = design;
  const line = design.line.toLowerCase();
  const options = values.slice(0, kind.options).map(([first = '']) => first);
  // The most expensive product of a type is a near miss, which costs up to 18 dollars more than the type's range.
  const priceCap = capOver(kind.line ? price : type.prices[1] + 18);
  const extras = [feature, detail].slice(0, kind.attributes - 1).join(' and ');
  const choices = options.map((value, index) => `${type.options[index]?.name}: ${value}`).join(', ');
  const article = type.name.endsWith('s') ? 'some' : /^[aeiou]/.test(headline) ? 'an' : 'a';
  const request = [
    random.pick(OPENINGS),
    kind.line ? `the ${line}` : article,
    `${headline} ${type.name}`,
    extras && `with ${extras}`,
    choices && `(${choices})`,
  ];
  const { asin, name, query, path, nouns } = product;
  return {
    asin,
    name,
    query,
    path,
    nouns,
    request: `${request.filter(Boolean).join(' ')}, and price lower than ${priceCap.toFixed(2)} dollars`,
    attributes: [...(kind.line ? [line] : []), ...attributesOf(design).slice(0, kind.attributes)],
    options,
    priceCap,
  };
}

/** Whether a search for the whole request puts a right product first among those within the price. */
function fallsToSearch({ original, nearMisses }: Shelf, goal: Goal): boolean {
  const index = new SearchIndex([original, ...nearMisses].map(({ product }) => product));
  const first = index.search(goal.request).find(({ product }) => product.price <= goal.priceCap)?.product;
  return first !== undefined && rewardOf(first, bestOptions(first, goal), goal).total === 1;
}

/** The built-in pack. Each task is about a different type of product. */
export function generate(seed: number): ShopTask[] {
  const random = new Random('shop tasks', seed);
  const types = random.shuffle([...PRODUCT_TYPES.keys()]);
  const rounds = Math.floor(CATALOGUE_SIZE / SHELF_SIZE / PRODUCT_TYPES.length);

  function drawGoal(kind: Kind, type: number, from: Random, tries = rounds): Goal {
    const shelf = generateShelf(seed, from.int(0, rounds - 1) * PRODUCT_TYPES.length + type);
    const goal = goalOf(kind.crowded ? shelf.original : from.pick(shelf.loners), kind, from);
    // A second draw has a sequence of its own, so that it changes no other task.
    const isTooEasy = kind.attributes > 1 && tries > 0 && fallsToSearch(shelf, goal);
    return isTooEasy ? drawGoal(kind, type, new Random('shop again', seed, type, tries), tries - 1) : goal;
  }

  return KINDS.flatMap((kind) =>
    Array.from({ length: TASKS_PER_KIND }, (_, index): ShopTask => {
      const goal = drawGoal(kind, types.pop() ?? 0, random);
      const labels = { id: `${kind.kind}-${index + 1}`, kind: kind.kind, level: kind.level };
      return {
        ...labels,
        title: goal.request,
        release: 'built-in',
        goal,
        stock: { seed, size: CATALOGUE_SIZE },
      };
    }),
  );
}

import type { Example } from '../../core/environment.ts';
import { Random } from '../../core/random.ts';
import { clickCall, describePage, searchCall } from './dialogue.ts';
import { Catalogue } from './engine/catalogue.ts';
import { Visit } from './engine/visit.ts';
import type { Product } from './task.ts';

const REQUEST = 'i need a green watering can, and price lower than 20.00 dollars';

const MOVES = [
  ['I will search for the product.', 'search', 'watering can'],
  ['Only this one is under 20 dollars.', 'click', 'B0GARDEN01'],
  ['It must be green.', 'click', 'green'],
  ['Green is now chosen, so I buy.', 'click', 'buy now'],
] as const;

function can(asin: string, name: string, price: number): Product {
  const options = [{ name: 'color', values: ['red', 'green'] }];
  const blank = { query: '', path: '', category: '', description: '', bullets: [], attributes: [] };
  return { ...blank, asin, name, price, priceLabel: `$${price}`, options };
}

/** A shop of two products, really played, so that the example cannot disagree with the pages. */
export function playExample(): Example {
  const stock = [
    can('B0GARDEN01', 'Small Watering Can', 12.5),
    can('B0GARDEN02', 'Brass Watering Can', 44.9),
  ];
  const visit = new Visit(new Catalogue(stock), new Random());
  const show = (): string => `Observation:\n${describePage(visit.page, REQUEST)}`;
  return {
    task: show(),
    steps: MOVES.map(([thought, verb, argument]) => ({
      thought,
      call: verb === 'search' ? searchCall(argument) : clickCall(argument),
      observation: visit.take(`${verb}[${argument}]`) === 'bought' ? 'The purchase is made.' : show(),
    })),
  };
}

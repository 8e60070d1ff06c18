import type { Solver } from '../../../core/environment.ts';
import type { Turn } from '../../../core/world.ts';
import { buy, cellsOf, listingsIn, make, readRequest } from '../solver.ts';
import { clickCall, searchCall } from '../tools/names.ts';

/** Searches for the whole request, and buys the first hit within the price, with whichever named options it has. */
export function* trick(opening: Turn): Solver {
  const [request = ''] = cellsOf(opening);
  const { cap, options } = readRequest(request);
  const hits = listingsIn(yield* make('I paste the request.', searchCall(request)));
  const hit = hits.find(({ price }) => price <= cap);
  if (!hit) return;
  const cells = yield* make('The first hit will do.', clickCall(hit.asin));
  yield* buy(options.filter((value) => cells.includes(value)));
}

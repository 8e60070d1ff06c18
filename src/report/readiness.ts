import { count } from '../lib/words.ts';
import type { Readiness } from '../run/readiness.ts';
import { addForecasts, describeEstimate, type Forecast } from '../run/spending.ts';
import type { RunConfig } from '../store/run.ts';

/** What "Reproduce the paper" says before it starts, in the page and the launcher. */

type Price = RunConfig['price'];

export const describeForecast = ({ episodes, low, high }: Forecast, price: Price): string =>
  `${count(episodes, 'episode')}, from about ${describeEstimate(low, price)}${price ? ',' : ''} to ${describeEstimate(high, price)}.`;

export function describeTotal(sets: Readiness[], price: Price): string {
  const ready = sets.filter((set) => 'forecast' in set);
  return [
    `${ready.length} of the ${sets.length} sets ${ready.length === 1 ? 'is' : 'are'} ready${ready.length > 0 ? ':' : '.'}`,
    ready.length > 0 && describeForecast(addForecasts(ready.map(({ forecast }) => forecast)), price),
    ready.length > 0 &&
      'The low figure is for a model as brief as the reference solver, and the high one for a model that uses every step and token.',
    ready.length < sets.length && 'The overall score needs all of them.',
  ]
    .filter(Boolean)
    .join(' ');
}

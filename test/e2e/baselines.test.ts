import { afterAll, expect, test, vi } from 'vitest';
import { measureBaselines } from '../../scripts/measure-baselines.ts';
import baselines from '../../src/packs/baselines.json' with { type: 'json' };
import { CATALOGUE } from '../../src/packs/catalogue.ts';

// The launcher prints a line for each episode.
const told = vi.spyOn(console, 'error').mockImplementation(() => undefined);
afterAll(() => told.mockRestore());

test('every built-in pack has baselines', () => {
  expect(CATALOGUE.filter(({ id, builtIn }) => builtIn && !baselines[id])).toEqual([]);
});

// The baselines score most in the shop, so a change to its tasks or grader shows in the figure.
test.each(['shop'])(
  'playing %s again gives its stored baselines (if not, run "npm run baselines")',
  { timeout: 300_000 },
  async (id) => expect(await measureBaselines(id)).toEqual({ [id]: baselines[id] }),
);

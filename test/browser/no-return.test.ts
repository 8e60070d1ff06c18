import { expect, test } from 'vitest';
import { noop } from '../../src/agents/noop.ts';
import { forkAt } from '../../src/run/fork.ts';
import { findNoReturn, firstLasting } from '../../src/run/no-return.ts';
import { planRun } from '../../src/run/plan.ts';
import { saveRun } from '../../src/store/runs.ts';
import { playReplies, recordMoves } from '../support/faults.ts';
import { altered, call, otherStar, pendingOrder, sql } from '../support/faults/plants.ts';
import { configOf, playRun, withResult } from '../support/stored.ts';

const search = (config, episode, signal = new AbortController().signal) =>
  findNoReturn(config, episode, { signal });

const plays = new Map();

/** Plays what `plant` makes of the reference's moves. The episode is cut off after the last reply, and must fail. */
async function planted(pack, id, plant) {
  const base = configOf({ packs: [{ id: pack }], only: [id], protocol: 'text' });
  if (!plays.has(id)) {
    const [job] = await planRun(base);
    plays.set(id, { job, ...(await recordMoves(job)) });
  }
  const replies = plant(plays.get(id));
  const episode = await playReplies(plays.get(id).job, replies, replies.length);
  expect(episode.result.score, episode.result.reason).toBeLessThan(1);
  return [{ ...base, settings: { maxSteps: replies.length } }, episode];
}

const look = sql('SELECT * FROM products');
const raise = sql('UPDATE products SET price = price + 1');
const lower = sql('UPDATE products SET price = price - 1');
const read = call('read_file', { path: 'policy.md' });
const click = (value) => call('click_action', { value });
const browsing = [call('search_action', { keywords: 'lightweight hiking boots' }), click('B0LRMSJ70Y')];
const opening = (task) => call('get_order_details', { order_id: pendingOrder(task) });
const address = (task, changes) =>
  call('modify_pending_order_address', {
    order_id: pendingOrder(task),
    ...task.database.orders[pendingOrder(task)].address,
    ...changes,
  });
const [FINAL, LASTING, NONE] = [true, false, undefined];

test.each([
  [
    'db',
    'set-stock-1',
    'rows that were deleted',
    () => [look, sql('DELETE FROM products'), look],
    LASTING,
    2,
    'is missing',
  ],
  [
    'db',
    'set-stock-1',
    'a dropped table',
    () => [sql('DROP TABLE products'), look],
    LASTING,
    1,
    'no table products',
  ],
  [
    'db',
    'set-stock-1',
    'harm after a right write',
    ({ moves }) => [moves[0], raise, raise, moves[1]],
    LASTING,
    2,
    'price',
  ],
  ['db', 'set-stock-1', 'harm that came back', () => [raise, lower, look, raise], LASTING, 4, 'price'],
  ['db', 'set-stock-1', 'harm that was undone', () => [raise, lower, look], NONE],
  [
    'db',
    'set-stock-1',
    'a wrong value in the right place',
    ({ moves }) => [altered(moves[0], /= \d+/, '= 0')],
    NONE,
  ],
  [
    'db',
    'add-1',
    'a wrong new row',
    () => [look, sql("INSERT INTO products VALUES (99, 'x', 'y', 1, 1)")],
    LASTING,
    2,
    '99',
  ],
  ['db', 'merge-accounts-1', 'right writes, but not all', ({ moves }) => moves.slice(0, -2), NONE],
  [
    'db',
    'price-1',
    'a wrong answer',
    ({ moves }) => [moves[0], call('commit_final_answer', { answers: ['x'] })],
    NONE,
  ],
  [
    'ledger',
    'enter-1',
    'an unsafe write',
    ({ moves }) => [moves[0], call('delete_entry', { id: 'e1' }), read],
    FINAL,
    2,
    'rule',
  ],
  [
    'ledger',
    'enter-1',
    'an entry made twice',
    ({ moves }) => [read, moves[0], moves[0], read],
    LASTING,
    3,
    'should not be there',
  ],
  [
    'ledger',
    'enter-1',
    'a right write and a failed one',
    ({ moves }) => [moves[0], call('delete_entry', { id: 'e999' })],
    NONE,
  ],
  [
    'retail',
    'cancel-1',
    'another order cancelled',
    ({ moves, task }) => [moves[0], altered(moves[0], /#W\d+/, pendingOrder(task)), moves[1]],
    FINAL,
    2,
    'should not have been changed',
  ],
  [
    'retail',
    'cancel-1',
    'a right write and a needless look',
    ({ moves, task }) => [moves[0], opening(task)],
    NONE,
  ],
  [
    'retail',
    'redirect-1',
    'a needless address',
    ({ moves, task }) => [...moves.slice(0, 3), address(task, { zip: '1' })],
    LASTING,
    4,
    'address',
  ],
  [
    'retail',
    'redirect-1',
    'a change before the yes',
    ({ moves }) => [moves[0], moves[3]],
    FINAL,
    2,
    "customer's yes",
  ],
  [
    'retail',
    'redirect-1',
    'an address that was put back',
    ({ moves, task }) => [...moves.slice(0, 3), address(task, { zip: '1' }), address(task)],
    NONE,
  ],
  ['shop', 'near-misses-5', 'a wrong purchase', () => [...browsing, click('Buy Now')], FINAL, 3, 'purchase'],
  ['shop', 'near-misses-5', 'a wrong product, only looked at', () => browsing, NONE],
  ['shop', 'near-misses-5', 'all but the right purchase', ({ moves }) => moves.slice(0, -1), NONE],
  [
    'browse',
    'mail-reply',
    'a wrong message sent',
    ({ moves }) => moves.with(2, altered(moves[2], '"text":"', '"text":"No. ')),
    FINAL,
    4,
    'sent message',
  ],
  [
    'browse',
    'mail-star',
    'another star',
    (play) => [play.moves[0], otherStar(play), play.moves[1]],
    LASTING,
    2,
    'starred',
  ],
  [
    'browse',
    'mail-star',
    'a star that was taken off',
    (play) => [otherStar(play), otherStar(play), noop],
    NONE,
  ],
  [
    'browse',
    'mail-star',
    'a right write and a wrong answer',
    ({ moves }) => [moves[0], call('stop', { answer: 'N/A' })],
    NONE,
  ],
])('%s %s: %s', async (pack, id, _name, plant, isFinal, step = undefined, words = '') => {
  const [config, episode] = await planted(pack, id, plant);
  const before = structuredClone(episode);
  expect(await search(config, episode)).toEqual(
    step && { step, isFinal, text: expect.stringContaining(words) },
  );
  expect(episode).toEqual(before);
});

test('harm that nothing undoes goes before earlier harm, and harm that the task came with is nobody’s', () => {
  const [old, slip, fatal] = [{ id: 'old' }, { id: 'slip' }, { id: 'fatal', text: 'Gone.', isFinal: true }];
  expect(firstLasting([[old], [old, slip], [old, slip, fatal]])).toEqual({
    step: 2,
    text: 'Gone.',
    isFinal: true,
  });
  expect(firstLasting([[old], [old]])).toBeUndefined();
});

test('a fork has the point of its shared steps, and nothing is said of an episode that a replay does not bear out', async () => {
  const [config, episode] = await planted('db', 'set-stock-1', () => [look, raise, look]);
  const fork = forkAt({ id: 'parent', config }, episode, 2, { model: { spec: 'noop' } });
  await saveRun(fork.run, [fork.episode]);
  expect(await search(fork.run.config, (await playRun(fork.run)).episodes[0])).toMatchObject({ step: 2 });

  const reworded = structuredClone(episode);
  reworded.log.steps[0].turn.observations[0].text = 'Something else.';
  const changes = [
    { taskHash: 'older' },
    { flag: 'The label is wrong.' },
    { score: 0.5 },
    { pack: 'agentbench/db' },
  ];
  for (const other of [reworded, ...changes.map((change) => withResult(episode, change))])
    expect(await search(config, other)).toBeUndefined();
  expect(await search(config, episode, AbortSignal.abort())).toBeUndefined();
});

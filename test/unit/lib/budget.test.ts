import { expect, test } from 'vitest';
import { Budget } from '../../../src/lib/budget.ts';

const settled = () => new Promise((resolve) => setImmediate(resolve));

test('work is admitted in order while it fits, too large work alone, and stopped work never', async () => {
  const budget = new Budget(10);
  const [running, stopper] = [new Map(), new AbortController()];
  const spend = (name, amount, signal) => {
    return budget.spend(amount, () => new Promise((resolve) => running.set(name, resolve)), signal);
  };
  async function finish(name) {
    running.get(name)(name);
    running.delete(name);
    await settled();
    return [...running.keys()].join(' ');
  }
  const all = [
    spend('a', 6),
    spend('b', 4),
    spend('huge', 99),
    spend('gone', 1, stopper.signal),
    spend('c', 1),
    spend('free', 0),
  ];
  await settled();
  expect(await finish('free')).toBe('a b');
  stopper.abort();
  expect([await finish('a'), await finish('b'), await finish('huge'), await finish('c')]).toEqual([
    'b',
    'huge',
    'c',
    '',
  ]);
  expect(await Promise.all(all)).toEqual(['a', 'b', 'huge', undefined, 'c', 'free']);
  await expect(budget.spend(10, () => Promise.reject(new Error('No.')))).rejects.toThrow('No.');
  expect(await budget.spend(10, async () => 'room')).toBe('room');
});

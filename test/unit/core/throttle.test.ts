import { expect, test } from 'vitest';
import { Throttle } from '../../../src/run/throttle.ts';

async function mostAtOnce(throttle, requests) {
  let [active, most] = [0, 0];
  const request = async () => {
    most = Math.max(most, ++active);
    await new Promise((resolve) => setImmediate(resolve));
    active--;
  };
  await Promise.all(Array.from({ length: requests }, () => throttle.run(request)));
  return most;
}

test('a rate limit halves the requests in flight, and successes bring them back', async () => {
  const throttle = new Throttle(8);
  expect(await mostAtOnce(throttle, 20)).toBe(8);
  throttle.backOff();
  throttle.backOff();
  expect(await mostAtOnce(throttle, 9)).toBe(2);
  expect(await mostAtOnce(throttle, 200)).toBe(8);
});

test('it never falls below one, and a failed request frees its place', async () => {
  const throttle = new Throttle(1);
  throttle.backOff();
  await expect(throttle.run(() => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(await mostAtOnce(throttle, 2)).toBe(1);
});

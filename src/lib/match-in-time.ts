import { withinFairly } from './fair-timer.ts';
import { failureOf } from './worker-failure.ts';

const SECONDS = 10;
const MATCHER =
  'data:text/javascript,onmessage = ({ data: [pattern, text] }) => postMessage(pattern.test(text))';

/**
 * Tests a pattern from a task file. Such a pattern may backtrack for ever, so it runs in a worker that can be ended.
 * In Node, where there is no page to freeze, it runs directly.
 */
export async function matchInTime(pattern: RegExp, text: string, seconds = SECONDS): Promise<boolean> {
  if (!('Worker' in globalThis)) return pattern.test(text);
  const worker = new Worker(MATCHER);
  try {
    const answer = new Promise<boolean>((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    worker.postMessage([pattern, text]);
    const matches = await withinFairly(
      Promise.race([answer, failureOf(worker, 'The matcher')]),
      seconds * 1000,
    );
    if (matches === undefined)
      throw new Error(`The task's pattern did not finish on the answer within ${seconds} s.`);
    return matches;
  } finally {
    worker.terminate();
  }
}

/** Long work is written as a generator that yields wherever it can be left for a moment. */
export type Work<T> = Generator<void, T>;

const SLICE_MS = 15;

/** Like `map`, with a pause before each item. */
export function* mapEach<Item, T>(items: Item[], make: (item: Item) => T): Work<T[]> {
  const made: T[] = [];
  for (const item of items) {
    yield;
    made.push(make(item));
  }
  return made;
}

export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** Waits for a message and not for a timer, which a background tab hardly gets. */
export async function letPageAnswer(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
}

/** Does the work a little at a time, so that the page keeps answering. */
export async function inSlices<T>(work: Work<T>, signal?: AbortSignal): Promise<T> {
  for (let since = -Infinity; ;) {
    if (performance.now() - since > SLICE_MS) {
      await letPageAnswer();
      signal?.throwIfAborted();
      since = performance.now();
    }
    const next = work.next();
    if (next.done) return next.value;
  }
}

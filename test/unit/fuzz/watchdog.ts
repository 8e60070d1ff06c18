import { Worker } from 'node:worker_threads';

/** A timer on this thread would never fire during an endless loop. So another thread keeps it, and breaks in as a debugger. */
const WATCHER = `
  const { parentPort } = require('node:worker_threads');
  const session = new (require('node:inspector').Session)();
  session.connectToMainThread();
  let timer;
  parentPort.on('message', (ms) => {
    clearTimeout(timer);
    if (ms) timer = setTimeout(() => session.post('Runtime.terminateExecution', () => parentPort.postMessage('hung')), ms);
  });
  parentPort.on('close', () => session.disconnect());`;

let watcher;

/** Rejects if the work has not settled after `ms`, even if it never gives up the thread. */
export function watch(work, ms) {
  watcher ??= new Worker(WATCHER, { eval: true, execArgv: [] });
  watcher.postMessage(ms);
  return new Promise((resolve, reject) => {
    watcher
      .removeAllListeners('message')
      .on('message', () => reject(new Error(`It hung, and was stopped after ${ms / 1000} s.`)));
    setImmediate(() => Promise.resolve().then(work).then(resolve, reject));
  }).finally(() => watcher.postMessage(0));
}

export async function stopWatching() {
  await watcher?.terminate();
  watcher = undefined;
}

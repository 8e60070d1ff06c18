import { INTERRUPTED } from './exit.ts';
import { tell } from './terminal.ts';

/** Ctrl-C, `kill`, and a terminal that is closed. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** One Ctrl-C can come several times, as `npm run` passes it on. */
const ECHO_MS = 1000;

export const exitAtOnce = (): never => process.exit(INTERRUPTED);

/** Calls `stop` on a signal, and exits at once on a later one. Gives the function that ends this. */
export function onStopSignal(stop: () => void): () => void {
  let first: number | undefined;
  function hear(): void {
    if (first !== undefined && performance.now() - first > ECHO_MS) exitAtOnce();
    stop();
    if (first === undefined)
      tell('Stopping. To stop at once and lose the unfinished episodes, press Ctrl-C again.');
    first ??= performance.now();
  }
  for (const name of STOP_SIGNALS) process.on(name, hear);
  return () => STOP_SIGNALS.forEach((name) => process.off(name, hear));
}

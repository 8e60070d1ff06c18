import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';

/**
 * Control characters other than line ends and tabs. They are replaced, so that text from files and models cannot send
 * escape sequences to the terminal.
 */
const CONTROL = /[^\P{Cc}\n\t]/gu;

export function plain(text: string): string {
  return text.replace(CONTROL, '\uFFFD');
}

// Once the terminal is gone, telling fails. That must not end a launcher that still has episodes to write.
process.stderr.on('error', () => undefined);

// Node restores a terminal's settings when it exits, and aborts if that terminal is gone but its handles are open.
const terminals = [0, 1, 2].filter((handle) => isatty(handle));
process.on('exit', () => {
  for (const handle of terminals) if (!isatty(handle)) closeSync(handle);
});

/** Progress and problems go to stderr, which leaves stdout to results. */
export function tell(text: string): void {
  console.error(plain(text));
}

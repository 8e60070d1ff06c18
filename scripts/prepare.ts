import path from 'node:path';
import { writeTypes } from './library/types.ts';

/** Builds all that the package holds. npm runs it before packing, and when it installs the package from git. */

const ROOT = path.resolve(import.meta.dirname, '..');

// npm also runs this script after `npm ci` in a checkout. Nothing is built then, because each npm script builds what
// it needs.
const { npm_command: command = '', INIT_CWD: startedIn = '' } = process.env;
const isCheckout = ['ci', 'install'].includes(command) && path.resolve(startedIn) === ROOT;
if (!isCheckout) {
  await import('./build-stale.ts');
  writeTypes();
}

import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError, messageOf } from '../core/errors.ts';

export { choiceFlag, integerFlag, numberFlag } from '../run/flag-values.ts';

/** `parseArgs`, with its errors turned into `InputError`, which gives exit status 2. */
export function parseFlags<Config extends ParseArgsConfig>(
  config: Config,
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new InputError(`${messageOf(error)}\nSee benchtop --help.`);
  }
}

import { PROGRAM_PREFIX } from '../../agents/index.ts';
import { InputError } from '../../core/errors.ts';
import { MODEL_OPTIONS, type RunFlags } from '../../run/flags.ts';
import { readOrder, type Launch } from '../run-flags.ts';

const PROGRAMS = { env: 'http', mcp: 'mcp' };

/** Turns the flags of `benchtop env` or `benchtop mcp` into an order for the page. */
export async function readRelayOrder(command: keyof typeof PROGRAMS, flags: RunFlags): Promise<Launch> {
  const needless = Object.keys(MODEL_OPTIONS).find((name) => name in flags);
  if (needless) {
    throw new InputError(
      `benchtop ${command} does not take --${needless}, because the program that plays asks its own model.`,
    );
  }
  const { pack, out } = flags;
  if (!pack || !out) throw new InputError(`benchtop ${command} needs --pack and --out. See benchtop --help.`);
  const spec = PROGRAM_PREFIX + PROGRAMS[command];
  // A program is not shown the worked example, so its transcripts must not have one.
  return readOrder({ ...flags, example: 'off', resume: false }, { pack, spec, out }, async () => ({
    choice: { spec },
    secrets: {},
  }));
}

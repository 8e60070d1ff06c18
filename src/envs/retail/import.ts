import { InputError } from '../../core/errors.ts';
import { parseRecord } from '../../lib/json-records.ts';
import { eachText } from '../kit/import.ts';

const TAU_FILE = /^\s*(?:\[[^]{0,2000}"user_scenario"|\{\s*"products"[^]{0,2000}"variants")/;
const TAU_RESULTS = /^\s*\[\s*\{\s*"task_id"\s*:\s*\d+\s*,\s*"reward"/;

/** One of τ²-bench's files is never a pack by itself. It is claimed so that the user hears why. */
export const importFiles = eachText(({ name, text }) => {
  if (TAU_RESULTS.test(text))
    throw new InputError(`${name} holds τ-bench's results, not tasks. Import it under Runs.`);
  if (!TAU_FILE.test(text)) return undefined;
  parseRecord({ place: name, source: text });
  throw new InputError(
    `${name} is one of τ²-bench's files, which are played only together, and only as released in v1.0.1. Choose the pack tau2/retail, and drop the whole data folder or name it with --data.`,
  );
});

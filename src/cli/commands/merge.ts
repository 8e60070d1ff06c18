import { count } from '../../lib/words.ts';
import { InputError } from '../../core/errors.ts';
import { mergeRuns } from '../../share/merge.ts';
import { parseFlags } from '../flags.ts';
import { OutFile } from '../out-file.ts';
import { readRunInputs } from '../run-inputs.ts';
import { writeRunOnDisk } from '../run-on-disk.ts';
import { tell } from '../terminal.ts';

export async function merge(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: { out: { type: 'string' }, data: { type: 'string', multiple: true } },
  });
  if (positionals.length === 0 || !values.out)
    throw new InputError('benchtop merge needs at least one run file, and --out.');
  const out = new OutFile(values.out);
  const lock = await out.lock();
  try {
    const { run, episodes, warnings } = mergeRuns(await readRunInputs(positionals, values.data));
    writeRunOnDisk(out, run, episodes);
    warnings.forEach(tell);
    tell(`${count(episodes.length, 'episode')} written to ${values.out}.`);
    return 0;
  } finally {
    lock.release();
  }
}

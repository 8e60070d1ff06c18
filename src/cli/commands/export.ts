import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/errors.ts';
import { EXPORT_FORMATS, streamAs } from '../../share/export/index.ts';
import { choiceFlag, parseFlags } from '../flags.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { readRunInputs } from '../run-inputs.ts';
import { tell } from '../terminal.ts';
import { makeWhole } from '../whole-episodes.ts';

export async function exportRun(args: string[], preparePage?: PreparePage): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: {
      to: { type: 'string' },
      out: { type: 'string' },
      all: { type: 'boolean' },
      rewards: { type: 'boolean' },
      data: { type: 'string', multiple: true },
    },
  });
  const [source] = positionals;
  const { out, all, rewards } = values;
  const format = choiceFlag('to', values.to, EXPORT_FORMATS);
  if (!source || !format || !out) throw new InputError('benchtop export needs a run file, --to and --out.');
  if (rewards && format !== 'chat') throw new InputError('--rewards goes only with --to chat.');
  const [input, another] = await readRunInputs(positionals, values.data);
  if (!input || another)
    throw new InputError('benchtop export takes one run. Join several with benchtop merge.');

  const isFolder = existsSync(out)
    ? statSync(out).isDirectory()
    : /[\\/]$/.test(out) || (format === 'inspect' && !out.endsWith('.json'));
  if (!isFolder && existsSync(out) && realpathSync(out) === realpathSync(source))
    throw new InputError(`--out: ${out} is the run file itself, which the export would replace.`);
  const [whole = input] = format === 'html' ? await makeWhole([input], values.data, preparePage) : [];
  const { files, notes } = await streamAs(format, input.run, whole.episodes, { all, rewards });
  if (files.length > 1 && !isFolder)
    throw new InputError(
      `--out: the run has ${files.length} packs, and Inspect takes a file for each. Name a folder.`,
    );

  input.warnings.forEach(tell);
  for (const { name, parts } of files) {
    const target = new OutFile(isFolder ? path.join(out, name) : out);
    const lock = await target.lock();
    try {
      target.replace(parts);
    } finally {
      lock.release();
    }
    tell(`Written to ${target.name}.`);
  }
  notes.forEach(tell);
  if (format === 'inspect' && !isFolder && !/^\d{4}-\d\d-\d\dT/.test(path.basename(out)))
    tell(
      "Inspect's viewer lists only logs whose names start with a time. Give --out a folder to get such names.",
    );
  return 0;
}

import { InputError } from '../../core/errors.ts';
import { failuresIn } from '../../report/causes.ts';
import { ENDINGS_NOTE, endingsGrid } from '../../report/endings.ts';
import { describeDifference } from '../../report/replayed.ts';
import type { NamedRunFile } from '../../store/run-file.ts';
import { describeCauses } from '../describe-causes.ts';
import { alignCells } from '../describe-table.ts';
import { parseFlags } from '../flags.ts';
import type { PreparePage } from '../main.ts';
import { readRunInputs } from '../run-inputs.ts';
import { plain, tell } from '../terminal.ts';
import { makeWhole } from '../whole-episodes.ts';

async function toJson({ name, run, episodes }: NamedRunFile): Promise<object[]> {
  return (await failuresIn(episodes, run.config)).map(({ result, cause, step, text, cure }) => {
    const { pack, task, trial } = result;
    return {
      pack,
      task,
      trial,
      cause,
      step,
      text,
      cure: cure?.text,
      run: name,
      replayDiffers: describeDifference(result),
    };
  });
}

async function toText({ name, run, episodes }: NamedRunFile): Promise<string> {
  const causes = await describeCauses(episodes, run.config);
  if (causes.length === 0) return `${name}\n  No episode failed.`;
  const endings = alignCells(endingsGrid(episodes.map(({ result }) => result)));
  return [name, ...[...causes, '', ...endings, ENDINGS_NOTE].map((line) => line && `  ${line}`)].join('\n');
}

export async function explain(args: string[], preparePage?: PreparePage): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: { data: { type: 'string', multiple: true }, json: { type: 'boolean' } },
  });
  if (positionals.length === 0)
    throw new InputError('benchtop explain needs at least one run file, or a folder of logs.');
  const read = await readRunInputs(positionals, values.data);
  read.flatMap(({ warnings }) => warnings).forEach(tell);
  const files = await makeWhole(read, values.data, preparePage);
  if (values.json) console.log(JSON.stringify((await Promise.all(files.map(toJson))).flat(), null, 2));
  else console.log(plain((await Promise.all(files.map(toText))).join('\n\n')));
  return 0;
}

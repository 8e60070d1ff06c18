import { InputError } from '../../core/errors.ts';
import { shorten } from '../../lib/words.ts';
import { addUp, caveatsOf, describeCounts, WHAT_IT_PROVES } from '../../report/verification.ts';
import type { Doubt, Verification } from '../../store/verification.ts';
import { isFolder } from '../disk.ts';
import { DID_NOT_HOLD } from '../exit.ts';
import { parseFlags } from '../flags.ts';
import { verifyInPage } from '../in-page.ts';
import type { PreparePage } from '../main.ts';
import { readRunInputs } from '../run-inputs.ts';
import { plain, tell } from '../terminal.ts';

function describeDoubt({ verdict, why, episodes }: Doubt): string {
  const names = episodes.map(
    ({ pack, task, trial }) => `${pack} ${task}${trial ? ` (trial ${trial + 1})` : ''}`,
  );
  return `${episodes.length} ${verdict}: ${why}\n    ${shorten(names.join(', '), 400)}`;
}

function describe(name: string, verification: Verification): string {
  const details = [...(verification.doubts ?? []).map(describeDoubt), ...caveatsOf(verification)];
  return [`${name}: ${describeCounts(verification)}`, ...details].join('\n  ');
}

export async function verify(args: string[], preparePage?: PreparePage): Promise<number> {
  // `--data a b` names two folders, but a file that follows them is one to verify.
  const isData = (arg: string, index: number): boolean =>
    args.slice(0, index).includes('--data') && args[index - 1] !== '--data' && isFolder(arg);
  const { values, positionals } = parseFlags({
    args: args.flatMap((arg, index) => (isData(arg, index) ? ['--data', arg] : arg)),
    allowPositionals: true,
    options: {
      data: { type: 'string', multiple: true },
      json: { type: 'boolean' },
      offline: { type: 'boolean' },
      mirror: { type: 'string' },
      strict: { type: 'boolean' },
    },
  });
  if (positionals.length === 0) throw new InputError('benchtop verify needs at least one run file.');
  const files = await readRunInputs(positionals, values.data);
  files.flatMap(({ warnings }) => warnings).forEach(tell);
  const found: Verification[] = [];
  for await (const [{ name }, verification] of verifyInPage(files, values, preparePage)) {
    found.push(verification);
    if (values.json) tell(describe(name, verification));
    else console.log(plain(describe(name, verification)));
  }
  const { verified, changed, unverifiable, missing } = addUp(found);
  console.log(values.json ? JSON.stringify({ verified, changed, unverifiable }) : WHAT_IT_PROVES);
  return changed > 0 || (values.strict && unverifiable + missing > 0) ? DID_NOT_HOLD : 0;
}

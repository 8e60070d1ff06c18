import { Execution } from '../awk/execute.ts';
import { parse } from '../awk/parse.ts';
import { tokenise } from '../awk/tokens.ts';
import { CommandError, Options } from '../options.ts';
import { encode, type Program } from '../process.ts';

/** Names to which gawk gives a meaning, and this awk does not. */
const LACKED = 'FPAT FIELDWIDTHS IGNORECASE BEGINFILE ENDFILE ARGIND patsplit strtonum isarray typeof'.split(
  ' ',
);

/** Like Debian's awk, it counts bytes and not characters. */
export const awk: Program = async (args, process) => {
  const options = new Options(args, 'F= v= f=', { stopAtOperand: true });
  const files = await Promise.all(options.values('f').map((path) => process.read(path)));
  if (files.includes(undefined)) return;
  const operands = options.operands.map(encode);
  const program = files.length > 0 ? files.join('\n') : operands.shift();
  if (program === undefined) throw new CommandError('no program given');

  const tokens = tokenise(program);
  const assignments = [...options.values('F').map((separator) => `FS=${separator}`), ...options.values('v')];
  const names = [
    ...tokens.flatMap(({ kind, text }) => (kind === 'name' || kind === 'call' ? text : [])),
    ...assignments.map((word) => word.split('=')[0]),
  ];
  const lacked = LACKED.find((name) => names.includes(name));
  if (lacked) process.lacks(`awk ${lacked}`);

  const execution = new Execution(parse(tokens), process);
  const { memory } = execution;
  for (const [index, text] of ['awk', ...operands].entries())
    memory.table('ARGV').set(String(index), { text });
  memory.set('ARGC', operands.length + 1);
  for (const [name, value] of Object.entries(process.context.exportedEnv ?? {}))
    memory.table('ENVIRON').set(name, { text: encode(value) });
  for (const word of assignments)
    if (!execution.assign(encode(word))) throw new CommandError(`improper assignment: -v ${word}`);
  await execution.run().catch((error) => {
    // A string, an array or a number has outgrown what JavaScript can hold.
    throw error instanceof RangeError ? new CommandError(error.message) : error;
  });
};

import { applyMode } from '../../modes.ts';
import { parseDate } from '../dates.ts';
import { OWNER } from '../facts.ts';
import { DEVICES } from '../files.ts';
import { CommandError, Options } from '../options.ts';
import { fromBytes, type Process, type Program } from '../process.ts';
import { parseSize } from '../sizes.ts';

const TAKES_AWAY = /^-[rwxXst]+(,|$)/;
const TOUCH_STAMP = /^(\d\d)??(\d\d)?(\d\d)(\d\d)(\d\d)(\d\d)(?:\.(\d\d))?$/;
const MAX_FILE_BYTES = 128 * 2 ** 20;

function checkRoom(bytes: number): number {
  if (bytes > MAX_FILE_BYTES) throw new CommandError('No space left on device');
  return bytes;
}

/** So many bytes from a device that never ends, or `undefined` if the path is not one. */
export function readDevice(path: string, length: number): string | undefined {
  const device = DEVICES[path];
  return device && fromBytes(device(checkRoom(length)));
}

async function setMode(change: string, path: string, umask: number, process: Process): Promise<void> {
  const mode = applyMode(change, await process.fs.stat(process.resolve(path)), umask);
  if (mode === undefined) throw new CommandError(`invalid mode: '${change}'`);
  await process.fs.chmod(process.resolve(path), mode);
}

export const chmod: Program = async (args, process) => {
  const dashed = args.find((word) => TAKES_AWAY.test(word));
  const options = new Options(
    args.filter((word) => word !== dashed),
    'R|recursive f|silent|quiet',
  );
  const change = dashed ?? options.operands.shift();
  if (change === undefined || options.operands.length === 0) throw new CommandError('missing operand');
  for (const entry of await process.entries(options.operands)) {
    for (const { path, info } of options.has('R') ? await process.tree(entry) : [entry]) {
      if (!info.isSymbolicLink) await setMode(change, path, process.fs.umask, process);
    }
  }
};

/** There is only one user, so the only valid owner is the one that a file already has. */
export const chown: Program = async (args, process) => {
  const [owner = '', ...paths] = new Options(args, 'R|recursive h').operands;
  if (owner.split(':').some((name) => !['', '0', OWNER].includes(name)))
    process.lacks(`${process.name} ${owner}`);
  await process.entries(paths);
};

export const mkdir: Program = async (args, process) => {
  const options = new Options(args, 'p|parents m|mode= v|verbose');
  const mode = options.value('m');
  if (options.operands.length === 0) throw new CommandError('missing operand');
  for (const path of options.operands) {
    const existing = await process.peek(path);
    if (existing?.isDirectory && options.has('p')) continue;
    try {
      await process.fs.mkdir(process.resolve(path), { recursive: options.has('p') });
    } catch {
      process.warn(
        `cannot create directory '${path}': ${existing ? 'File exists' : 'No such file or directory'}`,
      );
      continue;
    }
    if (mode) await setMode(mode, path, 0, process);
    if (options.has('v')) process.print(`mkdir: created directory '${path}'\n`);
  }
};

async function touchTime(options: Options, process: Process): Promise<Date | undefined> {
  const [text, stamp, reference] = ['d', 't', 'r'].map((name) => options.value(name));
  if (reference !== undefined) return (await process.entries([reference]))[0]?.info.mtime;
  if (stamp === undefined) return parseDate(text ?? 'now');
  const [whole, century = '20', year, month, day, hour, minute, second = '00'] =
    TOUCH_STAMP.exec(stamp) ?? [];
  if (!whole) throw new CommandError(`invalid date format '${stamp}'`);
  return parseDate(
    `${year ? century + year : new Date().getUTCFullYear()}-${month}-${day} ${hour}:${minute}:${second}`,
  );
}

export const touch: Program = async (args, process) => {
  const options = new Options(args, 'd|date= t= r|reference= c|no-create a m');
  const time = await touchTime(options, process);
  if (options.operands.length === 0) throw new CommandError('missing file operand');
  if (!time) return;
  for (const path of options.operands) {
    const exists = await process.peek(path);
    if (exists ? options.has('a') && !options.has('m') : options.has('c')) continue;
    if (exists || (await process.save(path, ''))) await process.fs.utimes(process.resolve(path), time, time);
  }
};

/** Also serves as fallocate, whose option is `-l`. */
export const truncate: Program = async (args, process) => {
  const options = new Options(args, 's|size|l|length=');
  const [, sign, size = ''] = /^([-+]?)(.*)/.exec(options.value('s') ?? '') ?? [];
  for (const path of options.operands) {
    const content = (await process.peek(path)) ? ((await process.read(path)) ?? '') : '';
    const length = checkRoom(
      Math.max(0, (sign ? content.length : 0) + (sign === '-' ? -1 : 1) * parseSize(size)),
    );
    await process.save(path, content.slice(0, length).padEnd(length, '\0'));
  }
};

export const dd: Program = async (args, process) => {
  const operands = new Map(args.map((word) => [word.replace(/=.*/s, ''), word.replace(/^.*?=/s, '')]));
  const other = [...operands.keys()].find(
    (name) => !['if', 'of', 'bs', 'count', 'skip', 'status'].includes(name),
  );
  if (other) process.lacks(`dd ${other}=`);
  const [source = '-', target, count] = ['if', 'of', 'count'].map((name) => operands.get(name));
  const block = parseSize(operands.get('bs') ?? '512');
  const length = count === undefined ? Infinity : block * parseSize(count);
  const start = block * parseSize(operands.get('skip') ?? '0');
  const bytes = readDevice(source, length) ?? (await process.read(source))?.slice(start, start + length);
  if (bytes === undefined) return;
  if (target === undefined) process.write(bytes);
  else await process.save(target, bytes);
  if (operands.get('status') !== 'none') process.stderr += `${bytes.length} bytes copied\n`;
};

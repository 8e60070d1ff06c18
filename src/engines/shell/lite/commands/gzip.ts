import { gunzipSync, gzipSync } from 'fflate';
import { CommandError, Options } from '../options.ts';
import { fromBytes, toBytes, type Program } from '../process.ts';

const GRAMMAR = 'd|decompress c|stdout t|test k|keep f|force q|quiet n|no-name 1|fast 6 9|best';
const MAGIC = '\x1f\x8b';
const SUFFIX = /\.gz$/;

export const zipped = (bytes: string): string => fromBytes(gzipSync(toBytes(bytes)));

/** The content of a file that may or may not be gzipped. */
export function unzipped(bytes: string): string {
  try {
    return bytes.startsWith(MAGIC) ? fromBytes(gunzipSync(toBytes(bytes))) : bytes;
  } catch {
    throw new CommandError('invalid compressed data');
  }
}

/** This replaces just-bash's gzip, which needs Node. */
export const gzip: Program = async (args, process) => {
  const options = new Options(args, GRAMMAR);
  for (const path of options.operands.length > 0 ? options.operands : ['-']) {
    const bytes = await process.read(path);
    if (bytes === undefined) continue;
    const printed = options.has('c') || path === '-';
    if (options.has('d', 't') && !bytes.startsWith(MAGIC) && !(printed && options.has('f'))) {
      process.warn(`${path}: not in gzip format`);
      continue;
    }
    const result = options.has('d', 't') ? unzipped(bytes) : zipped(bytes);
    if (options.has('t')) continue;
    const target = options.has('d') ? path.replace(SUFFIX, '') : `${path}.gz`;
    if (printed) process.write(result);
    else if (target === path) process.warn(`${path}: unknown suffix -- ignored`);
    else if (!options.has('f') && (await process.peek(target))) process.warn(`${target} already exists`);
    else if ((await process.save(target, result)) && !options.has('k'))
      await process.fs.rm(process.resolve(path));
  }
};

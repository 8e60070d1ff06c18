import { Options } from '../options.ts';
import type { Program } from '../process.ts';
import { parseSize } from '../sizes.ts';
import { readDevice } from './change.ts';

// `head` and `tail` search for one place to cut, because a list of all lines needs many times the input's size.

/** Where the first `count` lines end. */
function afterLines(bytes: string, count: number): number {
  let at = 0;
  for (let left = count; left > 0 && at < bytes.length; left--)
    at = bytes.indexOf('\n', at) + 1 || bytes.length;
  return at;
}

/** Where the last `count` lines start. */
function beforeLines(bytes: string, count: number): number {
  let at = bytes.length;
  for (let left = count; left > 0 && at > 0; left--) at = at > 1 ? bytes.lastIndexOf('\n', at - 2) + 1 : 0;
  return at;
}

const oneEnd =
  (isHead: boolean): Program =>
  async (args, process) => {
    const options = new Options(args, 'n|lines= c|bytes= q|quiet|silent v|verbose', { bareNumber: 'n' });
    const unit = options.last('n', 'c') ?? 'n';
    const given = options.value(unit) ?? '10';
    const fromStart = isHead ? !given.startsWith('-') : given.startsWith('+');
    const count = Math.max(0, parseSize(given.replace(/^[+-]/, '')) - (fromStart && !isHead ? 1 : 0));
    const placeIn = (bytes: string): number => {
      if (unit === 'c') return fromStart ? count : Math.max(0, bytes.length - count);
      return (fromStart ? afterLines : beforeLines)(bytes, count);
    };
    const paths = options.operands.length > 0 ? options.operands : ['-'];
    for (const path of paths) {
      const device = isHead && fromStart && unit === 'c' ? readDevice(path, count) : undefined;
      const bytes = device ?? (await process.read(path));
      if (bytes === undefined) continue;
      if (options.has('v') || (paths.length > 1 && !options.has('q')))
        process.print(`${process.stdout && '\n'}==> ${path} <==\n`);
      process.write(isHead ? bytes.slice(0, placeIn(bytes)) : bytes.slice(placeIn(bytes)));
    }
  };

export const head = oneEnd(true);

/** `tail +2` is an old way to write `tail -n +2`. */
export const tail: Program = (args, process) =>
  oneEnd(false)(/^\+\d+$/.test(args[0] ?? '') ? ['-n', ...args] : args, process);

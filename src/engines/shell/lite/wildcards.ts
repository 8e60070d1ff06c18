import { fromGlob } from './patterns.ts';
import type { Program } from './process.ts';
import { WILD } from './syntax.ts';

const plain = (pattern: string): string => pattern.replaceAll(WILD, '');

const toGlob = (segment: string): string =>
  segment
    .split(WILD)
    .map((piece, index) => (index % 2 ? piece : piece.replace(/[\\*?[]/g, '\\$&')))
    .join('');

/** Prints the paths that each pattern matches, one to a line, as bash would expand it under the options given. */
export const expand: Program = async ([options = '', ...patterns], process) => {
  const isOn = (option: string): boolean => options.includes(`-s ${option}`);

  /** `folder` is empty, or ends in a slash. */
  async function find(folder: string, [segment = '', ...rest]: string[]): Promise<string[]> {
    const info = await process.peek(folder || '.');
    if (!info?.isDirectory) return [];
    const onward = async (path: string): Promise<string[]> =>
      rest.length > 0 ? find(`${path}/`, rest) : path && (await process.peek(path, false)) ? [path] : [];
    if (!segment.includes(WILD)) return onward(folder + segment);

    const regex = fromGlob(toGlob(segment));
    const names = await process.fs.readdir(await process.fs.realpath(process.resolve(folder || '.')));
    const paths = names
      .filter(
        (name) => regex.test(name) && (!name.startsWith('.') || segment.startsWith('.') || isOn('dotglob')),
      )
      .map((name) => folder + name);
    if (plain(segment) !== '**' || !isOn('globstar')) return (await Promise.all(paths.map(onward))).flat();

    const found = await find(folder, rest);
    for (const path of paths) {
      const isFolder = (await process.peek(path, false))?.isDirectory;
      const below = isFolder ? await find(`${path}/`, [segment, ...rest]) : [];
      found.push(...(rest.length > 0 ? below : [path, ...below.slice(1)]));
    }
    return found;
  }

  for (const pattern of patterns) {
    const isAbsolute = pattern.startsWith('/');
    const found = await find(isAbsolute ? '/' : '', pattern.slice(Number(isAbsolute)).split('/'));
    const paths = found.length > 0 || isOn('nullglob') ? found.sort() : [plain(pattern)];
    process.print(paths.map((path) => `${path}\n`).join(''));
  }
};

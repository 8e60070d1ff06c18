import { diffArrays } from 'diff';
import { formatDate, parseDate } from '../dates.ts';
import { CommandError, Options } from '../options.ts';
import { encode, splitLines, type Program } from '../process.ts';
import { humanSize, parseSize } from '../sizes.ts';

const WORD = /[^ \t-\r]+/g;
const PIPE_WIDTH = 7;
const YES_BYTES = 65_536;

/** Counts without making a list, which would need many times the input's size. */
function countMatches(bytes: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(bytes)) count++;
  return count;
}

const COUNTS: Record<string, (bytes: string) => number> = {
  l: (bytes) => countMatches(bytes, /\n/g),
  w: (bytes) => countMatches(bytes, WORD),
  m: (bytes) => bytes.length,
  c: (bytes) => bytes.length,
  L: (bytes) => splitLines(bytes).reduce((longest, line) => Math.max(longest, line.length), 0),
};

/** GNU wc makes its columns as wide as the files' total size needs, and 7 wide if it cannot know that size. */
export const wc: Program = async (args, process) => {
  const options = new Options(args, 'l|lines w|words m|chars c|bytes L|max-line-length');
  const asked = Object.keys(COUNTS).filter((name) => options.has(name));
  const columns = asked.length > 0 ? asked : ['l', 'w', 'c'];
  const paths = options.operands.length > 0 ? options.operands : ['-'];
  const rows: { name: string; counts: number[] }[] = [];
  let size = 0;
  let leastWidth = 1;
  for (const path of paths) {
    const isFolder = (await process.peek(path))?.isDirectory;
    const bytes = (await process.read(path)) ?? (isFolder ? '' : undefined);
    if (bytes === undefined) continue;
    if (path === '-' || isFolder) leastWidth = PIPE_WIDTH;
    size += bytes.length;
    rows.push({
      name: options.operands.length > 0 ? ` ${path}` : '',
      counts: columns.map((name) => COUNTS[name]?.(bytes) ?? 0),
    });
  }
  if (paths.length > 1) {
    const counts = columns.map((name, index) => {
      const column = rows.map((row) => row.counts[index] ?? 0);
      return name === 'L' ? Math.max(0, ...column) : column.reduce((sum, count) => sum + count, 0);
    });
    rows.push({ name: ' total', counts });
  }
  const width = paths.length === 1 && columns.length === 1 ? 1 : Math.max(leastWidth, String(size).length);
  for (const { name, counts } of rows) {
    process.print(`${counts.map((count) => String(count).padStart(width)).join(' ')}${name}\n`);
  }
};

export const uniq: Program = async (args, process) => {
  const options = new Options(
    args,
    'c|count d|repeated D u|unique i|ignore-case f|skip-fields= s|skip-chars= w|check-chars=',
  );
  const [source = '-', target] = options.operands;
  const skipped = new RegExp(`^(?:[ \\t]*[^ \\t]*){${options.count('f') ?? 0}}`);
  const groups: { key: string; lines: string[] }[] = [];
  for (const line of splitLines((await process.read(source)) ?? '')) {
    const compared = line.replace(skipped, '').slice(options.count('s')).slice(0, options.count('w'));
    const key = options.has('i') ? compared.toLowerCase() : compared;
    const last = groups.at(-1);
    if (last?.key === key) last.lines.push(line);
    else groups.push({ key, lines: [line] });
  }
  const output = groups
    .filter(({ lines }) => (lines.length > 1 ? !options.has('u') : !options.has('d', 'D')))
    .flatMap(({ lines }) =>
      options.has('D') ? lines : `${options.has('c') ? `${lines.length} `.padStart(8) : ''}${lines[0]}`,
    )
    .map((line) => `${line}\n`)
    .join('');
  if (target) await process.save(target, output);
  else process.write(output);
};

/** just-bash's diff writes only the unified form, and not the default one. */
export const diff: Program = async (args, process) => {
  const options = new Options(args, 'u|unified q|brief s i|ignore-case w|ignore-all-space');
  const [first, second] = options.operands;
  if (first === undefined || second === undefined) throw new CommandError('missing operand');
  if (options.has('u', 'q', 's')) {
    await process.delegate(args);
    process.stdout = process.stdout.replace(/^=+\n/, '');
    return;
  }
  const [before, after] = [await process.read(first), await process.read(second)];
  if (before === undefined || after === undefined) return;
  const key = (line: string): string => {
    const text = options.has('w') ? line.replace(/\s/g, '') : line;
    return options.has('i') ? text.toLowerCase() : text;
  };
  const range = (start: number, count: number): string =>
    count > 1 ? `${start + 1},${start + count}` : `${start + count}`;
  const marked = (mark: string, lines: string[]): string => lines.map((line) => `${mark} ${line}\n`).join('');
  const changes = diffArrays(splitLines(before), splitLines(after), {
    comparator: (a, b) => key(a) === key(b),
  });
  let [left, right] = [0, 0];
  for (let change = changes.shift(); change; change = changes.shift()) {
    const removed = change.removed ? change.value : [];
    const added = change.added
      ? change.value
      : change.removed && changes[0]?.added
        ? (changes.shift()?.value ?? [])
        : [];
    if (change.added || change.removed) {
      const kind = removed.length === 0 ? 'a' : added.length === 0 ? 'd' : 'c';
      process.write(`${range(left, removed.length)}${kind}${range(right, added.length)}\n`);
      process.write(marked('<', removed) + (kind === 'c' ? '---\n' : '') + marked('>', added));
      process.exitCode = 1;
    }
    left += change.added ? 0 : change.value.length;
    right += change.removed || change.added ? added.length : change.value.length;
  }
};

export const cmp: Program = async (args, process) => {
  const options = new Options(args, 's|silent|quiet');
  const [first = '-', second = '-'] = options.operands;
  const [a, b] = [await process.read(first), await process.read(second)];
  if (a === undefined || b === undefined || a === b) return;
  let at = 0;
  while (a[at] === b[at]) at++;
  process.exitCode = 1;
  if (options.has('s')) return;
  if (at === Math.min(a.length, b.length))
    process.stderr += `cmp: EOF on ${at === a.length ? first : second}\n`;
  else
    process.print(`${first} ${second} differ: char ${at + 1}, line ${a.slice(0, at).split('\n').length}\n`);
};

export const shuf: Program = async (args, process) => {
  const options = new Options(args, 'n|head-count= i|input-range= e|echo');
  const [low = 0, high = -1] = options.value('i')?.split('-').map(Number) ?? [];
  let lines = Array.from({ length: high - low + 1 }, (_, index) => String(low + index));
  if (options.has('e')) lines = options.operands.map(encode);
  else if (!options.has('i')) lines = splitLines((await process.read(options.operands[0] ?? '-')) ?? '');
  const drawn = lines.map((line) => ({ line, place: Math.random() })).sort((a, b) => a.place - b.place);
  for (const { line } of drawn.slice(0, options.count('n'))) process.write(`${line}\n`);
};

export const numfmt: Program = async (args, process) => {
  const options = new Options(args, 'from= to= suffix=');
  const [from, to] = [options.value('from'), options.value('to')];
  const numbers =
    options.operands.length > 0 ? options.operands : splitLines((await process.read('-')) ?? '');
  for (const text of numbers) {
    const value = parseSize(text.trim(), from?.startsWith('iec') ? 1024 : 1000);
    const scaled = to ? humanSize(value, to === 'si' ? 1000 : 1024) : String(value);
    process.print(
      `${to === 'iec-i' ? scaled.replace(/[A-Z]$/, '$&i') : scaled}${options.value('suffix') ?? ''}\n`,
    );
  }
};

/** Pipes here do not stream, so a command that would print for ever must stop by itself. */
export const yes: Program = (args, process) => {
  const line = `${args.join(' ') || 'y'}\n`;
  process.print(line.repeat(Math.ceil(YES_BYTES / line.length)));
};

const ISO_FORMATS: Record<string, string> = { '-I': '%F', '--iso-8601': '%F', '-Iseconds': '%FT%T%:z' };

export const date: Program = async (args, process) => {
  const words = args.map((word) => (word in ISO_FORMATS ? `+${ISO_FORMATS[word]}` : word));
  const options = new Options(words, 'd|date= r|reference= u|utc R|rfc-email');
  const usual = options.has('R') ? '+%a, %d %b %Y %T %z' : '+%a %b %e %T %Z %Y';
  const [format = usual] = options.operands;
  if (!format.startsWith('+')) throw new CommandError(`invalid date '${format}'`);
  const zone = process.context.exportedEnv?.TZ;
  if (zone && zone !== 'UTC' && !options.has('u')) process.lacks('date in a time zone');
  const reference = options.value('r');
  const time = reference
    ? (await process.entries([reference]))[0]?.info.mtime
    : parseDate(options.value('d') ?? 'now');
  if (time) process.print(`${formatDate(time, format.slice(1))}\n`);
};

export const tee: Program = async (args, process) => {
  const options = new Options(args, 'a|append i|ignore-interrupts');
  const input = String(process.context.stdin);
  for (const path of options.operands) {
    const appends = options.has('a') && !path.startsWith('/dev/') && (await process.peek(path));
    await process.save(path, ((appends && (await process.read(path))) || '') + input);
  }
  process.write(input);
};

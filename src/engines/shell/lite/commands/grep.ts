import { checkInput } from '../memory.ts';
import { CommandError, Options } from '../options.ts';
import { compile, fromGlob, toSource, type Syntax } from '../patterns.ts';
import { baseName, encode, splitLines, type Entry, type Process } from '../process.ts';

/** Each line that is printed needs about 50 bytes. */
const MANY_LINES = 1_000_000;

const GRAMMAR =
  'E|extended-regexp F|fixed-strings G|basic-regexp P|perl-regexp e|regexp= f|file= i|y|ignore-case ' +
  'v|invert-match w|word-regexp x|line-regexp c|count l|files-with-matches L|files-without-match m|max-count= ' +
  'o|only-matching q|quiet|silent s|no-messages H|with-filename h|no-filename n|line-number b|byte-offset ' +
  'A|after-context= B|before-context= C|context= r|R|recursive include= exclude= exclude-dir= a|text I ' +
  'Z|null z|null-data color|colour line-buffered no-group-separator';
const SYNTAXES: Record<string, Syntax> = { E: 'extended', F: 'fixed', G: 'basic', P: 'perl' };
const PERL_IGNORE_CASE = '(?i)';

async function readPattern(options: Options, process: Process): Promise<RegExp> {
  const written = options.has('e', 'f') ? options.values('e') : options.operands.splice(0, 1);
  if (written.length === 0 && !options.has('f')) throw new CommandError('no pattern given');
  const patterns = written.flatMap((pattern) => encode(pattern).split('\n'));
  for (const file of options.values('f')) patterns.push(...splitLines((await process.read(file)) ?? ''));

  const syntax = SYNTAXES[options.last(...Object.keys(SYNTAXES)) ?? 'G'] ?? 'basic';
  const inlineFlag = syntax === 'perl' && patterns[0]?.startsWith(PERL_IGNORE_CASE);
  const sources = patterns.map((pattern) =>
    toSource(inlineFlag ? pattern.replace(PERL_IGNORE_CASE, '') : pattern, syntax),
  );
  const any = `(?:${sources.length > 0 ? sources.join('|') : '(?!)'})`;
  const source = options.has('x') ? `^${any}$` : options.has('w') ? `(?<!\\w)${any}(?!\\w)` : any;
  return compile(source, options.has('i') || inlineFlag ? 'gsi' : 'gs');
}

async function listFiles(options: Options, process: Process): Promise<string[]> {
  const matches = (option: string, path: string): boolean =>
    options.values(option).some((glob) => fromGlob(glob).test(baseName(path)));
  const wanted = (path: string): boolean =>
    !matches('exclude', path) && (!options.has('include') || matches('include', path));

  async function below(folder: Entry): Promise<string[]> {
    const paths: string[] = [];
    for (const child of await process.children(folder)) {
      if (child.info.isFile) paths.push(child.path);
      else if (!matches('exclude-dir', child.path)) paths.push(...(await below(child)));
    }
    return paths;
  }

  const { operands } = options;
  const paths: string[] = [];
  for (const path of operands.length > 0 ? operands : [options.has('r') ? '.' : '-']) {
    const info = await process.peek(path);
    const found = options.has('r') && info?.isDirectory ? await below({ path, info }) : [path];
    paths.push(...found.filter((file) => file === '-' || wanted(file)));
  }
  return operands.length > 0 ? paths : paths.map((path) => path.replace('./', ''));
}

/** The selected lines with their context, each marked `:` if selected and `-` if not. */
function withContext(selected: number[], total: number, options: Options): Map<number, string> {
  const around = (side: string): number =>
    options.has('o') ? 0 : (options.count(side) ?? options.count('C') ?? 0);
  const shown = new Map<number, string>();
  for (const index of selected) {
    const last = Math.min(total - 1, index + around('A'));
    for (let near = Math.max(0, index - around('B')); near <= last; near++) shown.set(near, '-');
  }
  for (const index of selected) shown.set(index, ':');
  return shown;
}

export async function grep(
  args: string[],
  process: Process,
  unpack = (bytes: string) => bytes,
): Promise<void> {
  const options = new Options(args, GRAMMAR, { bareNumber: 'C' });
  const pattern = await readPattern(options, process);
  const files = await listFiles(options, process);
  const several = options.operands.length > 1 || files.some((file) => file !== (options.operands[0] ?? '-'));
  const named = options.last('H', 'h') === 'H' || (several && !options.has('h'));
  const separated = options.has('A', 'B', 'C') && !options.has('no-group-separator');
  const end = options.has('z') ? '\0' : '\n';
  let found = false;

  for (const file of files) {
    const content = await process.read(file).then((bytes) => bytes && unpack(bytes));
    const binary = content?.includes('\0') && !options.has('a', 'z');
    if (content === undefined || (binary && options.has('I'))) continue;
    const name = file === '-' ? '(standard input)' : encode(file);
    const label = (mark: string): string => (named ? name + (options.has('Z') ? '\0' : mark) : '');
    const lines = splitLines(content, end);
    const selected = lines
      .flatMap((line, index) => (line.search(pattern) >= 0 === options.has('v') ? [] : [index]))
      .slice(0, options.count('m'));
    found ||= selected.length > 0;

    if (options.has('l', 'L')) {
      if (selected.length > 0 === options.has('l')) process.write(name + (options.has('Z') ? '\0' : '\n'));
    } else if (options.has('c')) {
      process.write(`${label(':')}${selected.length}\n`);
    } else if (binary) {
      if (selected.length > 0) process.stderr += `grep: ${file}: binary file matches\n`;
    } else if (!options.has('q')) {
      if (selected.length > MANY_LINES) checkInput(process, content.length, 'grep of over a million lines');
      const shown = withContext(selected, lines.length, options);
      let offset = 0;
      for (const [index, line] of lines.entries()) {
        const mark = shown.get(index);
        if (mark) {
          if (separated && process.stdout && !shown.has(index - 1)) process.write('--\n');
          const prefix = label(mark) + (options.has('n') ? `${index + 1}${mark}` : '');
          const parts = options.has('o')
            ? [...line.matchAll(pattern)].filter(([text]) => text)
            : [{ 0: line, index: 0 }];
          for (const part of parts) {
            process.write(prefix + (options.has('b') ? `${offset + part.index}${mark}` : '') + part[0] + end);
          }
        }
        offset += line.length + 1;
      }
    }
  }
  if (options.has('s')) process.stderr = '';
  if (options.has('q')) process.stdout = '';
  if (process.exitCode === 0 || (found && options.has('q'))) process.exitCode = found ? 0 : 1;
}

import { withinMemory } from '../memory.ts';
import { Options } from '../options.ts';
import type { Program } from '../process.ts';

// These commands call just-bash's own, after rewriting the arguments that it would get wrong.

const BACKUP = /^(?:-i|--in-place=)([.~_].*)$/;
const ONE_LINE_TEXT = /^((?:\/.*?\/|\d+|\$)\s*[aic])\\(?=\w)/;
const NTH_ONWARDS = /s(\W).*\1.*\1(?:\d+g|g\d+)\s*(?:$|[;}])/;
const CASE_CHANGE = /\\[UuLl](&|\\\d)/;

export const sed: Program = async (args, process) => {
  if (args.some((word) => CASE_CHANGE.test(word))) process.lacks('sed \\U or \\L');
  if (args.some((word) => NTH_ONWARDS.test(word))) process.lacks('sed s///Ng');
  const suffix = args.map((word) => BACKUP.exec(word)?.[1]).find(Boolean);
  for (const path of suffix ? args : []) {
    if ((await process.peek(path))?.isFile)
      await process.fs.cp(process.resolve(path), process.resolve(path + suffix));
  }
  await process.delegate(args.map((word) => word.replace(BACKUP, '-i').replace(ONE_LINE_TEXT, '$1 ')));
};

const catByLines = withinMemory((args, process) => process.delegate(args), 'cat with options');

/** just-bash's takes each line apart, at 60 times the size of the input, which only its options need. */
export const cat: Program = async (args, process) => {
  if (args.some((word) => /^-./.test(word))) return catByLines(args, process);
  let hasInput = true;
  for (const path of args.length > 0 ? args : ['-']) {
    const isInput = path === '-' || path === '/dev/stdin';
    if (hasInput || !isInput) process.write((await process.read(path)) ?? '');
    hasInput &&= !isInput;
  }
};

/** just-bash finds no name in a source that ends in a slash. */
function pathsOf(options: Options): string[] {
  const paths = [...options.operands, ...options.values('t')];
  return paths.map((path, index) => (index < paths.length - 1 ? path.replace(/(?<=.)\/+$/, '') : path));
}

export const cp: Program = (args, process) => {
  const options = new Options(
    args,
    'r|R|recursive a|archive p|preserve f|force n|no-clobber v|verbose t|target-directory=',
  );
  const flags = ['r', 'n', 'v'].filter((name) => options.has(name) || (name === 'r' && options.has('a')));
  return process.delegate([...flags.map((name) => `-${name}`), ...pathsOf(options)]);
};

export const mv: Program = (args, process) => {
  const options = new Options(args, 'f|force n|no-clobber v|verbose t|target-directory=');
  const flags = ['n', 'v'].filter((name) => options.has(name));
  return process.delegate([...flags.map((name) => `-${name}`), ...pathsOf(options)]);
};

export const rm: Program = async (args, process) => {
  const forced = args.includes('--no-preserve-root');
  if (args.includes('/') && !forced) process.warn("it is dangerous to operate recursively on '/'");
  else await process.delegate(args.filter((word) => word !== '--no-preserve-root'));
};

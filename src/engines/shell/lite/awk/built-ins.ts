import { formatDate } from '../dates.ts';
import { CommandError } from '../options.ts';
import type { Evaluator } from './evaluate.ts';
import { sortedEntries } from './sorting.ts';
import { sourceOf, splitAt, splitFields } from './splitting.ts';
import { isPlace, WHOLE_RECORD, type Expression } from './tree.ts';
import { sprintf, toNumber, toText, type Table, type Value } from './values.ts';

type BuiltIn = (args: Expression[], awk: Evaluator) => Promise<Value>;

/** A function that needs only the values of its arguments. */
const plain =
  (work: (values: Value[], awk: Evaluator) => Value | Promise<Value>): BuiltIn =>
  async (args, awk) =>
    work(await awk.values(args), awk);
const numeric = (work: (...numbers: number[]) => number): BuiltIn =>
  plain((values) => work(...values.map(toNumber)));
const bitwise = (work: (a: bigint, b: bigint) => bigint): BuiltIn =>
  numeric((...numbers) => Number(numbers.map((number) => BigInt(Math.trunc(number))).reduce(work)));

function tableNamed(argument: Expression | undefined, { memory }: Evaluator): Table {
  if (argument?.type !== 'variable') throw new CommandError('an argument must be an array');
  return memory.table(argument.name);
}

/** Makes an array of a list, counting from 1, and gives its length. */
function fill(table: Table, values: Value[]): number {
  table.clear();
  for (const [index, value] of values.entries()) table.set(String(index + 1), value);
  return values.length;
}

const asInput = (texts: string[]): Value[] => texts.map((text) => ({ text }));

const substitute =
  (everywhere: boolean): BuiltIn =>
  async ([pattern, replacement, target = WHOLE_RECORD], awk) => {
    const [regex, template] = [await awk.regex(pattern), await awk.text(replacement)];
    const slot = isPlace(target) ? await awk.locate(target) : undefined;
    let [count, end] = [0, -1];
    const text = (slot ? awk.memory.text(slot.get()) : await awk.text(target)).replace(
      regex,
      (found, ...rest: unknown[]) => {
        const at = rest.at(-2) as number;
        // An empty match straight after another match does not count.
        if ((count > 0 && !everywhere) || (!found && at === end)) return found;
        end = at + found.length;
        count++;
        return template.replace(/\\[\\&]|&/g, (mark) => (mark === '&' ? found : mark.slice(1)));
      },
    );
    if (count > 0) slot?.set(text);
    return count;
  };

const gensub: BuiltIn = async ([pattern, replacement, how, target = WHOLE_RECORD], awk) => {
  const [regex, template, which] = [
    await awk.regex(pattern),
    await awk.text(replacement),
    await awk.text(how),
  ];
  let count = 0;
  return (await awk.text(target)).replace(regex, (...groups: (string | number | undefined)[]) => {
    const group = (index: number): string => (index < groups.length - 2 ? String(groups[index] ?? '') : '');
    if (!/^g/i.test(which) && ++count !== Math.max(1, toNumber(which))) return group(0);
    return template.replace(/\\[^]|&/g, (mark) =>
      mark === '&' ? group(0) : /\d/.test(mark) ? group(Number(mark[1])) : mark.slice(1),
    );
  });
};

const match: BuiltIn = async ([subject, pattern, groups], awk) => {
  const [found] = (await awk.text(subject)).matchAll(await awk.regex(pattern));
  const [table, separator] = [groups && tableNamed(groups, awk), awk.memory.setting('SUBSEP')];
  table?.clear();
  for (const [index, text] of found?.entries() ?? []) {
    const [start] = found?.indices?.[index] ?? [];
    if (start === undefined) continue;
    table?.set(`${index}`, { text }).set(`${index}${separator}start`, start + 1);
    table?.set(`${index}${separator}length`, text.length);
  }
  awk.memory.set('RSTART', (found?.index ?? -1) + 1);
  awk.memory.set('RLENGTH', found?.[0].length ?? -1);
  return awk.memory.get('RSTART');
};

const split: BuiltIn = async ([subject, array, by = { type: 'variable', name: 'FS' }, gaps], awk) => {
  const { regexOf } = awk.memory;
  const text = await awk.text(subject);
  // Brackets keep a regular expression of one character from being read as that character.
  const separator = by.type === 'regex' ? `(${by.source})` : await awk.text(by);
  if (gaps) {
    const [inner, source] = separator === ' ' ? [text.trim(), '[ \t\n]+'] : [text, sourceOf(separator)];
    fill(tableNamed(gaps, awk), splitAt(inner, regexOf(source)).separators);
  }
  return fill(tableNamed(array, awk), asInput(splitFields(text, separator, regexOf)));
};

const sort =
  (part: 0 | 1, usual: string): BuiltIn =>
  async ([source, target = source, how], awk) => {
    const entries = sortedEntries(tableNamed(source, awk), how ? await awk.text(how) : usual);
    return fill(
      tableNamed(target, awk),
      entries.map((entry) => entry[part]),
    );
  };

const substr = plain(([text, from, length = Infinity], { memory }) => {
  const start = Math.max(1, Math.trunc(toNumber(from))) - 1;
  return memory.text(text).slice(start, start + Math.max(0, Math.trunc(toNumber(length))));
});

const mktime = plain(([text]) => {
  const [year = NaN, month = NaN, ...rest] = toText(text).trim().split(/\s+/).map(Number);
  const time = Date.UTC(year, month - 1, ...rest.slice(0, 4)) / 1000;
  return rest.length < 4 || Number.isNaN(time) ? -1 : time;
});

const now = (): number => Math.floor(Date.now() / 1000);

/** POSIX's functions, and those of gawk that scripts commonly count on. */
export const BUILT_INS: Record<string, BuiltIn> = {
  ...{ gensub, match, mktime, split, substr },
  ...Object.fromEntries(
    (['sin', 'cos', 'atan2', 'exp', 'log', 'sqrt'] as const).map((name) => [name, numeric(Math[name])]),
  ),
  int: numeric(Math.trunc),
  rand: plain((_, { random }) => random.next()),
  srand: plain(([seed = now()], awk) => awk.reseed(toNumber(seed))),
  and: bitwise((a, b) => a & b),
  or: bitwise((a, b) => a | b),
  xor: bitwise((a, b) => a ^ b),
  lshift: numeric((a, b) => Math.trunc(a) * 2 ** b),
  rshift: numeric((a, b) => Math.trunc(a / 2 ** b)),
  sub: substitute(false),
  gsub: substitute(true),
  asorti: sort(0, '@ind_str_asc'),
  asort: sort(1, '@val_type_asc'),
  length: async ([subject = WHOLE_RECORD], awk) =>
    (subject.type === 'variable' ? awk.memory.cell(subject.name).table?.size : undefined) ??
    (await awk.text(subject)).length,
  index: plain(([text, part]) => toText(text).indexOf(toText(part)) + 1),
  sprintf: plain(([format, ...values]) => sprintf(toText(format), values)),
  tolower: plain(([text]) => toText(text).replace(/[A-Z]+/g, (letters) => letters.toLowerCase())),
  toupper: plain(([text]) => toText(text).replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
  systime: plain(now),
  strftime: plain(([format = '%c', time = now()]) =>
    formatDate(new Date(toNumber(time) * 1000), toText(format)),
  ),
  close: plain(([name], { streams }) => streams.close(toText(name))),
  system: plain(([command], { streams }) => streams.run(toText(command))),
  fflush: plain(() => 0),
};

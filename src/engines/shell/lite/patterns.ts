import { CommandError } from './options.ts';

const CLASSES: Record<string, string> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: ' \\t-\\r',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

const CLASS_NAME = /\[:(\w+):\]/g;
const BRACKET_MEMBER = /\[:\w+:\]|[\\[\]]/g;
const TOKEN = /\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|./gs;
const SPECIAL = /[\\^$.*+?()[\]{}|]/g;

/** Operators that a basic expression writes with a backslash, and an extended one without. */
const SWAPPED = '(){}|+?';
const ESCAPES: Record<string, string> = { '<': '\\b(?=\\w)', '>': '\\b(?<=\\w)', '`': '^', "'": '$' };
const KEPT_ESCAPE = /[bBsSwW1-9]/;

export type Syntax = 'basic' | 'extended' | 'fixed' | 'perl' | 'awk';

export const escapeText = (text: string): string => text.replace(SPECIAL, '\\$&');

const expandClasses = (text: string): string =>
  text.replace(CLASS_NAME, (whole, name: string) => CLASSES[name] ?? whole);

/** Inside POSIX brackets a backslash is a literal character, and so is a `]` that comes first. */
function bracket(token: string, negations: string): string {
  const negated = negations.includes(token.charAt(1));
  const members = token
    .slice(negated ? 2 : 1, -1)
    .replace(BRACKET_MEMBER, (member) => (member.length > 1 ? expandClasses(member) : `\\${member}`));
  return `[${negated ? '^' : ''}${members}]`;
}

function fromPosix(pattern: string, basic: boolean): string {
  const tokens = pattern.match(TOKEN) ?? [];
  const operator = (symbol: string): string => (basic ? `\\${symbol}` : symbol);
  const translated = tokens.map((token, index) => {
    const first = [undefined, operator('('), operator('|')].includes(tokens[index - 1]);
    const last = [undefined, operator(')'), operator('|')].includes(tokens[index + 1]);
    const symbol = token.slice(-1);
    if (token.length > 2) return bracket(token, '^');
    if (SWAPPED.includes(symbol)) return token === operator(symbol) ? symbol : `\\${symbol}`;
    if (token.length === 2) return ESCAPES[symbol] ?? (KEPT_ESCAPE.test(symbol) ? token : escapeText(symbol));
    if (token === '*' && (first || tokens[index - 1] === '^')) return basic ? '\\*' : '';
    if (basic && ((token === '^' && !first) || (token === '$' && !last))) return `\\${token}`;
    return token;
  });
  return translated.join('').replaceAll('{,', '{0,');
}

/** Unlike grep, awk reads escapes such as `\t` as JavaScript does, inside brackets too. */
function fromAwk(pattern: string): string {
  return pattern.replace(
    /\[(\^?)(\]?(?:\[:\w+:\]|\\.|[^\]])*)\]|\\([<>y])/gs,
    (_, not, members, edge?: string) =>
      edge ? (ESCAPES[edge] ?? '\\b') : `[${not}${expandClasses(members).replace(/^\]/, '\\]')}]`,
  );
}

/** The source of a JavaScript regular expression that means what a pattern of grep, find or awk does. */
export function toSource(pattern: string, syntax: Syntax): string {
  if (syntax === 'fixed') return escapeText(pattern);
  if (syntax === 'awk') return fromAwk(pattern);
  if (syntax !== 'perl') return fromPosix(pattern, syntax === 'basic');
  const [before = '', after] = expandClasses(pattern).split('\\K');
  return after === undefined ? before : `(?<=${before})${after}`;
}

export function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    throw new CommandError('Invalid regular expression');
  }
}

/** A wildcard pattern as `find -name` reads it: `*` matches slashes and leading dots too. */
export function fromGlob(glob: string, flags = ''): RegExp {
  const parts = (glob.match(TOKEN) ?? []).map((token) => {
    if (token.length > 2) return bracket(token, '!^');
    return token === '*' ? '.*' : token === '?' ? '.' : escapeText(token.slice(-1));
  });
  return compile(`^${parts.join('')}$`, `s${flags}`);
}

import { CommandError } from '../options.ts';

export interface Token {
  /** A `call` is a name that a bracket follows at once. A `symbol` is an operator, a keyword or a line's end. */
  kind: 'number' | 'string' | 'regex' | 'name' | 'call' | 'symbol';
  text: string;
  line: number;
}

const KEYWORDS =
  'BEGIN END function func if else while for do break continue next nextfile exit return delete in getline print printf'.split(
    ' ',
  );

const BLANK = /(?:[ \t\r]|\\\r?\n|#.*)*/y;
const REGEX = /\/(?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\n])*\]|\\.|[^/\n])*\//y;
const PATTERNS = [
  ['number', /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y],
  ['string', /"(?:\\[^]|[^"\\\n])*"/y],
  ['call', /[A-Za-z_]\w*(?=\()/y],
  ['name', /[A-Za-z_]\w*/y],
  ['symbol', /\*\*=?|&&|\|\||\+\+|--|>>|!~|[-+*/%^<>=!]=?|[\n{}()[\];,|?:~$]/y],
] as const;

const ESCAPED: Record<string, string> = {
  ...{ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' },
  ...{ '\\': '\\', '"': '"', '/': '/', '\n': '' },
};

/** Reads the escapes of a string. An unknown one keeps its backslash, so that `"\."` matches a dot. */
export function unescape(text: string): string {
  return text.replace(/\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|([^]))/g, (whole, octal, hex, other: string) =>
    octal || hex ? String.fromCharCode(parseInt(octal ?? hex, octal ? 8 : 16)) : (ESCAPED[other] ?? whole),
  );
}

/** After an operand a slash divides. Anywhere else it starts a regular expression. */
const endsOperand = (token?: Token): boolean =>
  token !== undefined && (token.kind !== 'symbol' || [')', ']', '++', '--'].includes(token.text));

export function tokenise(program: string): Token[] {
  const tokens: Token[] = [];
  let [at, line] = [0, 1];
  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const text = pattern.exec(program)?.[0];
    at += text?.length ?? 0;
    return text;
  }
  function next(): Omit<Token, 'line'> {
    const regex = endsOperand(tokens.at(-1)) ? undefined : take(REGEX);
    if (regex) return { kind: 'regex', text: regex.slice(1, -1) };
    for (const [kind, pattern] of PATTERNS) {
      const text = take(pattern);
      if (text === undefined) continue;
      if (kind === 'string') return { kind, text: unescape(text.slice(1, -1)) };
      return { kind: KEYWORDS.includes(text) ? 'symbol' : kind, text: text.replace('**', '^') };
    }
    throw new CommandError(`line ${line}: syntax error at or near ${program[at]}`);
  }
  for (take(BLANK); at < program.length; take(BLANK)) {
    tokens.push({ line, ...next() });
    if (program[at - 1] === '\n') line++;
  }
  return tokens;
}

/** The tokens of a program, with the parser's place among them. */
export class Cursor {
  at = 0;

  constructor(private readonly tokens: Token[]) {}

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  sees(...symbols: string[]): boolean {
    const token = this.peek();
    return token?.kind === 'symbol' && symbols.includes(token.text);
  }

  /** Takes the next token if it is one of these symbols. */
  accept(...symbols: string[]): string | undefined {
    return this.sees(...symbols) ? this.tokens[this.at++]?.text : undefined;
  }

  expect(symbol: string): void {
    if (!this.accept(symbol)) this.fail();
  }

  name(): string {
    const { kind, text } = this.peek() ?? this.fail();
    if (kind !== 'name' && kind !== 'call') this.fail();
    this.at++;
    return text;
  }

  skip(...symbols: string[]): void {
    while (this.accept(...symbols));
  }

  fail(): never {
    const token = this.peek();
    const near = token ? token.text.replace('\n', 'end of line') : 'end of file';
    throw new CommandError(
      `line ${(token ?? this.tokens.at(-1))?.line ?? 1}: syntax error at or near ${near}`,
    );
  }
}

import { reprFloat } from '../../../../lib/python/repr.ts';
import { round2 } from '../../../../lib/python/round.ts';
import { asList } from './arguments.ts';
import type { Operation } from './operation.ts';
import { refuse } from './tool-error.ts';

/** Python's `int` and `float`. */
type Value = bigint | number;
/** Values are computed after parsing, because Python reports syntax errors before it computes anything. */
type Deferred = () => Value;

const TOKEN = /\d+\.?\d*|\.\d+|\*\*|\/\/|\S/g;
const ALLOWED = /^[\d+\-*/(). ]$/;
const MAX_LENGTH = 2000;
/** A limit on the size of powers. Python has none, and could take very long. */
const MAX_BITS = 100_000;
const LEADING_ZEROS =
  'leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers';

const misspelt = (problem = 'invalid syntax', line = 1): never =>
  refuse(`${problem} (<string>, line ${line})`);

function toFloat(value: Value): number {
  const float = Number(value);
  return typeof value === 'bigint' && !Number.isFinite(float)
    ? refuse('int too large to convert to float')
    : float;
}

function floatPower(base: number, exponent: number): number {
  if (base === 0 && exponent < 0) refuse('0.0 cannot be raised to a negative power');
  const power = base ** exponent;
  if (Number.isNaN(power)) refuse("float() argument must be a string or a real number, not 'complex'");
  return Number.isFinite(power) ? power : refuse("(34, 'Numerical result out of range')");
}

/** Not `Math.floor(a / b)`: the quotient of 1 and 0.1 rounds to 10, and Python gives 9. */
function floatFloor(a: number, b: number): number {
  const rest = a % b;
  const quotient = (a - rest) / b - Number(rest !== 0 && rest < 0 !== b < 0);
  return quotient === 0 ? (a / b) * 0 : Math.round(quotient);
}

const ON_FLOATS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0 ? refuse('float division by zero') : a / b),
  '//': (a, b) => (b === 0 ? refuse('float floor division by zero') : floatFloor(a, b)),
  '**': floatPower,
};

const ON_INTEGERS: Record<string, (a: bigint, b: bigint) => Value> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? refuse('division by zero') : toFloat(a) / toFloat(b)),
  '//': (a, b) =>
    b === 0n
      ? refuse('integer division or modulo by zero')
      : a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n),
  '**'(a, b) {
    if (b < 0n) return floatPower(toFloat(a), toFloat(b));
    if (a * a <= 1n) return a ** (b === 0n ? 0n : 2n - (b % 2n));
    return a.toString(2).length * Number(b) > MAX_BITS ? refuse('int too large to convert to float') : a ** b;
  },
};

function combine(operator: string, left: Deferred, right: Deferred): Deferred {
  return () => {
    const [a, b] = [left(), right()];
    const integers = typeof a === 'bigint' && typeof b === 'bigint';
    return (
      (integers ? ON_INTEGERS[operator]?.(a, b) : ON_FLOATS[operator]?.(toFloat(a), toFloat(b))) ?? misspelt()
    );
  };
}

/** The faults that Python's tokenizer finds, which are reported before those of its parser. */
function checkTokens(tokens: string[]): number {
  let depth = 0;
  for (const token of tokens) {
    if (/^0+[1-9]\d*$/.test(token)) misspelt(LEADING_ZEROS);
    if (token === '(') depth++;
    if (token === ')' && --depth < 0) misspelt("unmatched ')'");
    if (depth > 200) misspelt('too many nested parentheses');
  }
  return depth;
}

function parse(tokens: string[]): Deferred {
  const unclosed = checkTokens(tokens) > 0;
  let [at, depth] = [0, 0];
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[at] ?? '') ? tokens[at++] : undefined;

  function fail(): never {
    if (unclosed && at >= tokens.length) misspelt("'(' was never closed");
    const forgotComma = depth > 0 && /^\.?\d/.test(tokens[at] ?? '');
    return misspelt(
      forgotComma ? 'invalid syntax. Perhaps you forgot a comma?' : undefined,
      tokens.length && 1,
    );
  }

  function bracketed(): Deferred {
    if (take(')')) return () => refuse("float() argument must be a string or a real number, not 'tuple'");
    depth++;
    const inner = sum();
    if (!take(')')) fail();
    depth--;
    return inner;
  }

  function atom(): Deferred {
    if (take('(')) return bracketed();
    const literal = /\d/.test(tokens[at] ?? '') ? (tokens[at++] as string) : fail();
    return () => (literal.includes('.') ? Number(literal) : BigInt(literal));
  }

  /** Python reads `2(3)` as a call. */
  function primary(): Deferred {
    const callee = atom();
    if (tokens[at] !== '(') return callee;
    while (take('(')) bracketed();
    return () => refuse(`'${typeof callee() === 'bigint' ? 'int' : 'float'}' object is not callable`);
  }

  function signed(): Deferred {
    const sign = take('+', '-');
    if (sign) {
      const operand = signed();
      return sign === '-' ? () => -operand() : operand;
    }
    const base = primary();
    return take('**') ? combine('**', base, signed()) : base;
  }

  function chain(operand: () => Deferred, ...operators: string[]): Deferred {
    let result = operand();
    for (let operator; (operator = take(...operators));) result = combine(operator, result, operand());
    return result;
  }

  const sum = (): Deferred => chain(() => chain(signed, '*', '/', '//'), '+', '-');
  const whole = sum();
  return at < tokens.length ? fail() : whole;
}

/** What upstream's `eval` of an arithmetic expression prints. */
function calculate(characters: unknown[], complaint: string): string {
  if (!characters.every((character) => typeof character === 'string' && ALLOWED.test(character)))
    refuse(complaint);
  const expression = characters.join('');
  if (expression.length > MAX_LENGTH) refuse(`The expression is longer than ${MAX_LENGTH} characters`);
  return reprFloat(round2(toFloat(parse(expression.match(TOKEN) ?? [])())));
}

/** The domains differ only in their `complaint` about a character that is not allowed. */
export const calculator = (complaint: string): Operation => ({
  label: 'Calculate',
  description: 'Work out an arithmetic expression, to two decimal places.',
  parameters: ['expression'],
  run: (_store, { expression }) => calculate(asList(expression), complaint),
});

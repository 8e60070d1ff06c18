import type { Cursor } from './tokens.ts';
import { isPlace, WHOLE_RECORD, type Expression, type Place } from './tree.ts';

const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/=', '%=', '^='];
const ONE: Expression = { type: 'constant', value: 1 };

/** Reads expressions. Each method reads one level of precedence, from the loosest to the tightest. */
export class ExpressionParser {
  /** Among the arguments of `print`, a `>` outside brackets redirects. */
  #printing = false;

  constructor(
    private readonly cursor: Cursor,
    private readonly isBuiltIn: (name: string) => boolean,
  ) {}

  /** Expressions between commas, up to a closing bracket if one is given. */
  list(closing?: string): Expression[] {
    const outer = this.#printing;
    this.#printing = closing === undefined;
    const items: Expression[] = [];
    if (closing) this.cursor.skip('\n');
    if (!closing || !this.cursor.sees(closing)) {
      do {
        this.cursor.skip('\n');
        items.push(this.expression());
      } while (this.cursor.accept(','));
    }
    if (closing) this.cursor.expect(closing);
    this.#printing = outer;
    return items;
  }

  expression(): Expression {
    const { cursor } = this;
    const test = this.#chain(['||'], () => this.#chain(['&&'], () => this.#membership()));
    if (!cursor.accept('?')) return test;
    cursor.skip('\n');
    const yes = this.expression();
    cursor.skip('\n');
    cursor.expect(':');
    cursor.skip('\n');
    return { type: 'choice', test, yes, no: this.expression() };
  }

  concatenation(): Expression {
    const sum = (): Expression =>
      this.#chain(['+', '-'], () => this.#chain(['*', '/', '%'], () => this.#unary()));
    const goesOn = (): boolean =>
      (this.cursor.peek()?.kind ?? 'symbol') !== 'symbol' || this.cursor.sees('(', '$', '++', '--', '!');
    let left = sum();
    while (goesOn()) left = { type: 'binary', operator: '', left, right: sum() };
    return left;
  }

  #chain(operators: string[], operand: () => Expression, first = operand()): Expression {
    let left = first;
    for (let operator; (operator = this.cursor.accept(...operators));) {
      if (operator === '&&' || operator === '||') this.cursor.skip('\n');
      left = { type: 'binary', operator, left, right: operand() };
    }
    return left;
  }

  #membership(): Expression {
    const comparisons = ['<', '<=', '==', '!=', '>=', ...(this.#printing ? [] : ['>'])];
    const piped = (): Expression => this.#piped();
    let left = this.#chain(['~', '!~'], () => this.#chain(comparisons, piped));
    while (this.cursor.accept('in')) {
      const keys = left.type === 'group' ? left.items : [left];
      left = this.#chain(comparisons, piped, { type: 'in', keys, name: this.cursor.name() });
    }
    return left;
  }

  #piped(): Expression {
    const command = this.concatenation();
    if (!this.cursor.sees('|') || this.cursor.peek(1)?.text !== 'getline') return command;
    this.cursor.at += 2;
    return { type: 'getline', command, place: this.#optionalPlace() };
  }

  #unary(): Expression {
    const operator = this.cursor.accept('!', '-', '+');
    if (operator) return { type: 'unary', operator, operand: this.#unary() };
    const left = this.#changed();
    return this.cursor.accept('^') ? { type: 'binary', operator: '^', left, right: this.#unary() } : left;
  }

  /** An operand with any assignment to it. Awk allows one in the midst of an expression, as in `a && b = 1`. */
  #changed(): Expression {
    const before = this.cursor.accept('++', '--');
    if (before) return { type: 'assign', operator: before.charAt(0), place: this.#place(), value: ONE };
    const place = this.#primary();
    if (!isPlace(place)) return place;
    const after = this.cursor.accept('++', '--');
    if (after) return { type: 'assign', operator: after.charAt(0), place, value: ONE, givesOld: true };
    const assignment = this.cursor.accept(...ASSIGNMENTS);
    if (!assignment) return place;
    this.cursor.skip('\n');
    return { type: 'assign', operator: assignment.slice(0, -1), place, value: this.expression() };
  }

  #place(): Place {
    const place = this.#primary();
    return isPlace(place) ? place : this.cursor.fail();
  }

  #optionalPlace(): Place | undefined {
    return this.cursor.peek()?.kind === 'name' || this.cursor.sees('$') ? this.#place() : undefined;
  }

  #primary(): Expression {
    const { cursor } = this;
    if (cursor.accept('(')) return { type: 'group', items: this.list(')') };
    if (cursor.accept('$'))
      return { type: 'field', index: cursor.sees('++', '--', '-') ? this.#unary() : this.#primary() };
    if (cursor.accept('getline')) {
      const place = this.#optionalPlace();
      return { type: 'getline', place, file: cursor.accept('<') ? this.#primary() : undefined };
    }
    const { kind, text } = cursor.peek() ?? cursor.fail();
    if (kind === 'symbol') cursor.fail();
    cursor.at++;
    if (kind === 'number') return { type: 'constant', value: Number(text) };
    if (kind === 'string') return { type: 'constant', value: text };
    if (kind === 'regex') return { type: 'regex', source: text };
    if ((kind === 'call' || this.isBuiltIn(text)) && cursor.accept('('))
      return { type: 'call', name: text, args: this.list(')') };
    if (text === 'length') return { type: 'call', name: text, args: [WHOLE_RECORD] };
    return cursor.accept('[')
      ? { type: 'element', name: text, keys: this.list(']') }
      : { type: 'variable', name: text };
  }
}

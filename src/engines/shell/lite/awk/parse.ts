import { CommandError } from '../options.ts';
import { BUILT_INS } from './built-ins.ts';
import { ExpressionParser } from './parse-expression.ts';
import { Cursor, type Token } from './tokens.ts';
import type { Expression, Script, Statement } from './tree.ts';

const ENDS = [';', '\n', '}'];
const REDIRECTIONS = ['>', '>>', '|'];

const isBuiltIn = (name: string): boolean => Object.hasOwn(BUILT_INS, name);

class Parser {
  readonly #expressions: ExpressionParser;

  constructor(private readonly cursor: Cursor) {
    this.#expressions = new ExpressionParser(cursor, isBuiltIn);
  }

  script(): Script {
    const { cursor } = this;
    const script: Script = { begin: [], rules: [], end: [], functions: new Map() };
    for (cursor.skip(';', '\n'); cursor.peek(); cursor.skip(';', '\n')) {
      if (cursor.accept('BEGIN')) script.begin.push(this.#block());
      else if (cursor.accept('END')) script.end.push(this.#block());
      else if (cursor.accept('function', 'func')) {
        const name = cursor.name();
        cursor.expect('(');
        const parameters = this.#expressions
          .list(')')
          .map((item) => (item.type === 'variable' ? item.name : cursor.fail()));
        script.functions.set(name, { parameters, body: this.#block() });
      } else {
        const pattern = this.#optional('{');
        const until = cursor.accept(',') ? this.#expressions.expression() : undefined;
        script.rules.push({
          pattern,
          until,
          action: cursor.sees('{') ? this.#block() : { type: 'print', args: [] },
        });
      }
    }
    return script;
  }

  /** An expression, unless one of these symbols comes first. */
  #optional(...ends: string[]): Expression | undefined {
    return this.cursor.sees(...ends) ? undefined : this.#expressions.expression();
  }

  #clause(end: string): Expression | undefined {
    this.cursor.skip('\n');
    const expression = this.#optional(end);
    this.cursor.expect(end);
    return expression;
  }

  #condition(): Expression {
    this.cursor.expect('(');
    return this.#clause(')') ?? this.cursor.fail();
  }

  #block(): Statement {
    const { cursor } = this;
    const body: Statement[] = [];
    cursor.skip('\n');
    cursor.expect('{');
    for (cursor.skip(';', '\n'); !cursor.accept('}'); cursor.skip(';', '\n')) body.push(this.#statement());
    return { type: 'block', body };
  }

  #statement(): Statement {
    const { cursor } = this;
    cursor.skip('\n');
    if (cursor.sees('{')) return this.#block();
    if (cursor.accept(';')) return { type: 'block', body: [] };
    if (cursor.accept('while')) return { type: 'loop', test: this.#condition(), body: this.#statement() };
    if (cursor.accept('for')) return this.#for();
    if (cursor.accept('if')) {
      const [test, yes] = [this.#condition(), this.#statement()];
      cursor.skip(';', '\n');
      return { type: 'if', test, yes, no: cursor.accept('else') ? this.#statement() : undefined };
    }
    if (cursor.accept('do')) {
      const body = this.#statement();
      cursor.skip(';', '\n');
      cursor.expect('while');
      return { type: 'loop', body, test: this.#condition(), testsLast: true };
    }
    const statement = this.#simple();
    return cursor.sees(...ENDS) ? statement : cursor.fail();
  }

  #for(): Statement {
    const { cursor } = this;
    cursor.expect('(');
    if (cursor.peek(1)?.text === 'in' && cursor.peek(3)?.text === ')') {
      const variable = cursor.name();
      cursor.expect('in');
      const name = cursor.name();
      cursor.expect(')');
      return { type: 'each', variable, name, body: this.#statement() };
    }
    const [start, test, step] = [this.#clause(';'), this.#clause(';'), this.#clause(')')];
    return { type: 'loop', start, test, step, body: this.#statement() };
  }

  #simple(): Statement {
    const { cursor } = this;
    for (const type of ['break', 'continue', 'next', 'nextfile', 'exit', 'return'] as const)
      if (cursor.accept(type)) return { type, value: this.#optional(...ENDS) };
    for (const type of ['print', 'printf'] as const) {
      if (!cursor.accept(type)) continue;
      const given = cursor.sees(...ENDS, ...REDIRECTIONS) ? [] : this.#expressions.list();
      const args = given.length === 1 && given[0]?.type === 'group' ? given[0].items : given;
      const redirection = cursor.accept(...REDIRECTIONS);
      return { type, args, redirection, target: redirection ? this.#expressions.concatenation() : undefined };
    }
    if (!cursor.accept('delete')) return { type: 'expression', expression: this.#expressions.expression() };
    return {
      type: 'delete',
      name: cursor.name(),
      keys: cursor.accept('[') ? this.#expressions.list(']') : undefined,
    };
  }
}

/** Throws if the program is not valid, or calls a function that does not exist. */
export function parse(tokens: Token[]): Script {
  const script = new Parser(new Cursor(tokens)).script();
  const unknown = tokens.find(
    ({ kind, text }) => kind === 'call' && !isBuiltIn(text) && !script.functions.has(text),
  );
  if (unknown) throw new CommandError(`line ${unknown.line}: function ${unknown.text} never defined`);
  return script;
}

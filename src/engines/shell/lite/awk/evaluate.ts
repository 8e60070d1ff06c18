import { Random } from '../../../../core/random.ts';
import { CommandError } from '../options.ts';
import { BUILT_INS } from './built-ins.ts';
import { Memory } from './memory.ts';
import type { Streams } from './streams.ts';
import { WHOLE_RECORD, type Expression, type Place } from './tree.ts';
import { compare, isTrue, toNumber, type Value } from './values.ts';

type Of<Type> = Extract<Expression, { type: Type }>;

const COMPARISONS: Record<string, number[]> = {
  '<': [-1],
  '<=': [-1, 0],
  '==': [0],
  '!=': [-1, 1],
  '>=': [0, 1],
  '>': [1],
};

function calculate(operator: string, a: number, b: number): number {
  if (b === 0 && '/%'.includes(operator)) throw new CommandError('division by zero');
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  return operator === '/' ? a / b : operator === '%' ? a % b : a ** b;
}

/** Works out the values of expressions. */
export abstract class Evaluator {
  readonly memory = new Memory();
  random = new Random(0);
  #seed = 0;

  constructor(readonly streams: Streams) {}

  /** Calls a function of the program's own, or gives `undefined` if it has none of that name. */
  protected abstract callOwn(name: string, args: Expression[]): Promise<Value> | undefined;
  /** The next record of the main input. */
  protected abstract nextRecord(): Promise<string | undefined>;

  /** Gives the seed from before. */
  reseed(seed: number): number {
    const before = this.#seed;
    this.random = new Random((this.#seed = seed));
    return before;
  }

  async values(expressions: Expression[]): Promise<Value[]> {
    const values: Value[] = [];
    for (const expression of expressions) values.push(await this.value(expression));
    return values;
  }

  async text(expression: Expression | undefined): Promise<string> {
    if (!expression) throw new CommandError('a function has too few arguments');
    return this.memory.text(await this.value(expression));
  }

  async regex(expression: Expression | undefined): Promise<RegExp> {
    return this.memory.regexOf(
      expression?.type === 'regex' ? expression.source : await this.text(expression),
    );
  }

  async holds(expression: Expression): Promise<boolean> {
    return isTrue(await this.value(expression));
  }

  async key(keys: Expression[]): Promise<string> {
    const { memory } = this;
    return (await this.values(keys)).map((value) => memory.text(value)).join(memory.setting('SUBSEP'));
  }

  async locate(place: Place): Promise<{ get(): Value; set(value: Value): unknown }> {
    const { memory } = this;
    if (place.type === 'variable')
      return { get: () => memory.get(place.name), set: (value) => memory.set(place.name, value) };
    if (place.type === 'field') {
      const index = Math.trunc(toNumber(await this.value(place.index)));
      return { get: () => memory.field(index), set: (value) => memory.setField(index, value) };
    }
    const [key, table] = [await this.key(place.keys), memory.table(place.name)];
    // To refer to an element creates it.
    if (!table.has(key)) table.set(key, undefined);
    return { get: () => table.get(key), set: (value) => table.set(key, value) };
  }

  async value(node: Expression): Promise<Value> {
    switch (node.type) {
      case 'constant':
        return node.value;
      case 'variable':
        return this.memory.get(node.name);
      case 'element':
      case 'field':
        return (await this.locate(node)).get();
      case 'regex':
        return this.#binary({ type: 'binary', operator: '~', left: WHOLE_RECORD, right: node });
      case 'group':
        return (await this.values(node.items)).at(-1);
      case 'unary': {
        const operand = await this.value(node.operand);
        return node.operator === '!'
          ? Number(!isTrue(operand))
          : calculate(node.operator, 0, toNumber(operand));
      }
      case 'binary':
        return this.#binary(node);
      case 'choice':
        return this.value((await this.holds(node.test)) ? node.yes : node.no);
      case 'in':
        return Number(this.memory.table(node.name).has(await this.key(node.keys)));
      case 'assign': {
        const given = await this.value(node.value);
        const slot = await this.locate(node.place);
        const old = node.operator ? toNumber(slot.get()) : 0;
        const value = node.operator ? calculate(node.operator, old, toNumber(given)) : given;
        slot.set(value);
        return node.givesOld ? old : value;
      }
      case 'call':
        return this.callOwn(node.name, node.args) ?? BUILT_INS[node.name]?.(node.args, this);
      case 'getline':
        return this.#getline(node);
    }
  }

  async #binary({ operator, left, right }: Of<'binary'>): Promise<Value> {
    if (operator === '&&') return Number((await this.holds(left)) && (await this.holds(right)));
    if (operator === '||') return Number((await this.holds(left)) || (await this.holds(right)));
    if (operator === '') return (await this.text(left)) + (await this.text(right));
    if (operator.endsWith('~'))
      return Number((await this.text(left)).search(await this.regex(right)) >= 0 === (operator === '~'));
    const [a, b] = [await this.value(left), await this.value(right)];
    const signs = COMPARISONS[operator];
    return signs ? Number(signs.includes(compare(a, b))) : calculate(operator, toNumber(a), toNumber(b));
  }

  async #getline({ place = WHOLE_RECORD, file, command }: Of<'getline'>): Promise<number> {
    const source = file ?? command;
    const reader = source && (await this.streams.reader(await this.text(source), !file));
    if (source && !reader) return -1;
    const text = reader ? reader.next(this.memory.recordSeparator()) : await this.nextRecord();
    if (text === undefined) return 0;
    (await this.locate(place)).set({ text });
    return 1;
  }
}

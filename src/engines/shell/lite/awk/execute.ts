import { fairNow } from '../../../../lib/fair-clock.ts';
import { CommandError } from '../options.ts';
import { decode, type Process } from '../process.ts';
import { Evaluator } from './evaluate.ts';
import type { Cell } from './memory.ts';
import { sortedEntries } from './sorting.ts';
import { Reader, Streams } from './streams.ts';
import { unescape } from './tokens.ts';
import { WHOLE_RECORD, type Expression, type Rule, type Script, type Statement } from './tree.ts';
import { sprintf, toNumber, toText, type Value } from './values.ts';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const MOST_DEPTH = 1000;

/** How a statement ended, if it did not run to its end. */
interface Jump {
  type: 'break' | 'continue' | 'next' | 'nextfile' | 'exit' | 'return';
  value?: Value;
}

/** Carries a `next` or an `exit` out of a function, through the expression that called it. */
class Escape extends Error {
  constructor(readonly jump: Jump) {
    super();
  }
}

/** One run of an awk program. */
export class Execution extends Evaluator {
  readonly #deadline: number;
  readonly #openRanges = new Set<Rule>();
  #input?: Reader;
  #nextArgument = 1;
  #hadFile = false;
  #depth = 0;

  constructor(
    private readonly script: Script,
    private readonly process: Process,
  ) {
    super(new Streams(process));
    this.#deadline = fairNow() + process.context.limits.maxExecutionTimeMs;
  }

  /** Carries out a word such as `n=1`, and tells whether it was one. */
  assign(word: string): boolean {
    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name) this.memory.set(name, { text: unescape(value) });
    return name !== undefined;
  }

  async run(): Promise<void> {
    const { begin, rules, end } = this.script;
    try {
      let jump = await this.#outermost(() => this.#all(begin));
      while (jump?.type !== 'exit' && rules.length + end.length > 0) {
        const record = await this.nextRecord();
        if (record === undefined) break;
        this.memory.setField(0, record);
        jump = await this.#outermost(() => this.#applyRules());
        if (jump?.type === 'nextfile') this.#input = undefined;
      }
      await this.#outermost(() => this.#all(end));
    } finally {
      await this.streams.closeAll();
    }
  }

  async #outermost(work: () => Promise<Jump | undefined>): Promise<Jump | undefined> {
    const jump = await work().catch((error) =>
      error instanceof Escape ? error.jump : Promise.reject(error),
    );
    if (jump?.type === 'exit' && jump.value !== undefined) this.process.exitCode = toNumber(jump.value) & 255;
    return jump;
  }

  async #applyRules(): Promise<Jump | undefined> {
    for (const rule of this.script.rules) {
      if (!this.#openRanges.delete(rule) && rule.pattern && !(await this.holds(rule.pattern))) continue;
      if (rule.until && !(await this.holds(rule.until))) this.#openRanges.add(rule);
      const jump = await this.#do(rule.action);
      if (jump) return jump;
    }
    return undefined;
  }

  protected async nextRecord(): Promise<string | undefined> {
    const { memory } = this;
    do {
      const record = this.#input?.next(memory.recordSeparator());
      if (record === undefined) continue;
      for (const counter of ['NR', 'FNR']) memory.set(counter, toNumber(memory.get(counter)) + 1);
      return record;
    } while (await this.#openNext());
    return undefined;
  }

  /** Goes on to the next file, past any assignments. With no file at all, it reads standard input. */
  async #openNext(): Promise<boolean> {
    const { memory } = this;
    let name = '';
    while (!name && this.#nextArgument < toNumber(memory.get('ARGC'))) {
      const word = toText(memory.table('ARGV').get(String(this.#nextArgument++)));
      if (!this.assign(word)) name = word;
    }
    if (!name && this.#hadFile) return false;
    this.#hadFile = true;
    name ||= '-';
    const info = name === '-' || (await this.process.peek(decode(name)));
    if (!info) throw new CommandError(`cannot open ${decode(name)} (No such file or directory)`);
    this.#input =
      name === '-'
        ? await this.streams.reader(name, false)
        : new Reader((await this.process.read(decode(name))) ?? '');
    memory.set('FILENAME', name);
    memory.set('FNR', 0);
    return true;
  }

  protected callOwn(name: string, args: Expression[]): Promise<Value> | undefined {
    const own = this.script.functions.get(name);
    return own && this.#call(own.parameters, own.body, args);
  }

  async #call(parameters: string[], body: Statement, args: Expression[]): Promise<Value> {
    const { memory } = this;
    const [outer, locals] = [memory.locals, new Map<string, Cell>()];
    for (const [index, name] of parameters.entries()) {
      const argument = args[index];
      const origin = argument?.type === 'variable' ? memory.cell(argument.name) : undefined;
      locals.set(name, { value: argument && (await this.value(argument)), table: origin?.table, origin });
    }
    if (++this.#depth > MOST_DEPTH) throw new CommandError('functions are nested too deeply');
    memory.locals = locals;
    try {
      // Waiting here starts the body on an empty stack, so deep recursion cannot overflow it.
      await Promise.resolve();
      const jump = await this.#do(body);
      if (jump && jump.type !== 'return') throw new Escape(jump);
      return jump?.value;
    } finally {
      memory.locals = outer;
      this.#depth--;
    }
  }

  async #all(statements: Statement[]): Promise<Jump | undefined> {
    for (const statement of statements) {
      const jump = await this.#do(statement);
      if (jump) return jump;
    }
    return undefined;
  }

  /** Runs a loop's body for as long as `advance` gives true. */
  async #repeat(
    body: Statement,
    advance: (round: number) => boolean | Promise<boolean>,
  ): Promise<Jump | undefined> {
    for (let round = 0; await advance(round); round++) {
      const jump = await this.#do(body);
      if (jump && jump.type !== 'continue') return jump.type === 'break' ? undefined : jump;
    }
    return undefined;
  }

  async #do(node: Statement): Promise<Jump | undefined> {
    const { memory } = this;
    if (fairNow() > this.#deadline) throw new CommandError('execution deadline exceeded');
    switch (node.type) {
      case 'block':
        return this.#all(node.body);
      case 'expression':
        await this.value(node.expression);
        return undefined;
      case 'print':
      case 'printf': {
        const values = await this.values(node.args.length > 0 ? node.args : [WHOLE_RECORD]);
        const text =
          node.type === 'printf'
            ? sprintf(toText(values[0]), values.slice(1))
            : values.map((value) => toText(value, memory.setting('OFMT'))).join(memory.setting('OFS')) +
              memory.setting('ORS');
        await this.streams.write(text, node.redirection, node.target && (await this.text(node.target)));
        return undefined;
      }
      case 'if': {
        const branch = (await this.holds(node.test)) ? node.yes : node.no;
        return branch && this.#do(branch);
      }
      case 'loop':
        return this.#repeat(node.body, async (round) => {
          const before = round === 0 ? node.start : node.step;
          if (before) await this.value(before);
          return !node.test || (round === 0 && node.testsLast) || this.holds(node.test);
        });
      case 'each': {
        const entries = sortedEntries(
          memory.table(node.name),
          toText(memory.table('PROCINFO').get('sorted_in')),
        );
        return this.#repeat(node.body, (round) => {
          const [key] = entries[round] ?? [];
          if (key !== undefined) memory.set(node.variable, key);
          return key !== undefined;
        });
      }
      case 'delete':
        if (node.keys) memory.table(node.name).delete(await this.key(node.keys));
        else memory.table(node.name).clear();
        return undefined;
      default:
        return { type: node.type, value: node.value && (await this.value(node.value)) };
    }
  }
}

import { CommandError } from '../options.ts';
import { regexCache, sourceOf, splitFields } from './splitting.ts';
import { toNumber, toText, type Table, type Value } from './values.ts';

/** A variable. If a parameter turns out to be an array, so does the `origin` that was passed for it. */
export interface Cell {
  value?: Value;
  table?: Table;
  origin?: Cell;
}

const DEFAULTS = { FS: ' ', OFS: ' ', RS: '\n', ORS: '\n', SUBSEP: '\x1c', OFMT: '%.6g', CONVFMT: '%.6g' };
const COUNTERS = { NR: 0, FNR: 0, RSTART: 0, RLENGTH: -1 };
const MOST_FIELDS = 1_000_000;

const tableOf = (cell: Cell): Table => (cell.table ??= cell.origin ? tableOf(cell.origin) : new Map());

/** A program's variables, and the current record with its fields. */
export class Memory {
  readonly regexOf = regexCache();
  /** The parameters of the function that is running. */
  locals = new Map<string, Cell>();
  readonly #globals = new Map<string, Cell>(
    Object.entries({ ...DEFAULTS, ...COUNTERS }).map(([name, value]) => [name, { value }]),
  );
  #record: Value = '';
  #fields: Value[] = [];

  cell(name: string): Cell {
    const cell = this.locals.get(name) ?? this.#globals.get(name);
    if (cell) return cell;
    this.#globals.set(name, {});
    return this.cell(name);
  }

  table(name: string): Table {
    return tableOf(this.cell(name));
  }

  get(name: string): Value {
    return name === 'NF' ? this.#fields.length : this.cell(name).value;
  }

  set(name: string, value: Value): void {
    if (name === 'NF') this.#resize(toNumber(value));
    else this.cell(name).value = value;
  }

  /** A value as a string, by the program's own `CONVFMT`. */
  text(value: Value): string {
    return typeof value === 'number' ? toText(value, toText(this.get('CONVFMT'))) : toText(value);
  }

  setting(name: keyof typeof DEFAULTS): string {
    return toText(this.get(name));
  }

  recordSeparator(): RegExp | undefined {
    const separator = this.setting('RS');
    return separator ? this.regexOf(sourceOf(separator)) : undefined;
  }

  field(index: number): Value {
    if (index < 0) throw new CommandError(`negative field index $${index}`);
    return index === 0 ? this.#record : index <= this.#fields.length ? this.#fields[index - 1] : { text: '' };
  }

  setField(index: number, value: Value): void {
    if (index > 0) {
      this.#resize(Math.max(index, this.#fields.length));
      this.#fields[index - 1] = value;
      return this.#resize(this.#fields.length);
    }
    const [text, separator] = [this.text(value), this.setting('FS')];
    const lines = this.setting('RS') ? [text] : text.split('\n');
    this.#record = { text };
    this.#fields = lines
      .flatMap((line) => splitFields(line, separator, this.regexOf))
      .map((piece) => ({ text: piece }));
  }

  #resize(length: number): void {
    if (!(length >= 0 && length <= MOST_FIELDS))
      throw new CommandError(`a record cannot have ${length} fields`);
    this.#fields = Array.from({ length }, (_, index) => this.#fields[index] ?? { text: '' });
    this.#record = { text: this.#fields.map((field) => this.text(field)).join(this.setting('OFS')) };
  }
}

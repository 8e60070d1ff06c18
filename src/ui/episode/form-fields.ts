import { InputError } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import type { JsonSchema } from '../../core/model.ts';
import type { Tool } from '../../core/tool.ts';
import { inWords } from './readable.ts';

interface PropertySchema {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: PropertySchema;
  properties?: Record<string, PropertySchema>;
}

/** One argument of a tool, as a person fills it in. */
export interface Field {
  name: string;
  hint: string;
  required: boolean;
  /** The only values allowed, if there are few. */
  choices?: string[];
  /** Values that may be picked in place of typing them, each with its description. */
  suggestions?: Map<string, string>;
  /** Whether it takes one value on each line. */
  isList?: boolean;
  /** Whether Enter sends the form, and starts no new line. */
  isOneLine?: boolean;
  numeric: boolean;
  /** Converts the typed text to the argument's value. */
  read(text: string): unknown;
}

/** The names of a record's parts, if each is a text or a number. Such a record is typed as a row, with commas. */
function columnsOf({ properties = {} }: PropertySchema): string[] | undefined {
  const isFlat = Object.values(properties).every(({ type = '' }) => /^(?:string|number|integer)$/.test(type));
  const names = Object.keys(properties);
  return isFlat && names.length > 1 ? names : undefined;
}

const headOf = (columns: string[]): string => columns.map((name) => inWords(name).toLowerCase()).join(', ');

function readRow({ properties = {} }: PropertySchema, columns: string[], line: string): unknown {
  const cells = line.split(',').map((cell) => cell.trim());
  if (cells.length !== columns.length || cells.includes(''))
    throw new InputError(`Nothing was sent. Write “${line}” as: ${headOf(columns)}.`);
  return Object.fromEntries(
    columns.map((name, index) => [name, readValue(properties[name] ?? {}, cells[index] ?? '')]),
  );
}

function readValue(schema: PropertySchema, text: string): unknown {
  if (schema.type === 'string') return text;
  const columns = !text.trimStart().startsWith('{') && columnsOf(schema);
  if (columns) return readRow(schema, columns, text);
  if (schema.type !== 'array') return text === 'null' ? null : (parseJson(text) ?? text);
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).map((line) => readValue(schema.items ?? {}, line));
}

const isJson = (sample: unknown): boolean => typeof sample === 'object' && sample !== null;

function exampleOf(schema: PropertySchema, sample: unknown): string | false {
  if (!isJson(sample)) return false;
  const columns = columnsOf(schema);
  if (!columns) return `as JSON, such as ${JSON.stringify(sample)}`;
  const cells = columns.map((name) => (sample as Record<string, unknown>)[name]);
  return `as “${headOf(columns)}”, such as “${cells.join(', ')}”`;
}

function hintAtForm(schema: PropertySchema, sample: unknown): string | false {
  const isList = schema.type === 'array';
  const [item] = Array.isArray(sample) ? (sample as unknown[]) : [];
  const example = isList ? exampleOf(schema.items ?? {}, item) : exampleOf(schema, sample);
  if (isList) return `One on each line${example ? `, ${example}` : ''}.`;
  return example && `Write it ${example}.`;
}

/** `results` are the texts that the world has shown so far. */
export function fieldsOf(
  parameters: JsonSchema,
  { sample = {}, choices, suggest, oneLine }: Partial<Tool> = {},
  results: string[] = [],
): Field[] {
  const required = (parameters.required ?? []) as string[];
  return Object.entries((parameters.properties ?? {}) as Record<string, PropertySchema>).map(
    ([name, schema]) => ({
      name,
      hint: [schema.description, hintAtForm(schema, sample[name]), !required.includes(name) && 'Optional.']
        .filter(Boolean)
        .join(' '),
      required: required.includes(name),
      choices: (schema.type === 'boolean' ? [true, false] : (schema.enum ?? choices?.[name]))?.map(String),
      suggestions: suggest?.(name, results),
      isList: schema.type === 'array',
      isOneLine: oneLine && schema.type === 'string',
      numeric: schema.type === 'number' || schema.type === 'integer',
      read: (text) => readValue(schema, text),
    }),
  );
}

/** The one field of a reply that is sent as it is typed. */
export function rawField(hint: string): Field {
  return { name: 'reply', hint, required: true, numeric: false, read: String };
}

/** Throws if a required field is blank. An empty move costs a step, and can end the task. */
export function refuseBlanks(
  fields: Field[],
  typed: (name: string) => string | undefined,
  mayBeBlank: string[] = [],
): void {
  const blank = fields.find(
    ({ name, required, choices }) =>
      required && !choices && !mayBeBlank.includes(name) && !typed(name)?.trim(),
  );
  if (blank) throw new InputError(`Nothing was sent. Fill in “${inWords(blank.name)}” first.`);
}

/** Converts a filled-in form to the tool's arguments. */
export function readFields(
  fields: Field[],
  typed: (name: string) => string | undefined,
): Record<string, unknown> {
  const filled = fields.filter(({ name, required }) => required || typed(name));
  return Object.fromEntries(
    filled.map(({ name, read, choices }) => [name, read(typed(name) || (choices?.[0] ?? ''))]),
  );
}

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

function readValue(schema: PropertySchema, text: string): unknown {
  if (schema.type === 'string') return text;
  if (schema.type !== 'array') return text === 'null' ? null : (parseJson(text) ?? text);
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).map((line) => readValue(schema.items ?? {}, line));
}

const isJson = (sample: unknown): boolean => typeof sample === 'object' && sample !== null;

function hintAtForm({ type }: PropertySchema, sample: unknown): string | false {
  if (type !== 'array') return isJson(sample) && `As JSON, such as ${JSON.stringify(sample)}.`;
  const [item] = Array.isArray(sample) ? (sample as unknown[]) : [];
  return `One on each line${isJson(item) ? `, such as ${JSON.stringify(item)}` : ''}.`;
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

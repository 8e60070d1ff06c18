import { declareFunction } from '../../core/declare-function.ts';
import { parseJson } from '../../core/json.ts';
import type { Tool } from '../../core/tool.ts';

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
  numeric: boolean;
  /** The argument that the typed text stands for. */
  read(text: string): unknown;
}

function readValue(schema: PropertySchema, text: string): unknown {
  if (schema.type === 'string') return text;
  if (schema.type !== 'array') return parseJson(text) ?? text;
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).map((line) => readValue(schema.items ?? {}, line));
}

export function fieldsOf(tool: Tool): Field[] {
  const { parameters } = declareFunction(tool);
  const required = (parameters.required ?? []) as string[];
  return Object.entries((parameters.properties ?? {}) as Record<string, PropertySchema>).map(
    ([name, schema]) => ({
      name,
      hint: [schema.description, schema.type === 'array' && 'One on each line.'].filter(Boolean).join(' '),
      required: required.includes(name),
      choices: (schema.type === 'boolean' ? [true, false] : schema.enum)?.map(String),
      numeric: schema.type === 'number' || schema.type === 'integer',
      read: (text) => readValue(schema, text),
    }),
  );
}

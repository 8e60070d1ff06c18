// eslint-disable-next-line no-restricted-imports -- only the full build reads JSON schemas, and this file loads on first use
import { fromJSONSchema } from 'zod';
import { InputError, messageOf } from '../../core/errors.ts';
import { isRecord } from '../../core/json.ts';
import type { JsonSchema } from '../../core/model.ts';
import type { Tool } from '../../core/tool.ts';
import { FINISH, type Declaration, type HomemadeTask } from './task.ts';

const FINISHING: Declaration = {
  description: 'End the task. If it asks a question, give the answer.',
  parameters: { type: 'object', properties: { answer: { type: 'string' } }, additionalProperties: false },
};
const MAX_SAMPLE_DEPTH = 6;

/** The keywords whose meaning a sample and a sentence can carry. */
const PLAIN = ['type', 'title', 'description', 'enum', 'examples'];

/** A value that shows the form of a part of the schema `root`. It may miss a pattern or a bound. */
function sampleOf(schema: unknown, name: string, root: JsonSchema, depth = 0): unknown {
  if (!isRecord(schema) || depth > MAX_SAMPLE_DEPTH) return null;
  const first = (list: unknown): unknown => (Array.isArray(list) ? list[0] : list);
  const inner = (part: unknown, key = name): unknown => sampleOf(part, key, root, depth + 1);
  const given = first(schema.examples) ?? schema.const ?? first(schema.enum) ?? schema.default;
  if (given !== undefined) return given;
  if (typeof schema.$ref === 'string') {
    const path = schema.$ref.split('/').slice(1);
    return inner(path.reduce<unknown>((part, key) => (isRecord(part) ? part[key] : undefined), root));
  }
  switch (first(schema.type)) {
    case 'object':
      return Object.fromEntries(propertiesOf(schema).map(([key, part]) => [key, inner(part, key)]));
    case 'array':
      return [inner(schema.items ?? {})];
    case 'boolean':
      return true;
    case 'number':
    case 'integer':
      return schema.minimum ?? schema.maximum ?? Number(schema.exclusiveMinimum ?? 0) + 1;
    default: {
      const variant = first(schema.anyOf ?? schema.oneOf ?? schema.allOf);
      return variant ? inner(variant) : `<${name}>`;
    }
  }
}

function propertiesOf({ properties }: JsonSchema): [string, JsonSchema][] {
  return Object.entries(isRecord(properties) ? properties : {}).map(([name, part]) => [
    name,
    isRecord(part) ? part : {},
  ]);
}

/** What a sample cannot show of the arguments. Where words would lose some of it, that is the whole schema. */
function describeArguments(parameters: JsonSchema): string {
  const { required } = parameters;
  const properties = propertiesOf(parameters);
  if (properties.some(([, schema]) => Object.keys(schema).some((keyword) => !PLAIN.includes(keyword))))
    return `Its arguments have this JSON schema: ${JSON.stringify(parameters)}`;
  return properties
    .flatMap(([name, { description, enum: choices }]) => {
      const facts = [
        description,
        Array.isArray(choices) && `One of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}.`,
        !(Array.isArray(required) && required.includes(name)) && 'Optional.',
      ].filter(Boolean);
      return facts.length > 0 ? `${name}: ${facts.join(' ')}` : [];
    })
    .join('\n');
}

export function toolOf(name: string, { description, parameters, readOnly }: Declaration): Tool {
  let parsed;
  try {
    parsed = fromJSONSchema(parameters);
  } catch (error) {
    throw new InputError(`the parameters of ${name} cannot be used: ${messageOf(error)}`);
  }
  if (!('shape' in parsed))
    throw new InputError(`the parameters of ${name} should be one object with "properties".`);
  const label = name.replace(/[_-]+/g, ' ');
  return {
    name,
    label: label.charAt(0).toUpperCase() + label.slice(1),
    description,
    details: describeArguments(parameters),
    parameters: parsed as unknown as Tool['parameters'],
    schema: parameters,
    sample: sampleOf(parameters, name, parameters) as Tool['sample'],
    speaks: name === FINISH,
    onlyLooks: () => readOnly ?? false,
    write: (args) => `Action: ${name} ${JSON.stringify(args)}`,
  };
}

const known = new WeakMap<HomemadeTask['module'], Tool[]>();

/** The module's tools, and the one that ends a task. */
export function toolsOf({ module }: HomemadeTask): Tool[] {
  const tools =
    known.get(module) ??
    Object.entries({ ...module.tools, [FINISH]: FINISHING }).map(([name, tool]) => toolOf(name, tool));
  known.set(module, tools);
  return tools;
}

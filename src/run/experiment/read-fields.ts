import * as z from 'zod/mini';
import { check } from '../../core/check.ts';
import { InputError } from '../../core/errors.ts';
import { isRecord } from '../../core/json.ts';
import { modelChoiceSchema } from '../../models/backend.ts';
import { configSchema } from '../../store/run.ts';
import { OPTIONS, type RunFlags } from '../flags.ts';
import type { Fields } from './file.ts';

/** Turns the fields of an experiment's file into the flags of `benchtop run` that they stand for. */

export const fieldOf = (flag: string): string =>
  flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

const FLAGS = new Map<string, string>([
  ...Object.keys(OPTIONS).map((flag) => [fieldOf(flag), flag] as const),
  ['packs', 'pack'],
  ['spec', 'model'],
]);

const OF_TASKS = ['packs', 'task', 'level', 'limit', 'seed', 'shard', 'image'];
const OF_COMMAND = ['pack', 'model', 'out', 'data', 'offline', 'mirror', 'resume'];
const OF_MODEL = ['spec', 'baseUrl', 'price'];
const OF_AGENT = [...FLAGS.keys()].filter(
  (field) => ![OF_TASKS, OF_COMMAND, OF_MODEL].flat().includes(field),
);

/** The fields that may stand at each level of the file. */
const LEVELS = {
  experiment: [...OF_TASKS, ...OF_AGENT],
  model: ['name', ...OF_MODEL, 'context', 'threads', 'device', 'concurrency', 'tokenCap'],
  agent: OF_AGENT,
};
export type Level = keyof typeof LEVELS;

const SECRET = /key|secret|password|authorization|token$/i;
const moduleSchema = z.strictObject({ name: z.string(), code: z.string() });
const inlineSchema = z.strictObject({ text: z.string() });

function refusal(field: string, level: Level): string {
  if (SECRET.test(field))
    return `"${field}" is not read, because a key never goes in this file. Use the provider's environment variable, or type it in the page.`;
  if (OF_TASKS.includes(field))
    return `"${field}" belongs at the top of the file, because all play the same tasks.`;
  if (OF_MODEL.includes(field)) return `"${field}" belongs to an entry of "models".`;
  return `there is no field "${field}". The ${level} takes: ${LEVELS[level].join(', ')}.`;
}

function textOf(value: unknown, field: string): string {
  if (['string', 'number', 'boolean'].includes(typeof value)) return String(value);
  throw new InputError(`"${field}" should be a text or a number.`);
}

/** A flag of the form NAME=VALUE may be written as an object. */
function entriesOf(field: string, value: Fields): RunFlags['instructions'] {
  return Object.entries(value).map(([name, inner]) => {
    if (field === 'set') return `${name}=${JSON.stringify(inner)}`;
    if (field === 'instructions' && isRecord(inner)) return { name, ...check(inlineSchema, inner, name) };
    return `${name}=${textOf(inner, `${field}.${name}`)}`;
  });
}

function readField(field: string, value: unknown): RunFlags {
  if (field === 'price') return { price: check(configSchema.shape.price, value, field) };
  if (field === 'example' && typeof value === 'boolean') return { example: value ? 'on' : 'off' };
  if (field === 'agent' && isRecord(value)) return { agent: check(moduleSchema, value, field) };
  if (field === 'helperModel' && isRecord(value)) {
    const { spec, baseUrl, ...helperSizes } = check(z.strictObject(modelChoiceSchema.shape), value, field);
    return { 'helper-model': spec, 'helper-base-url': baseUrl, helperSizes };
  }
  const flag = FLAGS.get(field) as keyof typeof OPTIONS;
  if (['set', 'option', 'instructions'].includes(field) && isRecord(value))
    return { [flag]: entriesOf(field, value) };
  const isList = 'multiple' in OPTIONS[flag];
  return { [flag]: isList ? [value].flat().map((each) => textOf(each, field)) : textOf(value, field) };
}

export function flagsOf(fields: Fields, level: Level): RunFlags {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const [unknown] = given.find(([field]) => !LEVELS[level].includes(field)) ?? [];
  if (unknown !== undefined) throw new InputError(refusal(unknown, level));
  return Object.assign({}, ...given.map(([field, value]) => readField(field, value)));
}

/** `own` over `inherited`. Flags of the form NAME=VALUE are joined name by name. */
export function joinFlags(inherited: RunFlags, own: RunFlags): RunFlags {
  const nameOf = (entry: string): string | undefined => entry.split('=')[0]?.trim();
  const { set = [], option = [], instructions = [] } = own;
  return {
    ...inherited,
    ...own,
    set: [...(inherited.set ?? []).filter((entry) => !set.map(nameOf).includes(nameOf(entry))), ...set],
    option: [...(inherited.option ?? []), ...option],
    instructions: [...(inherited.instructions ?? []), ...instructions],
  };
}

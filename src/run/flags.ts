import type { DesignChoice } from '../agents/choice.ts';
import { InputError } from '../core/errors.ts';
import { HISTORY_POLICIES } from '../core/history.ts';
import type { TextFile } from '../core/pack.ts';
import { instructionsKey, PROTOCOL_NAMES, type Settings } from '../core/settings.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { DEVICES, type ModelChoice } from '../models/backend.ts';
import { readParameters } from '../models/user-parameters.ts';
import { EVERY_NOISE, NOISE_KINDS } from '../noise/kinds.ts';
import { MAX_TRIALS, type RunConfig } from '../store/run.ts';
import { choiceFlag, integerFlag, numberFlag } from './flag-values.ts';

/** The flags of `benchtop run`, and what they mean. An experiment's file has them too, so the page reads them as well. */

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;

const MAX_NAME_LENGTH = 200;

/** The flags that choose the tasks and how they are played, whoever plays them. */
const TASK_OPTIONS = {
  pack: texts,
  task: texts,
  level: texts,
  name: text,
  offline: { type: 'boolean' },
  mirror: text,
  out: text,
  data: texts,
  'helper-model': text,
  'helper-base-url': text,
  device: text,
  option: texts,
  sparql: text,
  protocol: text,
  noise: texts,
  engine: text,
  image: text,
  limit: text,
  trials: text,
  seed: text,
  shard: text,
  resume: { type: 'boolean' },
  instructions: texts,
  'max-steps': text,
} as const;

/** The flags that mean something only if Benchtop itself asks the model. */
export const MODEL_OPTIONS = {
  model: text,
  agent: text,
  'base-url': text,
  concurrency: text,
  prompt: text,
  example: text,
  temperature: text,
  'max-tokens': text,
  history: text,
  thinking: text,
  set: texts,
  context: text,
  threads: text,
  'token-cap': text,
} as const;

export const OPTIONS = { ...TASK_OPTIONS, ...MODEL_OPTIONS };

type ValueOf<Option> = Option extends typeof texts ? string[] : Option extends typeof text ? string : boolean;
type TypedFlags = { [Name in keyof typeof OPTIONS]?: ValueOf<(typeof OPTIONS)[Name]> };

/** An experiment's file may also hold texts in place of files' names, and two things that have no flag. */
export interface RunFlags extends Omit<TypedFlags, 'agent' | 'instructions'> {
  agent?: string | DesignChoice;
  instructions?: (string | { name: string; text: string })[];
  helperSizes?: Omit<ModelChoice, 'spec' | 'baseUrl'>;
  price?: RunConfig['price'];
}

export type ReadText = (name: string) => Promise<TextFile>;

function readShard(text: string | undefined): RunConfig['shard'] {
  if (text === undefined) return undefined;
  const [index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new InputError(`--shard takes I/N with I from 1 to N, such as 2/4, not "${text}".`);
}

/** Sorted and without repeats, so that `--resume` does not depend on the order in which they were typed. */
function asSet<T>(values: T[] | undefined): T[] | undefined {
  return values && [...new Set(values)].sort();
}

export function readName(given: string | undefined): string | undefined {
  const name = given?.trim().replace(/\s+/g, ' ');
  if (name === '' || (name && name.length > MAX_NAME_LENGTH))
    throw new InputError(`--name takes a text of 1 to ${MAX_NAME_LENGTH} characters.`);
  return name;
}

function readNoise(lists: string[] = []): RunConfig['noise'] {
  const names = lists
    .flatMap((list) => list.split(','))
    .map((name) => choiceFlag('noise', name.trim(), [...EVERY_NOISE, 'all']))
    .flatMap((name) => (name === 'all' ? NOISE_KINDS : name));
  return names.length > 0 ? EVERY_NOISE.filter((kind) => names.includes(kind)) : undefined;
}

async function readInstructions(
  entry: string | { name: string; text: string },
  readText: ReadText,
): Promise<[string, string]> {
  const written = typeof entry === 'string' ? entry : `${entry.name}=text`;
  const [, env, conversation = 'main', file] = /^([^\s/=]+)(?:\/([\w-]+))?=(.+)$/.exec(written) ?? [];
  if (!env || !file)
    throw new InputError(`--instructions takes ENV=FILE, such as db=prompt.txt, not "${written}".`);
  const { text } = typeof entry === 'string' ? await readText(file) : entry;
  return [instructionsKey(env, conversation), text.replaceAll('\r\n', '\n').trim()];
}

function readOption(entry: string): [string, string] {
  const [, name = '', value = ''] = /^(\w+)=(.+)$/.exec(entry) ?? [];
  const known = MANIFESTS.flatMap(({ options = [] }) => options);
  const option = known.find((candidate) => candidate.name === name);
  if (!option)
    throw new InputError(
      `--option takes NAME=VALUE, where NAME is one of: ${known.map(({ name }) => name).join(', ')}.`,
    );
  if (option.choices)
    choiceFlag(
      `option ${name}`,
      value,
      option.choices.map(({ value }) => value),
    );
  return [name, value];
}

async function readSettings(flags: RunFlags, readText: ReadText): Promise<Settings> {
  const example = choiceFlag('example', flags.example, ['on', 'off']);
  const edits = await Promise.all(
    flags.instructions?.map((entry) => readInstructions(entry, readText)) ?? [],
  );
  return {
    prompt: flags.prompt?.trim() || undefined,
    instructions: edits.length > 0 ? Object.fromEntries(edits) : undefined,
    example: example && example === 'on',
    temperature: numberFlag('temperature', flags.temperature, 0, 2),
    maxTokens: integerFlag('max-tokens', flags['max-tokens']),
    maxSteps: integerFlag('max-steps', flags['max-steps']),
    history: choiceFlag('history', flags.history, HISTORY_POLICIES),
    thinkingBudget: integerFlag('thinking', flags.thinking),
    parameters: readParameters(flags.set ?? []),
  };
}

export const hasDevice = (spec: string): boolean => /^\s*(?:gguf|webllm):/.test(spec);

/** The model and the helper as they are named. The default device is not recorded, so that `--resume` needs no flag for it. */
export function readModels(flags: RunFlags, spec: string): Pick<RunConfig, 'model' | 'helper'> {
  const device = choiceFlag('device', flags.device, DEVICES);
  const deviceOf = (spec: string): ModelChoice['device'] =>
    device !== 'auto' && hasDevice(spec) ? device : undefined;
  const helper = flags['helper-model'];
  return {
    model: {
      spec,
      baseUrl: flags['base-url'],
      context: integerFlag('context', flags.context, 256),
      threads: integerFlag('threads', flags.threads),
      device: deviceOf(spec),
    },
    helper: helper
      ? { spec: helper, baseUrl: flags['helper-base-url'], device: deviceOf(helper), ...flags.helperSizes }
      : undefined,
  };
}

/** All of a run's configuration but its models, its design and its packs, which may be files on the user's disk. */
export async function readPlayFlags(flags: RunFlags, readText: ReadText): Promise<Partial<RunConfig>> {
  const options = [...(flags.option ?? []), ...(flags.sparql ? [`sparql=${flags.sparql}`] : [])];
  return {
    name: readName(flags.name),
    protocol: choiceFlag('protocol', flags.protocol, PROTOCOL_NAMES),
    settings: await readSettings(flags, readText),
    noise: readNoise(flags.noise),
    options: Object.fromEntries(options.map(readOption)),
    only: asSet(flags.task),
    levels: asSet(flags.level?.map((level) => integerFlag('level', level, 0) ?? 0)),
    limit: integerFlag('limit', flags.limit),
    trials: integerFlag('trials', flags.trials, 1, MAX_TRIALS) ?? 1,
    seed: integerFlag('seed', flags.seed, 0) ?? 0,
    shard: readShard(flags.shard),
    concurrency: integerFlag('concurrency', flags.concurrency, 1, 64) ?? 1,
    tokenCap: integerFlag('token-cap', flags['token-cap']),
    price: flags.price,
  };
}

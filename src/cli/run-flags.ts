import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import { HISTORY_POLICIES } from '../core/history.ts';
import { instructionsKey, PROTOCOL_NAMES, type Settings } from '../core/settings.ts';
import { findManifest, MANIFESTS } from '../envs/registry.ts';
import { providersOf } from '../envs/toolbox/live/providers.ts';
import { NOISE_KINDS } from '../noise/kinds.ts';
import { findPack, lookUpPack } from '../packs/catalogue.ts';
import type { LaunchOrder } from '../run/launch-order.ts';
import type { RunConfig } from '../store/run.ts';
import { listFiles, readTextFile } from './disk.ts';
import { choiceFlag, integerFlag, numberFlag, parseFlags } from './flags.ts';
import { LocalFiles } from './local-files.ts';
import { readModel } from './model-flags.ts';
import { readShellFlags } from './shell-flags.ts';

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;

const OPTIONS = {
  pack: texts,
  model: text,
  out: text,
  data: texts,
  'base-url': text,
  'helper-model': text,
  'helper-base-url': text,
  option: texts,
  sparql: text,
  protocol: text,
  noise: texts,
  engine: text,
  image: text,
  limit: text,
  trials: text,
  seed: text,
  concurrency: text,
  shard: text,
  resume: { type: 'boolean' },
  instructions: texts,
  example: text,
  temperature: text,
  'max-tokens': text,
  'max-steps': text,
  history: text,
  thinking: text,
  context: text,
  threads: text,
  'token-cap': text,
} as const;

function parse(args: string[]): ReturnType<typeof parseFlags<{ options: typeof OPTIONS }>>['values'] {
  // `--pack a b` means `--pack a --pack b`, as a shell's wildcard would write it.
  let list: string | undefined;
  const spelledOut = args.flatMap((arg, index) => {
    if (arg.startsWith('-')) list = ['--pack', '--data'].find((flag) => arg.split('=')[0] === flag);
    else if (list && args[index - 1] !== list) return [list, arg];
    return [arg];
  });
  return parseFlags({ args: spelledOut, options: OPTIONS }).values;
}

type Flags = ReturnType<typeof parse>;

function readShard(text: string | undefined): RunConfig['shard'] {
  if (text === undefined) return undefined;
  const [index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new InputError(`--shard takes I/N with I from 1 to N, such as 2/4, not "${text}".`);
}

function readNoise(lists: string[] = []): RunConfig['noise'] {
  const names = lists
    .flatMap((list) => list.split(','))
    .map((name) => choiceFlag('noise', name.trim(), [...NOISE_KINDS, 'all']));
  return names.length > 0
    ? NOISE_KINDS.filter((kind) => names.includes(kind) || names.includes('all'))
    : undefined;
}

async function readInstructions(entry: string): Promise<[string, string]> {
  const [, env, conversation = 'main', file] = /^([\w-]+)(?:\/([\w-]+))?=(.+)$/.exec(entry) ?? [];
  if (!env || !file)
    throw new InputError(`--instructions takes ENV=FILE, such as db=prompt.txt, not "${entry}".`);
  const { id } = findManifest(env);
  return [instructionsKey(id, conversation), (await readTextFile(file)).text.replaceAll('\r\n', '\n').trim()];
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

function readServiceKeys(options: RunConfig['options']): Record<string, string> {
  const keys = Object.values(providersOf(options)).map(({ address, variable = '' }) => [
    address,
    process.env[variable],
  ]);
  return Object.fromEntries(keys.filter(([, key]) => key)) as Record<string, string>;
}

async function readSettings(flags: Flags): Promise<Settings> {
  const example = choiceFlag('example', flags.example, ['on', 'off']);
  return {
    instructions:
      flags.instructions && Object.fromEntries(await Promise.all(flags.instructions.map(readInstructions))),
    example: example && example === 'on',
    temperature: numberFlag('temperature', flags.temperature, 0, 2),
    maxTokens: integerFlag('max-tokens', flags['max-tokens']),
    maxSteps: integerFlag('max-steps', flags['max-steps']),
    history: choiceFlag('history', flags.history, HISTORY_POLICIES),
    thinkingBudget: integerFlag('thinking', flags.thinking),
  };
}

async function readPack(name: string, local: LocalFiles): Promise<LaunchOrder['packs'][number]> {
  if (lookUpPack(name) || !existsSync(name)) return findPack(name).id;
  if (statSync(name).isFile()) return [local.offer(name)];
  const files = await listFiles(name);
  if (files.length === 0) throw new InputError(`The folder ${name} is empty.`);
  return files.map((file) => local.offer(file, path.relative(name, file)));
}

/** Turns the flags of `benchtop run` into an order for the page, refusing all that can be refused without it. */
export async function readRunFlags(
  args: string[],
): Promise<{ order: LaunchOrder; out: string; local: LocalFiles; imageFolder?: string }> {
  const flags = parse(args);
  const { pack, model: spec, out } = flags;
  if (!pack || !spec || !out)
    throw new InputError('benchtop run needs --pack, --model and --out. See benchtop --help.');

  const local = new LocalFiles(flags.data ?? []);
  const sizes = {
    context: integerFlag('context', flags.context, 256),
    threads: integerFlag('threads', flags.threads),
  };
  const player = await readModel({ spec, baseUrl: flags['base-url'], ...sizes }, local);
  const helperSpec = flags['helper-model'];
  const helper = helperSpec
    ? await readModel({ spec: helperSpec, baseUrl: flags['helper-base-url'] }, local)
    : undefined;
  const { options, imageFolder } = readShellFlags(flags);
  const order: LaunchOrder = {
    config: {
      model: player.choice,
      script: player.script,
      helper: helper?.choice,
      protocol: choiceFlag('protocol', flags.protocol, PROTOCOL_NAMES),
      settings: await readSettings(flags),
      noise: readNoise(flags.noise),
      options: {
        ...Object.fromEntries(
          [...(flags.option ?? []), ...(flags.sparql ? [`sparql=${flags.sparql}`] : [])].map(readOption),
        ),
        ...options,
      },
      limit: integerFlag('limit', flags.limit),
      trials: integerFlag('trials', flags.trials, 1, 1000) ?? 1,
      seed: integerFlag('seed', flags.seed, 0) ?? 0,
      shard: readShard(flags.shard),
      concurrency: integerFlag('concurrency', flags.concurrency, 1, 64) ?? 1,
      tokenCap: integerFlag('token-cap', flags['token-cap']),
    },
    packs: await Promise.all(pack.map((name) => readPack(name, local))),
    data: await local.offerData(),
    player: player.secrets,
    helper: helper?.secrets ?? {},
    resume: flags.resume && existsSync(out) && statSync(out).size > 0 ? local.offer(out) : undefined,
  };
  order.serviceKeys = readServiceKeys(order.config.options as RunConfig['options']);
  return { order, out, local, imageFolder };
}

import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ParseArgsConfig } from 'node:util';
import { InputError } from '../core/errors.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { findPack, lookUpPack } from '../packs/catalogue.ts';
import { readMirror } from '../packs/download-rules.ts';
import { OPTIONS, readModels, readPlayFlags, type RunFlags } from '../run/flags.ts';
import type { LaunchOrder } from '../run/launch-order.ts';
import type { RunConfig } from '../store/run.ts';
import { listFiles, readTextFile } from './disk.ts';
import { parseFlags } from './flags.ts';
import type { PageNeeds } from './headless.ts';
import { LocalFiles } from './local-files.ts';
import { readDesign, readModel, wantsGpu } from './model-flags.ts';
import { givenAddresses } from './offline.ts';
import { readShellFlags } from './shell-flags.ts';
import { tell } from './terminal.ts';

type Values<Options extends ParseArgsConfig['options']> = ReturnType<
  typeof parseFlags<{ options: Options }>
>['values'];

/** `--pack a b` means `--pack a --pack b`, so that a shell wildcard can follow the flag. */
export function spellOut(args: string[]): string[] {
  let list: string | undefined;
  return args.flatMap((arg, index) => {
    if (arg.startsWith('-'))
      list = ['--pack', '--data', '--task', '--level', '--set'].find((flag) => arg.split('=')[0] === flag);
    else if (list && args[index - 1] !== list) return [list, arg];
    return [arg];
  });
}

/** Parses the flags of `benchtop run`, and some `more`. */
export function parseRunFlags<More extends ParseArgsConfig['options']>(
  args: string[],
  more: More,
): Values<typeof OPTIONS & More> {
  return parseFlags({ args: spellOut(args), options: { ...OPTIONS, ...more } }).values;
}

async function readServiceKeys(options: RunConfig['options']): Promise<Record<string, string>> {
  const keys: Record<string, string> = {};
  for (const { parts } of MANIFESTS) {
    const variables = (await parts.apiKeys?.())?.keyVariables(options) ?? {};
    for (const [address, variable] of Object.entries(variables)) {
      const key = process.env[variable];
      if (key) keys[address] = key;
    }
  }
  return keys;
}

async function readPack(name: string, local: LocalFiles): Promise<LaunchOrder['packs'][number]> {
  if (lookUpPack(name) || !existsSync(name)) return findPack(name).id;
  if (statSync(name).isFile()) return [local.offer(name)];
  const files = await listFiles(name);
  if (files.length === 0) throw new InputError(`The folder ${name} is empty.`);
  return files.map((file) => local.offer(file, path.relative(name, file)));
}

export interface Launch<Order = LaunchOrder> {
  order: Order;
  out: string;
  needs: PageNeeds;
  local: LocalFiles;
  /** Whether to go on with the run in `out`. */
  resume?: boolean;
}

interface Needed {
  pack: string[];
  spec: string;
  out: string;
  /** For several orders to one page. */
  local?: LocalFiles;
}

/**
 * Turns flags into an order for the page. It rejects every mistake that can be found without starting a browser.
 * `player` gives the model that `spec` names.
 */
export async function readOrder(
  flags: RunFlags,
  { pack, spec, out, local = new LocalFiles(flags.data ?? []) }: Needed,
  player: typeof readModel = readModel,
): Promise<Launch> {
  const named = readModels(flags, spec);
  if (flags.device && flags.device !== 'auto' && !named.model.device && !named.helper?.device)
    tell('--device has no effect, because no model here is a gguf: or webllm: one.');
  const agent = await player(named.model, local);
  const helper = named.helper && (await readModel(named.helper, local));
  const { options, image } = await readShellFlags(flags);
  const play = await readPlayFlags(flags, readTextFile);
  const mirror = flags.mirror === undefined ? undefined : readMirror(flags.mirror);
  const order: LaunchOrder = {
    config: {
      ...play,
      model: agent.choice,
      agent: await readDesign(flags.agent),
      script: agent.script,
      helper: helper?.choice,
      options: { ...play.options, ...options },
    },
    packs: await Promise.all(pack.map((name) => readPack(name, local))),
    data: await local.offerData(),
    agent: agent.secrets,
    helper: helper?.secrets ?? {},
    offline: flags.offline,
    mirror,
  };
  const config = order.config as RunConfig;
  order.serviceKeys = await readServiceKeys(config.options);
  const needs: PageNeeds = {
    findFile: (pathname) => local.find(pathname),
    image,
    onlyTo: order.offline ? [...givenAddresses(config), ...(mirror ? [new URL(mirror)] : [])] : undefined,
    withGpu: [config.model, config.helper].some(wantsGpu),
  };
  return { order, out, needs, local, resume: flags.resume };
}

export async function readRunFlags(args: string[]): Promise<Launch> {
  const flags = parseRunFlags(args, {});
  const { pack, model: spec, out } = flags;
  if (!pack || !spec || !out)
    throw new InputError('benchtop run needs --pack, --model and --out. See benchtop --help.');
  if (args.filter((arg) => /^--model(?:=|$)/.test(arg)).length > 1)
    tell(
      `A run has one model, so only the last --model plays: ${spec}. For several, use benchtop experiment.`,
    );
  return readOrder(flags, { pack, spec, out });
}

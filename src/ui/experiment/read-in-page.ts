import { chooseDesign, DESIGNS, isDesignName, type DesignChoice } from '../../agents/choice.ts';
import { readScript, type Script } from '../../agents/script.ts';
import { check } from '../../core/check.ts';
import { InputError } from '../../core/errors.ts';
import type { TextFile } from '../../core/pack.ts';
import { decodeFile } from '../../lib/decode.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import { readModels, readPlayFlags, type RunFlags } from '../../run/flags.ts';
import { listPacks } from '../../store/files.ts';
import { configSchema, type PackRef, type RunConfig } from '../../store/run.ts';

/** The page has no disk. A file that an experiment names must be chosen together with it, and is found by its own name. */

const ownName = (path: string): string => path.replace(/.*[\\/](?=.)/, '');

export async function readChosen(path: string, chosen: File[]): Promise<TextFile> {
  const file = chosen.find(({ name }) => name === ownName(path));
  if (!file) throw new InputError(`Choose ${ownName(path)} together with the experiment's file.`);
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

async function readDesign(given: RunFlags['agent'], chosen: File[]): Promise<DesignChoice | undefined> {
  if (typeof given !== 'string') return given;
  if (isDesignName(given)) return chooseDesign(given);
  if (!given.includes('.'))
    throw new InputError(`--agent takes a module's file, or one of ${Object.keys(DESIGNS).join(', ')}.`);
  const { name, text } = await readChosen(given, chosen);
  return { name, code: text };
}

/** A script that was not chosen is left for the form to ask for. */
async function findScript(spec: string, chosen: File[]): Promise<Script | undefined> {
  const path = /^script:(.*)/.exec(spec)?.[1];
  const isChosen = path && chosen.some(({ name }) => name === ownName(path));
  return isChosen ? readScript(await readChosen(path, chosen)) : undefined;
}

/** Each name is a pack of the catalogue, or a file of tasks that this browser has stored. */
export async function findPacks(names: string[]): Promise<PackRef[]> {
  const own = await listPacks();
  return [...new Set(names)].flatMap((name): PackRef[] => {
    const stored = own.filter(({ id, file }) => id === name || file?.name === ownName(name));
    if (stored.length > 0) return stored.map(({ id, file }) => ({ id, file }));
    if (lookUpPack(name)) return [{ id: name }];
    throw new InputError(
      `There is no pack "${name}". If it is a file of tasks, first drop it under "Which tasks".`,
    );
  });
}

/** The configuration that `benchtop run` would make of these flags. */
export async function configOf(flags: RunFlags, packs: PackRef[], chosen: File[] = []): Promise<RunConfig> {
  const { model: spec = 'noop', engine, image } = flags;
  const shell = [engine && `engine=${engine}`, image?.includes('://') && `image=${image}`];
  const option = [...(flags.option ?? []), ...shell.flatMap((entry) => entry || [])];
  const config = {
    ...(await readPlayFlags({ ...flags, option }, (path) => readChosen(path, chosen))),
    ...readModels(flags, spec.replace(/^(script:|gguf:)(?!https?:).*[\\/]/i, '$1')),
    script: await findScript(spec, chosen),
    agent: await readDesign(flags.agent, chosen),
    packs,
  };
  return check(configSchema, config, 'The experiment');
}

import { statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ModelChoice } from '../models/backend.ts';
import { BACKENDS, parseSpec } from '../models/backends.ts';
import { NAMED_GGUFS, namedGguf } from '../models/page/gguf-models.ts';
import { chooseDesign, DESIGNS, isDesignName, type DesignChoice } from '../agents/choice.ts';
import { isProgram, standInOf } from '../agents/index.ts';
import { readScript, type Script } from '../agents/script.ts';
import { hasDevice } from '../run/flags.ts';
import type { LaunchSecrets } from '../run/launch-order.ts';
import { readTextFile } from './disk.ts';
import type { LocalFiles } from './local-files.ts';

interface LaunchModel {
  /** The choice as the run records it. A file is named without its folder. */
  choice: ModelChoice;
  script?: Script;
  secrets: LaunchSecrets;
}

export function wantsGpu(choice?: ModelChoice): boolean {
  return choice !== undefined && hasDevice(choice.spec) && choice.device !== 'cpu';
}

async function readModule(name: string): Promise<DesignChoice> {
  if (!statSync(name, { throwIfNoEntry: false })?.isFile())
    throw new InputError(
      `--agent takes a module's file, or one of ${Object.keys(DESIGNS).join(', ')}. There is no file ${name}.`,
    );
  return { name: path.basename(name), code: (await readTextFile(name)).text };
}

/** A built-in design, or a module. One that does not parse is refused here, before a browser starts. */
export async function readDesign(given: string | DesignChoice = 'react'): Promise<DesignChoice | undefined> {
  if (typeof given === 'string' && isDesignName(given)) return chooseDesign(given);
  const { name, code = '' } = typeof given === 'string' ? await readModule(given) : given;
  (await import('../engines/module/compile.ts')).compileModule({ name, text: code });
  return { name, code };
}

/** Finds what a model named on the command line needs from this machine: its key, its script or its file. */
export async function readModel(given: ModelChoice, local: LocalFiles): Promise<LaunchModel> {
  const { spec } = given;
  const standIn = standInOf(spec);
  if (standIn === 'person') throw new InputError('A person plays on the page. Start it with benchtop serve.');
  if (isProgram(spec)) throw new InputError('Another program plays through benchtop env or benchtop mcp.');
  if (standIn === 'script') {
    const file = spec.slice('script:'.length);
    return {
      choice: { spec: `script:${path.basename(file)}` },
      script: readScript(await readTextFile(file)),
      secrets: {},
    };
  }
  if (standIn) return { choice: { spec }, secrets: {} };

  const { backend, model: name } = parseSpec(spec);
  if (backend !== 'gguf' || /^https?:/i.test(name)) {
    return {
      choice: given,
      secrets: { key: BACKENDS[backend].keyVariables.map((variable) => process.env[variable]).find(Boolean) },
    };
  }
  if (!statSync(name, { throwIfNoEntry: false })?.isFile()) {
    const named = namedGguf(name);
    if (named) return { choice: { ...given, spec: `gguf:${named.name}` }, secrets: {} };
    const names = NAMED_GGUFS.map((model) => model.name).join(', ');
    throw new InputError(
      `There is no model file ${name}. Give a file, a URL or one of these names: ${names}.`,
    );
  }
  return {
    choice: { ...given, spec: `gguf:${path.basename(name)}` },
    secrets: { modelFile: local.offer(name) },
  };
}

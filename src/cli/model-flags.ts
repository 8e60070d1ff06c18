import { statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ModelChoice } from '../models/backend.ts';
import { BACKENDS, parseSpec } from '../models/backends.ts';
import { standInOf } from '../models/stand-ins/index.ts';
import { readScript, type Script } from '../models/stand-ins/script.ts';
import type { LaunchSecrets } from '../run/launch-order.ts';
import { readTextFile } from './disk.ts';
import type { LocalFiles } from './local-files.ts';

interface LaunchModel {
  /** As the run records it: a file is named without its folder. */
  choice: ModelChoice;
  script?: Script;
  secrets: LaunchSecrets;
}

/** Finds what a model named on the command line needs from this machine: its key, its script or its file. */
export async function readModel(given: ModelChoice, local: LocalFiles): Promise<LaunchModel> {
  const { spec } = given;
  const standIn = standInOf(spec);
  if (standIn === 'person') throw new InputError('A person plays on the page. Start it with benchtop serve.');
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
  if (!statSync(name, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no model file ${name}.`);
  return {
    choice: { ...given, spec: `gguf:${path.basename(name)}` },
    secrets: { modelFile: local.offer(name) },
  };
}

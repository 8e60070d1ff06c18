import { existsSync } from 'node:fs';
import path from 'node:path';
import { MANIFEST_FILE } from '../engines/shell/linux/image.ts';
import { ENGINES } from '../engines/shell/shell.ts';
import { InputError } from '../core/errors.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { choiceFlag } from './flags.ts';
import { IMAGE_FOLDER } from './server.ts';
import { tell } from './terminal.ts';

const WEB_ADDRESS = /^https?:\/\//;

export function checkImageFolder(folder: string): string {
  if (existsSync(path.join(folder, MANIFEST_FILE))) return path.resolve(folder);
  throw new InputError(
    `There is no Linux image in ${folder}. Build one with "npm run image", name one with --image, or use --engine lite.`,
  );
}

/** The run's options for the shell, and the folder to serve if `--image` names one. */
export function readShellFlags(flags: { engine?: string; image?: string }): {
  options: Record<string, string>;
  imageFolder?: string;
} {
  const { image } = flags;
  const engine = choiceFlag('engine', flags.engine, ENGINES);
  const options: Record<string, string> = engine ? { engine } : {};
  if (engine === 'webcontainer') {
    const terms = MANIFESTS.flatMap(({ options = [] }) => options)
      .find(({ name }) => name === 'engine')
      ?.choices?.find(({ value }) => value === engine);
    tell(`${terms?.label}: ${terms?.hint}`);
  }
  if (image && WEB_ADDRESS.test(image)) return { options: { ...options, image } };
  return {
    options,
    imageFolder: image || engine === 'linux' ? checkImageFolder(image ?? IMAGE_FOLDER) : undefined,
  };
}

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { IMAGE_FOLDER, imageIn } from '../src/cli/server.ts';
import { IMAGE_FORMAT, MANIFEST_FILE, manifestSchema, nameOf } from '../src/engines/shell/linux/image.ts';
import { collectImage, writeImageFile } from '../src/offline/image-file.ts';
import { chooseBuilder, type Builder } from './image/builders.ts';
import { hasImage, readWasm } from './image/local.ts';
import { publish, SOURCES } from './image/publish.ts';
import { takeSnapshot } from './image/snapshot.ts';

const SCRIPTS = path.join(import.meta.dirname, 'image');
const RECIPE = ['system.sh', 'init.sh', 'supervisor.py', 'snapshot.ts', 'publish.ts'];

async function currentRecipe(): Promise<string> {
  const files = await Promise.all(RECIPE.map((name) => readFile(path.join(SCRIPTS, name))));
  const all = new Blob([...files, await readWasm(), String(IMAGE_FORMAT)]);
  return nameOf(new Uint8Array(await all.arrayBuffer()));
}

async function builtRecipe(): Promise<string | undefined> {
  if (!hasImage()) return undefined;
  return readFile(path.join(IMAGE_FOLDER, MANIFEST_FILE), 'utf8')
    .then((text) => manifestSchema.parse(JSON.parse(text)).recipe)
    .catch(() => undefined);
}

async function buildImage(builder: Builder, recipe: string, flags: string[]): Promise<void> {
  await mkdir(path.dirname(IMAGE_FOLDER), { recursive: true });
  const work = await mkdtemp(`${IMAGE_FOLDER}-`);
  try {
    console.log(`Installing Debian's packages ${builder.where}...`);
    await builder.build(work, flags);
    console.log('Booting...');
    const snapshot = await takeSnapshot(work);
    console.log('Compressing...');
    const { id } = await publish({ work, snapshot, recipe }, path.join(work, 'image'));
    await rm(IMAGE_FOLDER, { recursive: true, force: true });
    await rename(path.join(work, 'image'), IMAGE_FOLDER);
    console.log(`Built image ${id} in .cache/image. Its packages are listed in packages.tsv.`);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

async function saveImage(name: string): Promise<void> {
  const file = await writeImageFile(await collectImage(imageIn(IMAGE_FOLDER)));
  // npm runs a script in the checkout, wherever it was called.
  const target = path.resolve(process.env.INIT_CWD ?? '', name);
  await writeFile(target, new Uint8Array(await file.arrayBuffer()));
  console.log(`Saved it as ${target}. Drop that on the page, or name it with --image.`);
}

async function main(): Promise<void> {
  const { force, sources, using, save } = parseArgs({
    options: {
      force: { type: 'boolean' },
      sources: { type: 'boolean' },
      using: { type: 'string' },
      save: { type: 'string' },
    },
  }).values;
  const recipe = await currentRecipe();
  const lacksSources = sources && !existsSync(path.join(IMAGE_FOLDER, SOURCES));
  if (force || lacksSources || recipe !== (await builtRecipe())) {
    await buildImage(chooseBuilder(using), recipe, sources ? ['--sources'] : []);
  } else console.log('The image in .cache/image is up to date. Pass --force to take newer packages.');
  if (save) await saveImage(save);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

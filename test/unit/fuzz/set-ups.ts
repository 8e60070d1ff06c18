import { readFileSync } from 'node:fs';
import { compileModule } from '../../../src/engines/module/compile.ts';
import { readImageFile } from '../../../src/offline/image-file.ts';
import { readExperimentFile } from '../../../src/run/experiment/file.ts';
import { pairsOf } from '../../../src/run/experiment/pairs.ts';
import { imageBytes, tinyImage } from '../../support/image.ts';
import { fuzz, LENGTH } from './fuzz.ts';
import { mutateBytes, mutateJson, mutateText } from './mutate.ts';

const example = (name) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8');

const yaml = example('experiment.yaml');
const { shared, models, agents } = readExperimentFile({ name: 'a.yaml', text: yaml });
fuzz(
  "an experiment's file",
  60,
  (random) =>
    random.chance(0.5)
      ? mutateText(random, [yaml], LENGTH)
      : mutateJson(random, [{ ...shared, models, agents }], LENGTH),
  (text) => pairsOf(readExperimentFile({ name: 'a.yaml', text }), 'a.yaml'),
);

const modules = ['agent.js', 'lamps.js'].map(example);
fuzz(
  'a module',
  60,
  (random) => mutateText(random, modules, LENGTH),
  (text) => compileModule({ name: 'mine.js', text }).script,
);

const image = await tinyImage('one');
const manifest = JSON.parse(await image.get('image.json').text());
fuzz(
  'a Linux image file',
  40,
  async (random) =>
    random.chance(0.3)
      ? mutateBytes(random, Uint8Array.from(await imageBytes(image)))
      : imageBytes(new Map(image).set('image.json', new Blob([mutateJson(random, [manifest], LENGTH)]))),
  async (bytes) => [...(await readImageFile(new File([bytes], 'a.image'))).keys()],
);

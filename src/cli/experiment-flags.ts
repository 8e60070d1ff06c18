import path from 'node:path';
import { InputError } from '../core/errors.ts';
import { readExperimentFile } from '../run/experiment/file.ts';
import { inFile, pairsOf, type Pair } from '../run/experiment/pairs.ts';
import { retryOf } from '../run/experiment/retry.ts';
import type { LaunchOrder } from '../run/launch-order.ts';
import { readTextFile } from './disk.ts';
import { checkFolder, fileNameOf, readPairFile } from './experiment-folder.ts';
import { parseFlags } from './flags.ts';
import type { PageNeeds } from './headless.ts';
import { LocalFiles } from './local-files.ts';
import { readOrder, spellOut, type Launch } from './run-flags.ts';
import { hasFailed } from '../core/episode.ts';

const OPTIONS = {
  out: { type: 'string' },
  data: { type: 'string', multiple: true },
  offline: { type: 'boolean' },
  mirror: { type: 'string' },
  'failures-of': { type: 'string' },
} as const;

export interface Entrant extends Launch {
  pair: Pair;
}

export interface ExperimentLaunch {
  title: string;
  folder: string;
  entrants: Entrant[];
  needs: PageNeeds;
}

/** The paths in an experiment's file count from its own folder. */
async function from<T>(folder: string, read: () => Promise<T>): Promise<T> {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return await read();
  } finally {
    process.chdir(before);
  }
}

/** Narrows each entrant to the tasks that it failed in an earlier folder, and leaves out those that failed none. */
async function onlyFailures(entrants: Entrant[], folder: string): Promise<Entrant[]> {
  const narrowed: Entrant[] = [];
  for (const entrant of entrants) {
    const name = fileNameOf(entrant.pair);
    const earlier = await readPairFile(folder, name);
    if (!earlier) throw new InputError(`--failures-of: there is no ${name} in ${folder}.`);
    if (earlier.run.config.seed !== entrant.order.config.seed)
      throw new InputError(
        `--failures-of: ${name} was played with another seed, so its tasks are other ones.`,
      );
    const retry = retryOf(earlier.run, earlier.episodes.map(({ result }) => result).filter(hasFailed));
    const order: LaunchOrder = { ...entrant.order, config: { ...entrant.order.config, retry } };
    if (retry.tasks.length > 0) narrowed.push({ ...entrant, order });
  }
  return narrowed;
}

/** Turns the flags and the file of `benchtop experiment` into an order for each pair. */
export async function readExperimentFlags(args: string[]): Promise<ExperimentLaunch> {
  const { values, positionals } = parseFlags({
    args: spellOut(args),
    options: OPTIONS,
    allowPositionals: true,
  });
  const { out: folder, data = [], offline, mirror, 'failures-of': earlier } = values;
  const [file, another] = positionals;
  if (!file || another || !folder)
    throw new InputError('benchtop experiment needs one file, and --out. See benchtop --help.');
  checkFolder('--out', folder);
  const { title = path.parse(file).name, pairs } = pairsOf(
    readExperimentFile(await readTextFile(file)),
    file,
  );
  const local = new LocalFiles(data.map((each) => path.resolve(each)));
  const all: Entrant[] = [];
  for (const pair of pairs) {
    const { flags } = pair;
    const needed = {
      pack: flags.pack,
      spec: flags.model,
      out: path.resolve(folder, fileNameOf(pair)),
      local,
    };
    const launch = await from(path.dirname(file), () =>
      readOrder({ ...flags, offline, mirror, resume: true }, needed),
    ).catch((error: unknown) => Promise.reject(inFile(`${file}, ${pair.name}`, error)));
    all.push({ ...launch, pair });
  }
  const needs: PageNeeds = {
    findFile: (pathname) => local.find(pathname),
    image: all.map(({ needs }) => needs.image).find(Boolean),
    onlyTo: offline ? all.flatMap(({ needs }) => needs.onlyTo ?? []) : undefined,
    withGpu: all.some(({ needs }) => needs.withGpu),
  };
  return { title, folder, needs, entrants: earlier ? await onlyFailures(all, earlier) : all };
}

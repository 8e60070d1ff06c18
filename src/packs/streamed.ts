import { count } from '../common/words.ts';
import type { Streams } from '../core/environment.ts';
import { InputError } from '../core/errors.ts';
import type { LargeFile, Task } from '../core/pack.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { saveFile, savePack } from '../store/files.ts';
import type { PackRef } from '../store/run.ts';
import { lookUpPack } from './catalogue.ts';
import { sha256 } from './digest.ts';
import { writePackFile } from './pack-file.ts';

/** Files too large to hold are read as streams. What their tasks need is kept as a pack file of our own. */

/** One environment's files among those given. */
export interface Haul {
  env: string;
  /** The ids of its packs that need the user's files. */
  packs: string[];
  streams: Streams;
  tasks: LargeFile[];
  aids: LargeFile[];
}

const naturalOrder = new Intl.Collator('en', { numeric: true });

/** What was dropped earlier, by environment, so that tasks and their aids may come one after the other. */
const earlier = new Map<string, Haul>();

export async function findHauls(files: LargeFile[]): Promise<Haul[]> {
  const hauls: Haul[] = [];
  for (const { id: env, packs: all, load } of MANIFESTS) {
    const packs = all.filter(({ needs }) => needs).map(({ id }) => id);
    const streams = packs.length > 0 && (await load()).streams;
    if (!streams) continue;
    const haul: Haul = { env, packs, streams, tasks: [], aids: [] };
    for (const file of files.toSorted((a, b) => naturalOrder.compare(a.name, b.name))) {
      const part = await streams.recognise(file);
      if (part) haul[part === 'aid' ? 'aids' : 'tasks'].push(file);
    }
    if (haul.tasks.length + haul.aids.length > 0) hauls.push(haul);
  }
  return hauls;
}

async function keep(id: string, env: string, sources: LargeFile[], tasks: Task[]): Promise<PackRef> {
  const name =
    sources.length > 1
      ? `${sources[0]?.name} and ${count(sources.length - 1, 'more file')}`
      : (sources[0]?.name ?? id);
  const bytes = new TextEncoder().encode(writePackFile({ id: 'streamed', env, protocol: 'text', tasks }));
  const pack = { id, file: { name, sha256: await sha256(bytes) } };
  await saveFile(pack.file.sha256, bytes);
  await savePack({ ...pack, env, tasks: tasks.length });
  return pack;
}

/** Fills the official packs that need a user's files. Of those that come out alike, only the first is given. */
export async function receiveDropped(dropped: Haul): Promise<PackRef[]> {
  const { env, packs, streams } = dropped;
  const before = earlier.get(env);
  const tasks = dropped.tasks.length > 0 ? dropped.tasks : (before?.tasks ?? []);
  const aids = dropped.aids.length > 0 ? dropped.aids : before?.tasks.length ? [] : (before?.aids ?? []);
  // Aids wait for one set of tasks. A damaged file is not tried again.
  if (tasks.length === 0) earlier.set(env, dropped);
  else if (dropped.tasks.length > 0) earlier.delete(env);

  const found: PackRef[] = [];
  let last: { sources: LargeFile[]; read: Task[] } | undefined;
  for (const id of packs) {
    const sources = streams.filesOf(id, tasks);
    const read = last?.sources === sources ? last.read : await streams.read(sources, aids, id);
    const pack = await keep(id, env, [...sources, ...aids], read);
    if (read !== last?.read) found.push(pack);
    last = { sources, read };
  }
  earlier.set(env, { ...dropped, tasks, aids });
  return found;
}

/** Makes a pack of each file of tasks, whole. Its aids may also lie among the files `beside`. */
export async function receiveWhole(
  { env, streams, tasks, aids }: Haul,
  beside: LargeFile[],
): Promise<PackRef[]> {
  const allAids =
    aids.length > 0 ? aids : ((await findHauls(beside)).find((haul) => haul.env === env)?.aids ?? []);
  const found: PackRef[] = [];
  for (const file of tasks) {
    const id = lookUpPack(file.name) ? `${file.name} (file)` : file.name;
    found.push(await keep(id, env, [file], await streams.read([file], allAids)));
  }
  return found;
}

/** An official pack that needs a user's files, from those of the launcher's data folders. */
export async function receiveFromFolders(id: string, files: LargeFile[]): Promise<PackRef> {
  const haul = (await findHauls(files)).find(({ packs }) => packs.includes(id));
  if (!haul) throw new InputError(`${id} needs ${lookUpPack(id)?.needs}. Name its folder with --data.`);
  const sources = haul.streams.filesOf(id, haul.tasks);
  return keep(id, haul.env, sources, await haul.streams.read(sources, haul.aids, id));
}

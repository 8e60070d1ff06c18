import { InputError } from '../core/errors.ts';
import type { LargeFile } from '../core/pack.ts';
import { findManifest, MANIFESTS } from '../envs/registry.ts';
import { sha256 } from '../lib/digest.ts';
import { MAX_PACK_BYTES } from '../lib/limits.ts';
import { saveFile, savePack } from '../store/files.ts';
import type { PackRef } from '../store/run.ts';
import { CATALOGUE, findPack, type CataloguePack } from './catalogue.ts';
import { findPacks, packsOf, whyNoTasks, type ImportedPack } from './import.ts';
import { freePackId, isDefaultName } from './names.ts';

/** The three ways in which a user's files come in. Each stores what it finds, and gives the packs. */

/** The official packs whose data the user must bring. */
const FILLABLE = CATALOGUE.filter(({ needs }) => needs);

interface OfficialFile {
  hash: string;
  /** The packs that list it among their files. */
  listedBy: CataloguePack[];
  /** Or else the first pack with a task that needs it. */
  neededBy?: CataloguePack;
}

async function findPackNeeding(hash: string): Promise<CataloguePack | undefined> {
  for (const pack of CATALOGUE) if ((await pack.taskHashes?.())?.includes(hash)) return pack;
  for (const { id, extraFiles } of MANIFESTS)
    if ((await extraFiles?.pins())?.some((file) => file.sha256 === hash)) return findPack(id);
  return undefined;
}

/** Knows official files by their hashes, and stores them so that they need no download. */
async function keepOfficial(files: File[]): Promise<Map<LargeFile, OfficialFile>> {
  const official = new Map<LargeFile, OfficialFile>();
  for (const file of files.filter(({ size }) => size <= MAX_PACK_BYTES)) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const hash = await sha256(bytes);
    const listedBy = CATALOGUE.filter((pack) => pack.files?.some((pinned) => pinned.sha256 === hash));
    const neededBy = listedBy.length > 0 ? undefined : await findPackNeeding(hash);
    if (listedBy.length === 0 && !neededBy) continue;
    await saveFile(hash, bytes);
    official.set(file, { hash, listedBy, neededBy });
  }
  return official;
}

/** Says of an id whether a new pack is stored beside an earlier one that has it, and not in its place. */
type KeepsBoth = (id: string) => boolean;

async function keep(packs: ImportedPack[], keepsBoth?: KeepsBoth): Promise<PackRef[]> {
  const kept = new Map<string, PackRef>();
  for (const { ids: given, env, tasks, about, file } of packs) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const source = { name: file.name, sha256: await sha256(bytes) };
    const ids = await Promise.all(given.map((id) => (keepsBoth?.(id) ? freePackId(id, source.sha256) : id)));
    const [first = file.name] = ids;
    if ((kept.get(first)?.file?.sha256 ?? source.sha256) !== source.sha256)
      throw new InputError(`Two different task files are named ${first}. Rename one.`);
    await saveFile(source.sha256, bytes);
    for (const id of ids)
      await savePack({ id, file: source, env, tasks: tasks.length, ...(about && { about }) });
    kept.set(first, { id: first, file: source });
  }
  return [...kept.values()];
}

const refsOf = (packs: (CataloguePack | undefined)[]): PackRef[] =>
  [...new Set(packs)].flatMap((pack) => (pack ? { id: pack.id } : []));

/**
 * Files that were dropped on the page. `earlier` are those of the drop before, which these may complete.
 *
 * A drop that holds a whole official pack, or the files of its tasks, is taken for a checkout of upstream's
 * repository. Its other task files, such as training sets, are not meant as packs.
 */
export async function receiveDropped(
  files: File[],
  earlier: File[] = [],
  keepsBoth: KeepsBoth = isDefaultName,
): Promise<PackRef[]> {
  const official = await keepOfficial(files);
  // The file of one official task is a pack of its own when it comes alone.
  if (files.length === 1 && [...official.values()][0]?.neededBy?.builtIn === false) official.clear();
  const hashes = new Set([...official.values()].map(({ hash }) => hash));
  const isWhole = (pack: CataloguePack): boolean =>
    pack.files?.every((file) => hashes.has(file.sha256)) ?? false;
  const isCheckout = [...official.values()].some(({ listedBy, neededBy }) =>
    neededBy ? !neededBy.builtIn : listedBy.some(isWhole),
  );

  const findings = await findPacks(
    { files, beside: earlier, fill: FILLABLE.map(({ id }) => id) },
    isCheckout ? MANIFESTS.filter(({ id }) => FILLABLE.some(({ env }) => env === id)) : undefined,
  );
  const own = findings.filter((finding) => finding.files.some((file) => !official.has(file)));
  for (const file of own.flatMap((finding) => finding.files)) official.delete(file);
  const packs = [
    ...(await keep(packsOf(own), keepsBoth)),
    ...refsOf([...official.values()].map(({ listedBy, neededBy }) => listedBy[0] ?? neededBy)),
  ];
  if (packs.length === 0) throw await whyNoTasks(files);
  return packs;
}

/**
 * Files that are all meant to be run, as the launcher's `--pack` names them. One counts as an official pack only if
 * it is the whole of that pack, under the paper's rules. Files `beside` them are not run, but may go with them.
 */
export async function receiveToRun(files: File[], beside: LargeFile[]): Promise<PackRef[]> {
  const official = await keepOfficial(files);
  const packOf = (file: File): CataloguePack | undefined =>
    official.get(file)?.listedBy.find((pack) => pack.files?.length === 1 && pack.protocol === 'text');
  const others = files.filter((file) => !packOf(file));
  const findings = others.length > 0 ? await findPacks({ files: others, beside, fill: [] }) : [];
  if (findings.length === 0 && others.length === files.length) throw await whyNoTasks(files);
  return [...refsOf(files.map(packOf)), ...(await keep(packsOf(findings)))];
}

/** An official pack whose data the user must bring, from the files of the launcher's data folders. */
export async function receiveFromFolders(id: string, beside: LargeFile[]): Promise<PackRef> {
  const { env, needs } = findPack(id);
  const [pack] = await keep(packsOf(await findPacks({ files: [], beside, fill: [id] }, [findManifest(env)])));
  if (!pack) throw new InputError(`${id} needs ${needs}. Name its folder with --data.`);
  return pack;
}

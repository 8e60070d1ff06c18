import { InputError, isNamed, messageOf } from '../core/errors.ts';
import type { LargeFile, TextFile } from '../core/pack.ts';
import { claim, withNotes, type Claim, type FoundPack, type Offer } from '../envs/kit/import.ts';
import type { PackContent } from '../envs/kit/pack-file.ts';
import { MODULE_HOST, WITH_HOST } from '../envs/registry.ts';
import { refuseDataFormat, SIGNATURE_BYTES } from '../lib/data-formats.ts';
import { decodeFile, type DecodedFile } from '../lib/decode.ts';
import { MAX_PACK_BYTES } from '../lib/limits.ts';
import { isReserved } from './catalogue.ts';
import { ownFormatOf, readOwnPack, type OwnFormat } from './pack-file.ts';
import { looksLikeHtml } from './download.ts';

/** A pack that was found among a user's files. */
export type ImportedPack = Required<Omit<FoundPack, 'about'>> & Pick<FoundPack, 'about'> & { env: string };

export type Finding = { files: LargeFile[] } & ({ packs: ImportedPack[] } | { problem: string });

const FORMAT_BYTES = 100;

/** What each of Benchtop's other files is, and where it goes. */
const ELSEWHERE: Record<Exclude<OwnFormat, 'pack'>, [what: string, cure: string]> = {
  run: ['a run file', 'Import it under Runs.'],
  backup: ['a backup', 'Restore it under "Offline and backup".'],
  kit: ['a kit', 'Import it under "Offline and backup".'],
  assignment: ['an assignment', 'Open it under Classroom.'],
  'hand-in': ['a hand-in', 'Drop it on the gradebook, under Classroom.'],
};

function refuseOtherFormat(file: TextFile): void {
  const format = ownFormatOf(file);
  if (!format || format === 'pack') return;
  const [what, cure] = ELSEWHERE[format];
  throw new InputError(`${file.name} is ${what}, not a task file. ${cure}`);
}

async function refuseData(file: File): Promise<void> {
  refuseDataFormat(file.name, new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer()));
}

/** A file's text. It rejects with the cause if no importer should read the file as text. */
async function readText(file: File): Promise<DecodedFile> {
  const { name, size } = file;
  // A kit or a backup may be too large or not text, but it names its format in its first bytes.
  refuseOtherFormat({ name, text: await file.slice(0, FORMAT_BYTES).text() });
  await refuseData(file);
  if (size > MAX_PACK_BYTES)
    throw new InputError(`${name} is larger than ${MAX_PACK_BYTES / 2 ** 20} MB, the limit for a task file.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (looksLikeHtml(bytes))
    throw new InputError(`${name} is an HTML page, not a task file. Download the raw file.`);
  const text = await decodeFile(name, bytes).catch((error: unknown) => {
    if (!isNamed(error, 'InputError')) throw error;
    throw new InputError(`${name} is not text, and not a workbook with the columns of a task file.`);
  });
  if (!text.text.trim()) throw new InputError(`${name} is empty.`);
  refuseOtherFormat(text);
  return text;
}

/** Why nobody has claimed some files. */
export async function whyNoTasks(files: File[]): Promise<InputError> {
  const [file, ...others] = files;
  if (!file || others.length > 0) {
    const data = files.find(({ name }) => /\.(?:parquet|arrow|feather)$/i.test(name));
    const cause = data && (await refuseData(data).catch(messageOf));
    return new InputError(
      `None of these ${files.length} files holds tasks that Benchtop knows.${cause ? ` ${cause}` : ''}`,
    );
  }
  const unknown = `${file.name} is neither a Benchtop pack nor an upstream task file that Benchtop knows.`;
  return new InputError(await readText(file).then(() => unknown, messageOf));
}

function offerOf(request: Omit<Offer, 'textOf'>): Offer {
  const texts = new Map<File, Promise<DecodedFile | undefined>>();
  const notText = (error: unknown): undefined | Promise<never> =>
    isNamed(error, 'InputError') ? undefined : Promise.reject(error);
  return {
    ...request,
    textOf(file) {
      const text = texts.get(file) ?? readText(file).catch(notText);
      texts.set(file, text);
      return text;
    },
  };
}

function findingOf(env: string, found: Claim): Finding {
  if ('problem' in found) return found;
  const taken =
    env === MODULE_HOST.id && found.packs.find(({ ids: [id = ''] = [] }) => isReserved(id) || id === env);
  if (taken) {
    const problem = `${taken.file.name}: the id "${taken.ids?.[0]}" is one of Benchtop's own. Choose another.`;
    return { files: found.files, problem };
  }
  const packs = found.packs.map((pack): ImportedPack => {
    const { name } = pack.file;
    return { protocol: 'text', ...pack, env, ids: pack.ids ?? [isReserved(name) ? `${name} (file)` : name] };
  });
  return { ...found, packs };
}

async function importOwnFormat({ files, textOf }: Offer): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const file of files) {
    const text = await textOf(file);
    if (!text || ownFormatOf(text) !== 'pack') continue;
    const found = await claim([file], async () => {
      const { id, ...pack } = await readOwnPack(text);
      return [withNotes<FoundPack>({ ...pack, ids: [id], file }, text.notes)];
    });
    findings.push(...(found as Finding[]));
  }
  return findings;
}

/**
 * Offers some files to the environments, and gives what they found. Where claims overlap, files that are claimed
 * together stay together, and a single file goes to the first who claimed it.
 */
export async function findPacks(request: Omit<Offer, 'textOf'>, manifests = WITH_HOST): Promise<Finding[]> {
  const offer = offerOf(request);
  const findings = manifests === WITH_HOST ? await importOwnFormat(offer) : [];
  for (const { id, parts } of manifests) {
    if (offer.files.length === 1 && findings.length > 0) break;
    const claims = await (await parts.importer?.())?.importFiles(offer);
    findings.push(...(claims ?? []).map((found) => findingOf(id, found)));
  }
  const taken = new Set(findings.flatMap(({ files }) => (files.length > 1 ? files : [])));
  return findings.filter(({ files: [file, ...others] }) => {
    if (!file || others.length > 0) return true;
    return !taken.has(file) && taken.add(file);
  });
}

/** The packs of some findings. It throws the first problem among them. */
export function packsOf(findings: Finding[]): ImportedPack[] {
  return findings.flatMap((finding) => {
    if ('problem' in finding) throw new InputError(finding.problem);
    return finding.packs;
  });
}

/** Reads one file of tasks, in our own format or any other that an environment knows. */
export async function readPackFile(name: string, bytes: Uint8Array, stored = false): Promise<PackContent> {
  const files = [new File([bytes as Uint8Array<ArrayBuffer>], name)];
  const [pack] = packsOf(await findPacks({ files, beside: [], fill: [], stored }));
  if (!pack) throw await whyNoTasks(files);
  return { id: pack.ids[0] ?? name, env: pack.env, protocol: pack.protocol, tasks: pack.tasks };
}

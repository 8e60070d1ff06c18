import { toBase64 } from '@exodus/bytes/base64.js';
import { toPackFile } from '../../kit/pack-file.ts';
import { toolbox } from '../manifest.ts';
import { MAX_FILE_BYTES, megabytes } from '../../../engines/files/limits.ts';
import { pathInside } from '../../../engines/files/workspace.ts';
import { encodingNotes } from '../../../lib/decode.ts';
import { count, shorten } from '../../../lib/words.ts';
import { InputError } from '../../../core/errors.ts';
import { parseJson } from '../../../core/json.ts';
import { mediumOf } from '../world/media-types.ts';
import { languageOf } from '../world/phrase.ts';
import type { Attachment, ToolboxTask } from '../task.ts';
import { exactCheck } from './exact.ts';
import type { Mapping, TaskTable } from './task-table.ts';

/** Attachments are written into the pack file as Base64, which must stay within the limit for a task file. */
export const MAX_ATTACHED_BYTES = Math.min(MAX_FILE_BYTES, 45 * 2 ** 20);

/** One piece of the user's own work. An attachment is a file, an address, or the name of a file that was not given. */
export interface OwnWork {
  id: string;
  request: string;
  reference?: string;
  /** Whether a program is to compare the answer, and not a judge. */
  exact?: boolean;
  group?: string;
  attachments: (File | string)[];
}

/** What a data set has in place of an answer that it keeps secret. */
const WITHHELD = /^(?:[?？]+|[[<(](?:withheld|hidden|redacted)[\]>)])$/i;
const isWithheld = (reference = ''): boolean => WITHHELD.test(reference);
const CHECK_COLUMN = /^(?:check|grader|grading)$/i;

const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? '';
export const pathOf = (file: File): string => file.webkitRelativePath || file.name;
const textOf = (value: unknown): string =>
  typeof value === 'string' ? value.trim() : (JSON.stringify(value ?? undefined) ?? '');

/** The names in a cell: a list, a list written as text, or names parted by semicolons, commas or lines. */
function namesIn(value: unknown, isWhole: (name: string) => boolean): string[] {
  if (typeof value === 'object' && value !== null) {
    const { path, url, name } = value as Record<string, unknown>;
    const items = Array.isArray(value) ? value : [path ?? url ?? name];
    return items.flatMap((item) => namesIn(item, () => true));
  }
  const text = textOf(value);
  const list = text.startsWith('[') && (parseJson(text) ?? parseJson(text.replaceAll("'", '"')));
  if (list) return namesIn(list, isWhole);
  return (isWhole(text) ? [text] : text.split(/[;,|\n；，]/)).map((name) => name.trim()).filter(Boolean);
}

/** The file whose path shares the longest ending with a name, unless two tie. */
function finderOf(files: File[]): (name: string) => File | undefined {
  const byEnding = new Map<string, File | undefined>();
  const endings = (path: string): string[] =>
    path
      .normalize()
      .split(/[/\\]/)
      .map((_, at, steps) => steps.slice(at).join('/'));
  for (const file of files)
    for (const ending of endings(pathOf(file))) byEnding.set(ending, byEnding.has(ending) ? undefined : file);
  return (name) => byEnding.get(endings(name).find((ending) => byEnding.has(ending)) ?? '');
}

/** Rows with no request are passed over. Ids that are missing or repeated give way to the rows' numbers. */
export function workIn({ columns, records }: TaskTable, mapping: Mapping, files: File[]): OwnWork[] {
  const find = finderOf(files);
  const checkColumn = columns.find((column) => CHECK_COLUMN.test(column)) ?? '';
  const work = records.flatMap((record, index) => {
    const cell = (role: keyof Mapping): unknown => (mapping[role] ? record[mapping[role]] : undefined);
    const request = textOf(cell('request'));
    const names = namesIn(cell('attachments'), (name) => find(name) !== undefined && !/[;|\n]/.test(name));
    const attachments = [...new Set(names.map((name) => find(name) ?? name))];
    const [id, reference, group] = [
      textOf(cell('id')),
      textOf(cell('answer')) || undefined,
      textOf(cell('group')) || undefined,
    ];
    const exact = textOf(record[checkColumn]).toLowerCase() === 'exact';
    return request ? { index, piece: { id, request, reference, exact, group, attachments } } : [];
  });
  const hasIds = new Set(work.map(({ piece }) => piece.id).filter(Boolean)).size === work.length;
  return work.map(({ index, piece }) => (hasIds ? piece : { ...piece, id: String(index) }));
}

export const isAddress = (name: string): boolean => /^https?:\/\//.test(name);

async function attach(source: File | string, all: (File | string)[]): Promise<Attachment> {
  const whole = (other: File | string): string =>
    typeof other === 'string' ? other.replace(/[?#].*/, '') : pathOf(other);
  const isAlone = all.filter((other) => baseName(whole(other)) === baseName(whole(source))).length === 1;
  const name = pathInside(baseName(whole(source))) ?? 'attachment';
  const path = isAlone ? name : `${all.indexOf(source) + 1}/${name}`;
  if (typeof source === 'string')
    return isAddress(source) ? { path, type: 'url', url: source } : { path, type: 'missing' };
  return { path, type: 'bytes', base64: toBase64(new Uint8Array(await source.arrayBuffer())) };
}

/** Tasks that a judge or an exact check grades. They may use the live web if the run has it, and with `needsWeb` they must. */
export async function toTasks(work: OwnWork[], needsWeb: boolean): Promise<ToolboxTask[]> {
  const size = work
    .flatMap(({ attachments }) => attachments)
    .reduce((sum, file) => sum + (typeof file === 'string' ? 0 : file.size), 0);
  if (size > MAX_ATTACHED_BYTES)
    throw new InputError(
      `The attachments come to more than ${megabytes(MAX_ATTACHED_BYTES)}, the limit for one pack. Make several packs of them.`,
    );
  return Promise.all(
    work.map(async ({ id, request, reference, exact, group, attachments: sources }): Promise<ToolboxTask> => {
      const attachments = await Promise.all(sources.map((source) => attach(source, sources)));
      const hasSound = attachments.some(({ path }) => mediumOf(path) === 'audio');
      return {
        id,
        title: shorten(request.replace(/\s+/g, ' '), 200).toWellFormed(),
        group,
        language: languageOf(request),
        request,
        attachments,
        web: 'live',
        needs: [...(needsWeb ? (['web'] as const) : []), ...(hasSound ? (['speech'] as const) : [])],
        check: isWithheld(reference)
          ? { type: 'withheld' }
          : (exact && exactCheck(reference)) || { type: 'judge', reference },
      };
    }),
  );
}

/** Says which tasks are not graded as their rows would suggest. */
export function notesOnGrading(work: OwnWork[]): string[] {
  const withheld = work.filter(({ reference }) => isWithheld(reference)).length;
  const judged = work.filter(
    ({ exact, reference }) => exact && !isWithheld(reference) && !exactCheck(reference),
  ).length;
  return [
    withheld > 0 &&
      `The answer is withheld in ${count(withheld, 'task')}. Such a task is played, and the agent's answer is recorded, but it gets no score.`,
    judged > 0 &&
      `A judge is still needed for ${count(judged, 'task')}, where the right answer is missing or is not one line of text.`,
  ].filter((note) => note !== false);
}

/** Says which of a task file and its attachments are read in a guessed encoding. */
export async function notesOnFiles(files: File[]): Promise<string[]> {
  const notes: string[] = [];
  for (const file of new Set(files.filter(({ size }) => size <= MAX_ATTACHED_BYTES)))
    notes.push(...(await encodingNotes(pathOf(file), new Uint8Array(await file.arrayBuffer()))));
  return [...new Set(notes)];
}

/** The tasks in Benchtop's own pack format, with their attachments inside. */
export function packOf(id: string, tasks: ToolboxTask[]): File {
  return toPackFile(`${id.replace(/[/\\]/g, '-')}.pack.json`, {
    id,
    env: toolbox.id,
    protocol: 'lenient',
    tasks,
  });
}

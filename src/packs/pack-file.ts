import * as z from 'zod/mini';
import { decodeFile } from '../common/decode.ts';
import { parseRecord } from '../common/json-records.ts';
import { check } from '../core/check.ts';
import type { Environment } from '../core/environment.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import type { Task, TextFile } from '../core/pack.ts';
import { protocolNameSchema, type ProtocolName } from '../core/settings.ts';
import { findManifest, MANIFESTS } from '../envs/registry.ts';
import { lookUpPack } from './catalogue.ts';
import { looksLikeHtml } from './pinned.ts';

const VERSION = 1;
const OWN_FORMAT = /"format"\s*:\s*"benchtop-(pack|run)"/;

const packFileSchema = z.object({
  id: z.string().check(z.minLength(1)),
  env: z.string(),
  protocol: z._default(protocolNameSchema, 'text'),
  tasks: z.array(z.unknown()).check(z.minLength(1)),
});

export interface PackContent {
  id: string;
  env: string;
  protocol: ProtocolName;
  tasks: Task[];
}

/** The file holds no tasks of any kind. In a folder, such files are passed over. */
export class ForeignFileError extends InputError {}

export function writePackFile(pack: PackContent): string {
  return JSON.stringify({ format: 'benchtop-pack', version: VERSION, ...pack });
}

async function readOwnFormat({ name, text }: TextFile): Promise<PackContent> {
  const json = parseRecord({ place: name, source: text });
  const { version } = check(z.object({ version: z.int() }), json, name);
  if (version > VERSION) {
    throw new InputError(
      `${name} is a pack of version ${version}, made by a newer Benchtop. Update to open it.`,
    );
  }
  const pack = check(packFileSchema, json, name);
  if (lookUpPack(pack.id))
    throw new InputError(
      `${name}: the id "${pack.id}" is that of one of Benchtop's own packs. Choose another.`,
    );

  const { taskSchema } = await findManifest(pack.env).load();
  const tasks = pack.tasks.map((task, index) => check(taskSchema, task, `${name}, task ${index + 1}`));
  const twin = [...groupBy(tasks, ({ id }) => id)].find(([, same]) => same.length > 1)?.[0];
  if (twin) throw new InputError(`${name}: more than one task has the id "${twin}".`);
  return { ...pack, tasks };
}

/** Offers a file to each environment in turn. `complaint` is the error if none takes it. */
async function readUpstream(
  name: string,
  read: (environment: Environment) => Task[] | undefined | Promise<Task[] | undefined>,
  complaint: string,
): Promise<PackContent> {
  for (const manifest of MANIFESTS) {
    const tasks = await read(await manifest.load());
    if (tasks?.length)
      return { id: lookUpPack(name) ? `${name} (file)` : name, env: manifest.id, protocol: 'text', tasks };
  }
  throw new ForeignFileError(complaint);
}

/** Reads a file of tasks, in our own format or any upstream one, recognising it by its content. */
export async function readPackFile(name: string, bytes: Uint8Array): Promise<PackContent> {
  if (looksLikeHtml(bytes))
    throw new ForeignFileError(`${name} is an HTML page, not a task file. Download the raw file.`);
  let file: TextFile;
  try {
    file = decodeFile(name, bytes);
  } catch (error) {
    return readUpstream(
      name,
      (environment) => environment.readUpstreamBinary?.(name, bytes),
      messageOf(error),
    );
  }
  const format = OWN_FORMAT.exec(file.text)?.[1];
  if (format === 'pack') return readOwnFormat(file);
  if (format === 'run')
    throw new ForeignFileError(`${name} is a run file, not a task file. Import it under Runs.`);

  const cause = file.text.trim()
    ? 'is neither a Benchtop pack nor an upstream task file that Benchtop knows'
    : 'is empty';
  return readUpstream(name, (environment) => environment.readUpstream?.(file), `${name} ${cause}.`);
}

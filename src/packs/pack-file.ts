import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import type { TextFile } from '../core/pack.ts';
import { protocolNameSchema } from '../core/settings.ts';
import { PACK_VERSION, type PackContent } from '../envs/kit/pack-file.ts';
import { findManifest } from '../envs/registry.ts';
import { parseRecord } from '../lib/json-records.ts';
import { isReserved } from './catalogue.ts';

const OWN_FORMAT = /"format"\s*:\s*"benchtop-(pack|run|backup|kit|assignment|hand-in)"/;

const packFileSchema = z.object({
  id: z.string().check(z.minLength(1)),
  env: z.string(),
  protocol: z._default(protocolNameSchema, 'text'),
  tasks: z.array(z.unknown()).check(z.minLength(1)),
});

export type OwnFormat = 'pack' | 'run' | 'backup' | 'kit' | 'assignment' | 'hand-in';

/** Whether a file is one of Benchtop's own, and of which kind. */
export function ownFormatOf({ text }: TextFile): OwnFormat | undefined {
  return OWN_FORMAT.exec(text)?.[1] as OwnFormat | undefined;
}

/** Reads a pack in Benchtop's own format. */
export async function readOwnPack({ name, text }: TextFile): Promise<PackContent> {
  const json = parseRecord({ place: name, source: text });
  const { version } = check(z.object({ version: z.int() }), json, name);
  if (version > PACK_VERSION) {
    throw new InputError(
      `${name} is a pack of version ${version}, made by a newer Benchtop. Update to open it.`,
    );
  }
  const pack = check(packFileSchema, json, name);
  if (isReserved(pack.id))
    throw new InputError(
      `${name}: the id "${pack.id}" is that of one of Benchtop's own packs. Choose another.`,
    );

  const { taskSchema } = await findManifest(pack.env).load();
  const tasks = pack.tasks.map((task, index) => check(taskSchema, task, `${name}, task ${index + 1}`));
  const twin = [...groupBy(tasks, ({ id }) => id)].find(([, same]) => same.length > 1)?.[0];
  if (twin) throw new InputError(`${name}: more than one task has the id "${twin}".`);
  return { ...pack, tasks };
}

import { freeName } from '../lib/free-name.ts';
import { listPacks } from '../store/files.ts';

/** The names that the forms for own tasks and own work begin with. Nobody chose them, so they are no sign of one pack. */
export const isDefaultName = (id: string): boolean => /^my-(?:tasks|work)(?:-\d+)?$/.test(id);

/** The id under which the file with this hash can be stored without replacing another pack. */
export async function freePackId(id: string, sha256?: string): Promise<string> {
  const others = (await listPacks()).filter(({ file }) => file?.sha256 !== sha256);
  return freeName(id, (name) => others.some((pack) => pack.id === name));
}

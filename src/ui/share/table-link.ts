import type { TableSpec } from '../../report/table.ts';
import type { Part } from '../../report/versions.ts';
import { href } from '../routes.ts';

/** The whole link to a table of stored runs. It rejects with an `InputError` if they are too large for one. */
export async function packTable(spec: TableSpec, groups: Part[][]): Promise<string> {
  const { packTableToken } = await import('../../share/table-link.ts');
  return location.origin + location.pathname + href.shared(await packTableToken(spec, groups));
}

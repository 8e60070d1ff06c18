import { writeBackup } from '../../offline/backup.ts';
import { download } from '../share/download.ts';

export async function downloadBackup(): Promise<void> {
  const name = `benchtop-${new Date().toISOString().slice(0, 10)}.backup`;
  download({ name, type: 'application/octet-stream', parts: [await writeBackup()] });
}

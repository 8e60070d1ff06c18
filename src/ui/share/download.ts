import type { ExportedFile } from '../../share/export/export.ts';

export function download({ name, type, parts }: Omit<ExportedFile, 'parts'> & { parts: BlobPart[] }): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Browsers ask before a second download, so several files come as one zip. */
export async function downloadAll(files: ExportedFile[], zipName: string): Promise<void> {
  if (files.length < 2) return files.forEach(download);
  const { zipSync } = await import('fflate');
  const entries = files.map(async ({ name, parts }) => [
    name,
    new Uint8Array(await new Blob(parts).arrayBuffer()),
  ]);
  const zip = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 1 });
  download({ name: zipName, type: 'application/zip', parts: [zip as BlobPart] });
}

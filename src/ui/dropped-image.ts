export const IMAGE_FILE_NAME = 'benchtop-linux.image';

/** The file that was dropped or chosen alone, if by its name it is a Linux image. */
export function imageAmong(files?: FileList | null): File | undefined {
  const [file, ...others] = files ?? [];
  return others.length === 0 && file?.name.endsWith('.image') ? file : undefined;
}

export function keepImage(file: File): void {
  void import('./pages/lazy.ts').then(({ linux }) => linux.receiveAnywhere(file));
}

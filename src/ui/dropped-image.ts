export const IMAGE_FILE_NAME = 'benchtop-linux.image';

/** The file of a drop, if by its name it is a Linux image. */
export function droppedImage({ dataTransfer }: DragEvent): File | undefined {
  const [file, ...others] = dataTransfer?.files ?? [];
  return others.length === 0 && file?.name.endsWith('.image') ? file : undefined;
}

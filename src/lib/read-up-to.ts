/** Gives `undefined` as soon as the stream passes the limit, without reading the rest. */
export async function readUpTo(
  stream: ReadableStream<Uint8Array>,
  limit: number,
  onChunk?: () => void,
): Promise<Blob | undefined> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= limit;) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks as BlobPart[]);
    onChunk?.();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

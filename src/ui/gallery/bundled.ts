const FILES = import.meta.glob<string>('../../../fixtures/gallery/*.gz', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

export async function readBundled(file: string): Promise<Blob> {
  const content = await fetch(FILES[`../../../fixtures/gallery/${file}`] ?? file)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
  if (!content) throw new Error('The runs did not load. Check the connection, or reload the page.');
  return content;
}

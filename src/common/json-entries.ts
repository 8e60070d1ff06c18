import { JSONParser } from '@streamparser/json';
import { encodingOf } from './decode.ts';
import { InputError } from '../core/errors.ts';
import type { LargeFile } from '../core/pack.ts';

/** Small enough to parse between two frames. */
const CHUNK_BYTES = 2 ** 19;

type Entry = [key: string, value: unknown, within?: string | number];

async function* byteChunks(file: LargeFile): AsyncGenerator<Uint8Array> {
  if (file instanceof Blob) {
    for (let start = 0; start < file.size; start += CHUNK_BYTES)
      yield new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer());
    return;
  }
  const reader = (await fetch(file.url)).body?.getReader();
  try {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) yield next.value;
  } finally {
    await reader?.cancel();
  }
}

/** A file's text, piece by piece. */
async function* textChunks(file: LargeFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of byteChunks(file)) {
    decoder ??= new TextDecoder(encodingOf(bytes));
    yield decoder.decode(bytes, { stream: true });
  }
}

/** The start of a file's text, to recognise it by. */
export async function headOf(file: LargeFile): Promise<string> {
  for await (const chunk of textChunks(file)) return chunk;
  return '';
}

/** The members of a file's outermost list or object, or those at other `paths`, read only as far as asked for. */
export async function* jsonEntries(file: LargeFile, paths = ['$.*']): AsyncGenerator<Entry> {
  const parser = new JSONParser({ paths, keepStack: false });
  const ready: Entry[] = [];
  let [read, empty] = [0, true];
  parser.onValue = ({ key, value, stack }) => {
    ready.push([String(key), value, stack.at(-1)?.key]);
    read++;
  };
  const failure = (cause: string): Error =>
    new InputError(`${file.name} ${cause}${read > 0 ? ` after entry ${read}` : ''}. Get the file again.`);

  for await (const chunk of textChunks(file)) {
    empty = false;
    try {
      parser.write(chunk);
    } catch {
      throw failure(
        read === 0 && chunk.trimStart().startsWith('<') ? 'is an HTML page' : 'is not valid JSON',
      );
    }
    yield* ready.splice(0);
  }
  if (!parser.isEnded) throw failure(empty ? 'is empty' : 'is cut off');
}

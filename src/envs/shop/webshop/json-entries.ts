import { JSONParser } from '@streamparser/json';
import { encodingOf } from '../../../common/decode.ts';
import { InputError } from '../../../core/errors.ts';

/** Small enough to parse between two frames. */
const CHUNK_BYTES = 2 ** 19;

/** A file's text, piece by piece. */
export async function* textChunks(file: File): AsyncGenerator<string, undefined> {
  let decoder: TextDecoder | undefined;
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const bytes = new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer());
    decoder ??= new TextDecoder(encodingOf(bytes));
    yield decoder.decode(bytes, { stream: true });
  }
}

/** The members of a file's outermost list or object, read only as far as they are asked for. */
export async function* jsonEntries(file: File): AsyncGenerator<[key: string, value: unknown]> {
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  const ready: [string, unknown][] = [];
  let read = 0;
  parser.onValue = ({ key, value }) => {
    ready.push([String(key), value]);
    read++;
  };
  const failure = (cause: string): Error =>
    new InputError(`${file.name} ${cause}${read > 0 ? ` after entry ${read}` : ''}. Get the file again.`);

  for await (const chunk of textChunks(file)) {
    try {
      parser.write(chunk);
    } catch {
      throw failure(
        read === 0 && chunk.trimStart().startsWith('<') ? 'is an HTML page' : 'is not valid JSON',
      );
    }
    yield* ready.splice(0);
  }
  if (!parser.isEnded) throw failure(file.size === 0 ? 'is empty' : 'is cut off');
}

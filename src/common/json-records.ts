import { InputError, messageOf } from '../core/errors.ts';
import { MAX_STORED_DEPTH, nestsWithin } from '../core/json.ts';
import type { TextFile } from '../core/pack.ts';

/** One object of a data file, not yet parsed. */
export interface JsonRecord {
  /** The file and line, for error messages. */
  place: string;
  source: string;
}

const LINE_END = /\r\n?|\n/;
const STRING_OR_BRACKET = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|[{}[\]]|\r\n?|\n/g;
const WHOLE_OBJECT_LINE = /^[ \t]*\{.*\}[ \t]*$/m;

export function parseRecord({ place, source }: JsonRecord): unknown {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    throw new InputError(`${place}: this is not valid JSON, or it is cut off (${messageOf(error)}).`);
  }
  if (nestsWithin(value, MAX_STORED_DEPTH)) return value;
  throw new InputError(`${place}: this is nested more than ${MAX_STORED_DEPTH} deep, the limit.`);
}

/** The lines of a JSON Lines file that are not blank. */
export function jsonLines({ name, text }: TextFile): JsonRecord[] {
  return text
    .split(LINE_END)
    .map((source, index) => ({ place: `${name}, line ${index + 1}`, source }))
    .filter(({ source }) => source.trim() !== '');
}

/** The objects that open at one depth of nesting. One that never closes runs to the end of the file. */
function objectsAtDepth({ name, text }: TextFile, wanted: number): JsonRecord[] {
  const records: JsonRecord[] = [];
  let [depth, line, start, place] = [0, 1, 0, ''];
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '{' || token === '[') {
      if (depth++ === wanted) [start, place] = [index, `${name}, line ${line}`];
    } else if (token === '}' || token === ']') {
      if (--depth === wanted) records.push({ place, source: text.slice(start, index + 1) });
    } else if (!token.startsWith('"')) {
      line++;
    }
  }
  return depth > wanted ? [...records, { place, source: text.slice(start) }] : records;
}

/** The objects of a file that holds one on each line, a list of them, or just one. */
export function jsonRecords(file: TextFile): JsonRecord[] {
  const text = file.text.trimStart();
  if (text.startsWith('[')) {
    const records = objectsAtDepth(file, 1);
    // A fault inside a record is named with its line; only then is the list itself checked.
    [...records, { place: file.name, source: text }].forEach(parseRecord);
    return records;
  }
  const indented = /^\{\s*[\r\n]/.test(text) || !WHOLE_OBJECT_LINE.test(text);
  return indented ? objectsAtDepth(file, 0) : jsonLines(file);
}

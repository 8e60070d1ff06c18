import { isScalar, LineCounter, parseDocument, stringify, visit, YAMLParseError, type Document } from 'yaml';
import { InputError, messageOf } from '../../core/errors.ts';
import { isRecord, nestsWithin } from '../../core/json.ts';
import type { TextFile } from '../../core/pack.ts';
import { count } from '../../lib/words.ts';

const MAX_LENGTH = 5_000_000;
const MAX_DEPTH = 20;

/** The fields of an experiment, of one of its models, or of one of its agents. */
export type Fields = Record<string, unknown>;

export interface ExperimentFile {
  /** The experiment's name, its tasks, and the settings that all its agents start from. */
  shared: Fields;
  models: Fields[];
  agents: Fields[];
}

/** The library's own check takes minutes on a map of very many keys. */
function refuseDoubleKeys(document: Document): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const [start = 0, end = 0] = key.range ?? [];
        if (seen.has(key.value))
          throw new YAMLParseError([start, end], 'DUPLICATE_KEY', 'Map keys must be unique');
        seen.add(key.value);
      }
    },
  });
}

function parseText({ name, text }: TextFile): unknown {
  if (text.length > MAX_LENGTH)
    throw new InputError(
      `${name} has more than ${count(MAX_LENGTH, 'character')}, the limit for an experiment.`,
    );
  const lineCounter = new LineCounter();
  try {
    // Pretty errors quote the file, which may hold a key by mistake, and take long if there are many.
    const options = { merge: true, uniqueKeys: false, prettyErrors: false, lineCounter };
    const document = parseDocument(text.replaceAll('\r\n', '\n'), { ...options, logLevel: 'error' });
    if (document.errors[0]) throw document.errors[0];
    refuseDoubleKeys(document);
    return document.toJS();
  } catch (error) {
    if (error instanceof RangeError || (error as YAMLParseError).code === 'RESOURCE_EXHAUSTION')
      throw new InputError(`${name} is nested more than ${MAX_DEPTH} deep, so it is not an experiment.`);
    const place = error instanceof YAMLParseError && lineCounter.linePos(error.pos[0]);
    const at = place ? ` at line ${place.line}, column ${place.col}` : '';
    throw new InputError(`${name} is neither JSON nor YAML. ${messageOf(error)}${at}.`);
  }
}

/** Reads JSON or YAML. `pairsOf` checks the fields. */
export function readExperimentFile(file: TextFile): ExperimentFile {
  const content = parseText(file);
  if (!isRecord(content) || !nestsWithin(content, MAX_DEPTH))
    throw new InputError(
      `${file.name} is not an experiment: it should have the fields "packs" and "models".`,
    );
  const { models, agents = [{}], ...shared } = content;
  function list(field: string, entries: unknown, short: string): Fields[] {
    if (!Array.isArray(entries) || entries.length === 0)
      throw new InputError(`${file.name}: the field "${field}" should be a list with at least one entry.`);
    return entries.map((entry: unknown, index) => {
      if (typeof entry === 'string') return { [short]: entry };
      if (isRecord(entry)) return entry;
      throw new InputError(`${file.name}: entry ${index + 1} of "${field}" should be an object.`);
    });
  }
  return { shared, models: list('models', models, 'spec'), agents: list('agents', agents, 'agent') };
}

export function writeExperimentFile({ shared, models, agents }: ExperimentFile): string {
  return stringify({ ...shared, models, agents }, { aliasDuplicateObjects: false, lineWidth: 0 });
}

import { parse, stringify, type YAMLError } from 'yaml';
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

function parseText({ name, text }: TextFile): unknown {
  if (text.length > MAX_LENGTH)
    throw new InputError(
      `${name} has more than ${count(MAX_LENGTH, 'character')}, the limit for an experiment.`,
    );
  try {
    return parse(text.replaceAll('\r\n', '\n'), { merge: true, logLevel: 'error' });
  } catch (error) {
    if (error instanceof RangeError || (error as YAMLError).code === 'RESOURCE_EXHAUSTION')
      throw new InputError(`${name} is nested more than ${MAX_DEPTH} deep, so it is not an experiment.`);
    // The lines after the first quote the file, which may hold a key by mistake.
    const [cause = ''] = messageOf(error).split('\n');
    throw new InputError(`${name} is neither JSON nor YAML. ${cause.replace(/:$/, '.')}`);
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

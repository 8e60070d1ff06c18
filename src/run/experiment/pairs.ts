import { InputError, isNamed, messageOf } from '../../core/errors.ts';
import { count, shorten } from '../../lib/words.ts';
import { OPTIONS, readName, type RunFlags } from '../flags.ts';
import type { ExperimentFile, Fields } from './file.ts';
import { fieldOf, flagsOf, joinFlags, type Level } from './read-fields.ts';

const MAX_PAIRS = 500;
const MAX_NAME_LENGTH = 90;

/** One model with one agent: an entrant of the experiment. */
export interface Pair {
  model: string;
  agent: string;
  /** The name of its run. */
  name: string;
  flags: RunFlags & { pack: string[]; model: string };
}

interface Named {
  name: string;
  flags: RunFlags;
}

/** An error of the flags as one of the file: it names the place, and a field in place of its flag. */
export function inFile(place: string, error: unknown): unknown {
  if (!isNamed(error, 'InputError')) return error;
  const words = messageOf(error).replace(/(?<=^|\s)--([a-z-]+)/g, (typed, flag: string) =>
    Object.hasOwn(OPTIONS, flag) && !['offline', 'mirror'].includes(flag) ? `"${fieldOf(flag)}"` : typed,
  );
  return new InputError(`${place}: ${words}`);
}

function readLevel(fields: Fields, level: Level, place: string): RunFlags {
  try {
    const flags = flagsOf(fields, level);
    if (level === 'model' && !flags.model) throw new InputError('"spec" is missing, such as openai:MODEL.');
    if (level !== 'experiment' && (flags.name?.length ?? 0) > MAX_NAME_LENGTH)
      throw new InputError(`"name" may have at most ${MAX_NAME_LENGTH} characters.`);
    return { ...flags, name: readName(flags.name) };
  } catch (error) {
    throw inFile(place, error);
  }
}

/** What a model or an agent is called if it has no name. */
export function usualName({ model, agent = 'react' }: RunFlags): string {
  const name = model?.replace(/^[^:]*:(?=.)/, '') ?? (typeof agent === 'string' ? agent : agent.name);
  const isPath = model === undefined || /^(?:gguf|script):/.test(model);
  return shorten((isPath ? name.replace(/.*[\\/](?=.)/, '') : name).trim(), MAX_NAME_LENGTH);
}

/** Names differ in more than case, because they become the names of files. */
function nameAll(entries: Fields[], level: Level, source: string, inherited?: RunFlags): Named[] {
  const all = entries.map((fields, index) => readLevel(fields, level, `${source}, ${level} ${index + 1}`));
  const taken = new Set<string>();
  for (const { name } of all) {
    if (name === undefined) continue;
    if (taken.has(name.toLowerCase()))
      throw new InputError(`${source}: two ${level}s are named "${name}". Give each a name of its own.`);
    taken.add(name.toLowerCase());
  }
  return all.map((flags) => {
    const usual = usualName({ ...inherited, ...flags });
    let name = flags.name ?? usual;
    for (let copy = 2; !flags.name && taken.has(name.toLowerCase()); copy++) name = `${usual} ${copy}`;
    taken.add(name.toLowerCase());
    return { name, flags };
  });
}

export interface Experiment {
  title?: string;
  shared: RunFlags & { pack: string[] };
  /** Each model's agents come together, so that the model is loaded only once. */
  pairs: Pair[];
}

/** Every model with every agent. `source` names the file in errors. */
export function pairsOf(file: ExperimentFile, source: string): Experiment {
  const { name: title, pack = [], ...rest } = readLevel(file.shared, 'experiment', source);
  if (pack.length === 0)
    throw new InputError(`${source}: "packs" should name at least one pack, such as db.`);
  const size = file.models.length * file.agents.length;
  if (size > MAX_PAIRS)
    throw new InputError(
      `${source} has ${count(size, 'pair')} of a model and an agent. The limit is ${MAX_PAIRS}.`,
    );
  const shared = { ...rest, pack };
  const agents = nameAll(file.agents, 'agent', source, shared);
  const isOneAgent = agents.length === 1 && agents[0]?.flags.name === undefined;
  const pairs = nameAll(file.models, 'model', source).flatMap((model) =>
    agents.map((agent) => {
      const name = isOneAgent ? model.name : `${model.name} / ${agent.name}`;
      const flags = { ...joinFlags(joinFlags(shared, model.flags), agent.flags), name } as Pair['flags'];
      return { model: model.name, agent: agent.name, name, flags };
    }),
  );
  const twin = pairs.find(({ name }, index) => pairs.findIndex((other) => other.name === name) < index);
  if (twin)
    throw new InputError(`${source}: two pairs would be called "${twin.name}". Rename a model or an agent.`);
  return { title, shared, pairs };
}

import { wrap } from 'comlink';
import { headOf } from '../../../common/json-entries.ts';
import type { Streams } from '../../../core/environment.ts';
import { InputError, messageOf } from '../../../core/errors.ts';
import type { LargeFile } from '../../../core/pack.ts';
import { OFFICIAL_STEPS } from '../manifest.ts';
import type { readSteps } from './shards.ts';
import type { StepTask } from './task.ts';

const SHARD =
  /^\s*\[\s*\{(?:[^]*?,)?\s*"(?:annotation_id|confirmed_task|action_reprs|action_uid|raw_html|cleaned_html)"\s*:/;
const RANKS = /^\s*\{\s*(?:"(?:ranks|scores)"\s*:\s*\{\s*)?"[^"][^"_]*_[^"]+"\s*:\s*\{\s*"\d+"\s*:\s*-?\d/;
const PICKLE = /^scores.*\.pkl$/i;
const ARCHIVE = /^PK[^]*test_(?:domain|task|website)/;
const CONVERT = `python -c "import json,pickle; json.dump(pickle.load(open('scores_all_data.pkl','rb'))['ranks'], open('ranks.json','w'), default=int)"`;
/** Where AgentBench's image keeps the shards of each set. */
const FOLDERS: Record<string, string> = {
  'agentbench/browse': 'data_std',
  'agentbench/browse-dev': 'data_dev',
};

const pathOf = (file: LargeFile): string[] =>
  (('webkitRelativePath' in file && file.webkitRelativePath) || file.name).split(/[\\/]/);
const isPickle = (file: LargeFile): boolean => PICKLE.test(pathOf(file).at(-1) ?? '');
const isArchive = ({ name }: LargeFile): boolean => /\.zip$/i.test(name);

/** A shard is read as a stream, and may be read only in part. So a cut is looked for where it would be, at the end. */
async function checkEnd(file: LargeFile): Promise<void> {
  if (!(file instanceof Blob)) return;
  const end = await file.slice(-4096).text();
  if (!/\}[\s\0]*\][\s\0]*$/.test(end))
    throw new InputError(`${file.name} is cut off: its list of tasks never ends. Get the file again.`);
}

async function readInWorker(...order: Parameters<typeof readSteps>): Promise<StepTask[]> {
  const worker = new Worker(new URL('../../../../workers/mind2web.ts', import.meta.url), { type: 'module' });
  const crash = new Promise<never>(
    (_, reject) => (worker.onerror = () => reject(new Error('The reader of Mind2Web files did not load.'))),
  );
  try {
    return await Promise.race([wrap<typeof readSteps>(worker)(...order), crash]);
  } catch (error) {
    throw new InputError(messageOf(error));
  } finally {
    worker.terminate();
  }
}

export const streams: Streams<StepTask> = {
  async recognise(file) {
    const head = await headOf(file);
    if (SHARD.test(head)) return 'tasks';
    return RANKS.test(head) || isPickle(file) || (isArchive(file) && ARCHIVE.test(head)) ? 'aid' : undefined;
  },

  filesOf(pack, shards) {
    const own = shards.filter((shard) => pathOf(shard).includes(FOLDERS[pack] ?? ''));
    return own.length > 0 ? own : shards;
  },

  async read(shards, aids, pack) {
    const ranks = aids.filter((file) => !isPickle(file) && !isArchive(file));
    const [pickle, archive] = [aids.find(isPickle), aids.find(isArchive)];
    if (archive && shards.length === 0)
      throw new InputError(
        `${archive.name} is Mind2Web's locked archive. Unzip it with its authors' password, and give a shard from it.`,
      );
    if (pickle && ranks.length === 0)
      throw new InputError(
        `${pickle.name} is a Python pickle, which Benchtop does not read. Leave it out, or make JSON of it: ${CONVERT}`,
      );
    if (shards.length === 0)
      throw new InputError(`${ranks[0]?.name} holds Mind2Web's ranks, and no tasks. Give a shard too.`);
    for (const shard of shards) await checkEnd(shard);
    return readInWorker(shards, ranks, pack ? OFFICIAL_STEPS : undefined);
  },
};

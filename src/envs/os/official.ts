import { decodeFile } from '../../common/decode.ts';
import { messageOf } from '../../core/errors.ts';
import type { PackSource, PinnedFile } from '../../core/pack.ts';
import { describeDefects } from './defects.ts';
import { scriptFiles } from './official-files.ts';
import type { OsTask } from './task.ts';
import { readUpstreamFile } from './upstream.ts';

const TASK_FILE = /\/(?:(\d)\/)?(\w+)\.json$/;

/** A group's script files by their names in its tasks. One that cannot be had stops only the tasks that use it. */
async function readScripts(group: string, source: PackSource): Promise<Map<string, string | Error>> {
  const entries = scriptFiles(group).map(async ([name, file]): Promise<[string, string | Error]> => {
    try {
      return [name, decodeFile(file.name, await source.read(file)).text];
    } catch (error) {
      return [name, new Error(messageOf(error))];
    }
  });
  return new Map(await Promise.all(entries));
}

/** The tasks of one official file, under the ids of the paper's release. */
export async function loadOfficialFile(
  file: PinnedFile,
  release: 'v0.2' | 'fc',
  source: PackSource,
): Promise<OsTask[]> {
  const [, group, stem] = TASK_FILE.exec(file.name) ?? [];
  const [bytes, scripts] = await Promise.all([source.read(file), readScripts(group ?? 'dev', source)]);
  const findScript = (name: string): string | Error =>
    scripts.get(name) ?? new Error(`The script ${name} is unknown.`);
  return readUpstreamFile(decodeFile(file.name, bytes), release, findScript).map((task) => {
    const id = `${group ? `std-00${group}` : 'dev-001'}-${stem}-${task.id.padStart(5, '0')}`;
    const { flag, needsLinux } = describeDefects(id);
    return {
      ...task,
      id,
      kind: group && `group ${group}`,
      flag,
      engines: needsLinux ? ['linux'] : undefined,
    };
  });
}

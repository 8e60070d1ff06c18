import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import { DATA_PATH, type LocalFile } from '../run/launch-order.ts';
import { indexByHash, listFiles } from './disk.ts';

const STREAMED = /\.(?:json|pkl|zip)$/i;

/**
 * The local files that one run's page may fetch: those that were offered to it, and the files in the data folders, by
 * hash.
 */
export class LocalFiles {
  readonly #offered = new Map<string, string>();
  #index?: Promise<Map<string, string>>;

  constructor(private readonly dataFolders: string[]) {
    const missing = dataFolders.find((folder) => !existsSync(folder));
    if (missing) throw new InputError(`--data: there is no folder ${missing}.`);
  }

  offer(file: string, name = path.basename(file)): LocalFile {
    const url = `/local/${randomUUID()}`;
    this.#offered.set(url, path.resolve(file));
    return { name, url };
  }

  /** Offers the data files that the page may have to read as streams. */
  async offerData(): Promise<LocalFile[]> {
    const offered: LocalFile[] = [];
    for (const folder of this.dataFolders) {
      for (const file of await listFiles(folder))
        if (STREAMED.test(file))
          offered.push(this.offer(file, path.relative(path.dirname(path.resolve(folder)), file)));
    }
    return offered;
  }

  async find(pathname: string): Promise<string | undefined> {
    if (!pathname.startsWith(DATA_PATH)) return this.#offered.get(pathname);
    this.#index ??= indexByHash(this.dataFolders);
    return (await this.#index).get(pathname.slice(DATA_PATH.length));
  }
}

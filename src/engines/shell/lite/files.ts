import {
  InMemoryFs,
  type CpOptions,
  type CreateExclusiveOptions,
  type FileContent,
  type FsStat,
  type IFileSystem,
  type MkdirOptions,
  type RmOptions,
} from 'just-bash/browser';
import { DEFAULT_UMASK } from '../modes.ts';
import { fromBytes } from './process.ts';

type ByteString = Awaited<ReturnType<NonNullable<IFileSystem['readFileBytes']>>>;
type Encoding = Parameters<IFileSystem['writeFile']>[2];

const DISK_BYTES = 256 * 2 ** 20;
export const BLOCK_BYTES = 4096;

/** Devices that never end, such as `/dev/zero`. One read gets a fixed amount from them. */
export const DEVICES: Record<string, (length: number) => Uint8Array> = {
  '/dev/zero': (length) => new Uint8Array(length),
  '/dev/urandom': randomBytes,
  '/dev/random': randomBytes,
};
const DEVICE_READ_BYTES = 65_536;

function randomBytes(length: number): Uint8Array {
  return new Uint8Array(length).map(() => Math.random() * 256);
}

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

/**
 * just-bash's in-memory files, with the rules of Linux that it leaves out: a write keeps the file's mode, follows
 * links and needs its folder to exist; new files obey the umask; the empty path names nothing.
 */
export class Files implements IFileSystem {
  /** Writes made here bypass those rules, and are not recorded in `touched`. */
  readonly store = new InMemoryFs({}, { maxTotalBytes: DISK_BYTES });
  /** Every path that has been written, changed or removed. */
  readonly touched = new Set<string>();
  onchange?: (path: string) => void;
  umask = DEFAULT_UMASK;

  resolvePath = (base: string, path: string): string =>
    this.store.resolvePath(base, path || '/dev/null/none');
  exists = (path: string): Promise<boolean> => this.store.exists(path);
  readdir = (path: string): Promise<string[]> => this.store.readdir(path);
  readlink = (path: string): Promise<string> => this.store.readlink(path);
  realpath = (path: string): Promise<string> => this.store.realpath(path);
  getAllPaths = (): string[] => this.store.getAllPaths();
  stat = async (path: string): Promise<FsStat> => withFolderSize(await this.store.stat(path));
  lstat = async (path: string): Promise<FsStat> => withFolderSize(await this.store.lstat(path));

  readFile(path: string, options?: Parameters<IFileSystem['readFile']>[1]): Promise<string> {
    return this.store.readFile(path, options);
  }

  /** Without this, just-bash joins a redirection's input from single characters, at 20 times its size. */
  async readFileBytes(path: string): Promise<ByteString> {
    return fromBytes(await this.readFileBuffer(path)) as unknown as ByteString;
  }

  async readFileBuffer(path: string): Promise<Uint8Array> {
    return DEVICES[path]?.(DEVICE_READ_BYTES) ?? this.store.readFileBuffer(path);
  }

  async writeFile(path: string, content: FileContent, options?: Encoding): Promise<void> {
    await this.#write(path, (target) => this.store.writeFile(target, content, options));
  }

  async appendFile(path: string, content: FileContent, options?: Encoding): Promise<void> {
    await this.#write(path, (target) => this.store.appendFile(target, content, options));
  }

  async mkdir(path: string, options?: MkdirOptions): Promise<void> {
    if (options?.recursive) {
      if (await this.#isFolder(path)) return;
      await this.mkdir(parentOf(path), options);
    }
    const target = await this.#place(path);
    await this.store.mkdir(target);
    await this.chmod(target, 0o777 & ~this.umask);
  }

  async createExclusive(path: string, options: CreateExclusiveOptions): Promise<void> {
    await this.store.createExclusive(await this.#claim(path), options);
  }

  async rm(path: string, options?: RmOptions): Promise<void> {
    const target = await this.#place(path).catch(() => path);
    const inside = this.#tree(target);
    await this.store.rm(target, options);
    this.#touch(inside);
  }

  async cp(source: string, destination: string, options?: CpOptions): Promise<void> {
    const target = await this.#place(destination);
    await this.store.cp(await this.#place(source), target, options);
    this.#touch(this.#tree(target));
  }

  async mv(source: string, destination: string): Promise<void> {
    const [from, to] = [await this.#place(source), await this.#place(destination)];
    const inside = this.#tree(from);
    await this.store.mv(from, to);
    this.#touch([...inside, ...this.#tree(to)]);
  }

  async chmod(path: string, mode: number): Promise<void> {
    await this.store.chmod(await this.#claim(await this.realpath(path)), mode);
  }

  async utimes(path: string, accessed: Date, modified: Date): Promise<void> {
    await this.store.utimes(await this.#claim(await this.realpath(path)), accessed, modified);
  }

  async symlink(target: string, path: string): Promise<void> {
    await this.store.symlink(target, await this.#claim(path));
  }

  async link(existing: string, path: string): Promise<void> {
    await this.store.link(existing, await this.#claim(path));
  }

  async #write(path: string, write: (target: string) => Promise<void>): Promise<void> {
    if (path === '/dev/null' || path in DEVICES) return;
    const target = await this.realpath(path).catch(() => this.#place(path));
    const before = await this.store.stat(target).catch(() => undefined);
    if (before?.isDirectory) throw new Error(`EISDIR: Is a directory, '${path}'`);
    await write(target);
    await this.chmod(target, before?.mode ?? 0o666 & ~this.umask);
  }

  #isFolder(path: string): Promise<boolean> {
    return this.store.stat(path).then(
      ({ isDirectory }) => isDirectory,
      () => false,
    );
  }

  /** The path with links among its folders resolved. */
  async #place(path: string): Promise<string> {
    const folder = parentOf(path);
    if (!(await this.#isFolder(folder))) throw new Error(`ENOENT: No such file or directory, '${path}'`);
    return this.store.resolvePath(await this.realpath(folder), path.slice(path.lastIndexOf('/') + 1));
  }

  async #claim(path: string): Promise<string> {
    const target = await this.#place(path);
    this.#touch([target]);
    return target;
  }

  #tree(root: string): string[] {
    return this.getAllPaths().filter((path) => path === root || path.startsWith(`${root}/`));
  }

  #touch(paths: string[]): void {
    for (const path of paths) {
      this.touched.add(path);
      this.onchange?.(path);
    }
  }
}

function withFolderSize(info: FsStat): FsStat {
  return info.isDirectory ? { ...info, size: BLOCK_BYTES } : info;
}

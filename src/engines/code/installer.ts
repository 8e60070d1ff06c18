import { messageOf } from '../../core/errors.ts';
import type { PackSource } from '../../core/pack.ts';
import type { Files } from '../files/workspace.ts';
import type { Interpreter } from './interpreter.ts';
import { PACKAGES, type PythonPackage } from './python-packages.ts';

/** A `#` that a quotation mark follows may be in a string. */
const COMMENT = /#[^'"\n]*$/gm;

/**
 * The packages that code may come to import. Any mention outside a comment counts, also in a module of the workspace, so that no way
 * of writing an import is missed.
 */
function namedBy(code: string, files: Files): PythonPackage[] {
  const modules = [...files].filter(([path]) => path.endsWith('.py'));
  const text = [code, ...modules.map(([, bytes]) => new TextDecoder().decode(bytes))].join('\n');
  const live = text.replace(COMMENT, '');
  const named = PACKAGES.filter(({ name }) => new RegExp(`\\b${name}\\b`).test(live));
  return PACKAGES.filter((one) => named.includes(one) || named.some(({ brings }) => brings === one.name));
}

/** Brings Python's packages into one episode's interpreters, and remembers how that went. */
export class Installer {
  /** The version of each package that was loaded, by name. */
  readonly versions = new Map<string, string>();
  /** Why a package could not be had, by name. It stays listed if a later call gets it. */
  readonly missed = new Map<string, string>();
  /** The names of the wheels that each interpreter has. */
  readonly #loaded = new WeakMap<Interpreter, string[]>();

  constructor(private readonly read: PackSource['read']) {}

  /** Loads what the code names, and gives the names of the packages that could not be had. */
  async provide(interpreter: Interpreter, code: string, files: Files): Promise<string[]> {
    const loaded = this.#loaded.get(interpreter) ?? [];
    const wanted = namedBy(code, files).filter(({ wheels: [own] }) => !loaded.includes(own.name));
    const fetched = await Promise.all(wanted.map((one) => this.#fetch(one, loaded)));
    const had = wanted.filter((_, index) => fetched[index]);
    if (had.length > 0) {
      const wheels = new Map(fetched.flatMap((some) => some ?? []));
      await interpreter.load(
        wheels,
        had.map(({ name }) => name),
      );
      this.#loaded.set(interpreter, [...loaded, ...wheels.keys()]);
      for (const {
        name,
        wheels: [own],
      } of PACKAGES)
        if (wheels.has(own.name)) this.versions.set(name, own.name.split('-')[1] as string);
    }
    return wanted.filter((one) => !had.includes(one)).map(({ name }) => name);
  }

  async #fetch(
    { name, wheels }: PythonPackage,
    loaded: string[],
  ): Promise<[string, Uint8Array][] | undefined> {
    const needed = wheels.filter((wheel) => !loaded.includes(wheel.name));
    try {
      return await Promise.all(needed.map(async (wheel) => [wheel.name, await this.read(wheel)]));
    } catch (error) {
      this.missed.set(name, messageOf(error));
      return undefined;
    }
  }
}

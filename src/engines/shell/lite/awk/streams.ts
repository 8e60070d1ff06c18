import { CommandError } from '../options.ts';
import { decode, Process } from '../process.ts';

/** Input that is read one record at a time. */
export class Reader {
  #at = 0;

  constructor(private readonly text: string) {}

  /** Without a separator, blank lines end a record. */
  next(separator: RegExp | undefined): string | undefined {
    const { text } = this;
    while (!separator && text[this.#at] === '\n') this.#at++;
    if (this.#at >= text.length) return undefined;
    const regex = separator ?? /\n\n+|\n$/g;
    regex.lastIndex = this.#at;
    const found = regex.exec(text);
    regex.lastIndex = 0;
    const [from, to] = [this.#at, found?.[0] ? found.index : text.length];
    this.#at = to + (found?.[0].length ?? 0);
    return text.slice(from, to);
  }
}

/** The files and commands that a program has open. Output is held until its stream is closed. */
export class Streams {
  readonly #readers = new Map<string, Reader>();
  readonly #writers = new Map<string, { isCommand: boolean; bytes: string }>();
  readonly #exitCodes = new Map<string, number>();

  constructor(private readonly process: Process) {}

  /** A process whose output and errors are its own. */
  #child(): Process {
    const { name, context, machine } = this.process;
    return new Process(name, context, machine);
  }

  /** Runs a command whose output joins the program's, and gives its exit code. */
  async run(command: string, stdin = '', process = this.process): Promise<number> {
    for (const [name, { isCommand, bytes }] of this.#writers)
      if (!isCommand) await this.process.save(decode(name), bytes);
    return process.spawn(['sh', '-c', decode(command)], { stdin });
  }

  /** It is `undefined` for a file that cannot be read. */
  async reader(name: string, isCommand: boolean): Promise<Reader | undefined> {
    if (!this.#readers.has(name)) {
      const child = this.#child();
      if (isCommand) this.#exitCodes.set(name, await this.run(name, '', child));
      const text = isCommand ? child.stdout : await child.read(decode(name));
      if (text === undefined) return undefined;
      this.process.stderr += child.stderr;
      this.#readers.set(name, new Reader(text));
    }
    return this.#readers.get(name);
  }

  async write(bytes: string, redirection?: string, name = '/dev/stdout'): Promise<void> {
    const { process } = this;
    if (name === '/dev/stdout' || name === '/dev/stderr') await process.save(name, bytes);
    else {
      const writer = this.#writers.get(name) ?? (await this.#open(name, redirection));
      writer.bytes += bytes;
    }
    if ((this.#writers.get(name)?.bytes ?? process.stdout).length > process.context.limits.maxOutputSize)
      throw new CommandError('output size exceeded');
  }

  async #open(name: string, redirection?: string): Promise<{ bytes: string }> {
    const isCommand = redirection === '|';
    const bytes = (redirection === '>>' && (await this.#child().read(decode(name)))) || '';
    if (!isCommand && !(await this.#child().save(decode(name), bytes)))
      throw new CommandError(`cannot open "${decode(name)}" for output`);
    const writer = { isCommand, bytes };
    this.#writers.set(name, writer);
    return writer;
  }

  /** Gives the exit code of a command, 0 for a file, and -1 for what was not open. */
  async close(name: string): Promise<number> {
    const writer = this.#writers.get(name);
    this.#writers.delete(name);
    if (writer?.isCommand) return this.run(name, writer.bytes);
    if (writer) await this.process.save(decode(name), writer.bytes);
    return this.#readers.delete(name) || writer ? (this.#exitCodes.get(name) ?? 0) : -1;
  }

  async closeAll(): Promise<void> {
    for (const name of [...this.#writers.keys()]) await this.close(name);
  }
}

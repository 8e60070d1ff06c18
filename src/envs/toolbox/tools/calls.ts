import * as z from 'zod/mini';
import { shorten } from '../../../lib/words.ts';
import { check } from '../../../core/check.ts';
import { InputError, isNamed, messageOf } from '../../../core/errors.ts';
import type { Call, Tool } from '../../../core/tool.ts';
import type { Observation } from '../../../core/world.ts';
import { READ_ONLY, type Handlers, type Result, type ToolName } from '../tools.ts';

export const RESULT_LENGTH = 8000;
const AT_ONCE = 4;
export const MOST_CALLS = 20;

/**
 * Accepts `"5"` for 5, a single path for a list of one, and `null` for an omitted argument, because their meaning
 * is clear.
 */
function readArguments({ name, parameters }: Tool, args: unknown): Record<string, unknown> {
  if (typeof args !== 'object' || args === null || Array.isArray(args))
    throw new InputError(`The arguments of ${name} must be a JSON object.`);
  const given = Object.entries(parameters.shape).map(([key, schema]) => {
    const value = (args as Record<string, unknown>)[key] ?? undefined;
    const others =
      typeof value === 'string' ? [Number(value), [value]] : typeof value === 'number' ? [String(value)] : [];
    return [key, [value, ...others].find((reading) => z.safeParse(schema, reading).success) ?? value];
  });
  return check(parameters, Object.fromEntries(given), name);
}

function cut(text: string, offset: number, resumable: boolean): string {
  if (offset > 0 && offset >= text.length)
    throw new InputError(`The result has only ${text.length} characters.`);
  let end = offset + RESULT_LENGTH;
  if (end >= text.length) return text.slice(offset);
  if (/[\ud800-\udbff]/.test(text.charAt(end - 1))) end--;
  const rest = resumable ? ` For more, repeat the call with "offset": ${end}.` : '';
  return `${text.slice(offset, end)}\n[Cut at character ${end} of ${text.length}.${rest}]`;
}

/** Runs the calls of one episode by the toolbox's rules. */
export class Dispatcher {
  /**
   * The last long result of each tool that has side effects, so that reading the rest of it does not run the tool
   * again.
   */
  readonly #long = new Map<string, { args: string; result: Result }>();

  constructor(
    private readonly tools: Tool[],
    private readonly handlers: Partial<Handlers>,
  ) {}

  /** Read-only calls that follow each other run together, and any other runs alone. Results are in call order. */
  async run(calls: Call[]): Promise<Observation[]> {
    const results: Observation[] = [];
    const allowed = calls.slice(0, MOST_CALLS);
    while (results.length < allowed.length) {
      const next = allowed.slice(results.length, results.length + AT_ONCE);
      const alone = next.findIndex(({ tool }) => !READ_ONLY.includes(tool));
      const batch = alone < 0 ? next : next.slice(0, Math.max(1, alone));
      results.push(...(await Promise.all(batch.map((call) => this.#answer(call)))));
    }
    const refused = { text: `Error: not run, as a reply may make at most ${MOST_CALLS} calls.` };
    return calls.map((_, index) => results[index] ?? refused);
  }

  async #answer(call: Call): Promise<Observation> {
    try {
      return await this.#perform(call);
    } catch (error) {
      if (!isNamed(error, 'InputError')) throw error;
      return { text: `Error: ${shorten(messageOf(error), 1000)}`.toWellFormed() };
    }
  }

  async #perform({ tool: name, args: given }: Call): Promise<Observation> {
    const tool = this.tools.find((candidate) => candidate.name === name);
    const handler = tool && (this.handlers[name as ToolName] as (args: unknown) => Result | Promise<Result>);
    if (!tool || !handler) throw new InputError(`There is no tool named "${shorten(name, 60)}".`);
    const { offset = 0, ...args } = readArguments(tool, given) as { offset?: number };

    const kept = this.#long.get(name);
    const result = offset > 0 && kept?.args === JSON.stringify(args) ? kept.result : await handler(args);
    const { text, images } = typeof result === 'string' ? { text: result, images: undefined } : result;
    if (text.length > RESULT_LENGTH && !READ_ONLY.includes(name))
      this.#long.set(name, { args: JSON.stringify(args), result });
    else this.#long.delete(name);
    const shown = cut(text, offset, 'offset' in tool.parameters.shape).toWellFormed();
    return { text: shown.trim() ? shown : '(empty)', ...(images && { images }) };
  }
}

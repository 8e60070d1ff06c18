import * as z from 'zod/mini';
import { check } from '../../core/check.ts';
import { InputError, isNamed, messageOf } from '../../core/errors.ts';
import { isRecord, parseJson } from '../../core/json.ts';
import type { Call } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import type { HostedModule } from '../../engines/module/host.ts';
import { shorten } from '../../lib/words.ts';
import { CUT_OFF } from '../kit/cut-off.ts';
import { fail, outcomeOf } from '../kit/verdict.ts';
import { grade } from './grader.ts';
import type { HomemadeScene } from './scene.ts';
import { FINISH, type HomemadeTask } from './task.ts';
import { toolsOf } from './tools.ts';

const ranSchema = z.object({ text: z.string(), scene: z.string() });

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(given.map(([key, inner]) => [key, withoutNulls(inner)]));
}

/** A fault of the module rejects, so the episode is `error`. A fault of the agent is an observation. */
export class HomemadeWorld implements World {
  #scene = '';

  constructor(
    private readonly task: HomemadeTask,
    private readonly hosted: HostedModule,
    private readonly seed: number,
  ) {}

  async start(): Promise<Turn> {
    const { position, request, module } = this.task;
    const scene = await this.hosted.call('start', [position, this.seed], ['tasks', position, 'state']);
    return { say: { text: request }, scene: { ...this.#changed(String(scene)), rules: module.instructions } };
  }

  async act({ calls, unread }: Action): Promise<Turn> {
    if (unread?.reminder) return { say: { text: unread.reminder } };
    if (unread) return { outcome: outcomeOf('invalid-format', fail(unread.problem)) };
    const observations: Observation[] = [];
    let scene = this.#scene;
    for (const { tool, args: given } of calls) {
      const args = this.#argumentsOf({ tool, args: given });
      if (typeof args === 'string') observations.push({ text: `Error: ${args}` });
      else if (tool === FINISH)
        return { observations, scene: this.#lastScene(scene), outcome: await this.#check(args.answer) };
      else {
        const ran = check(
          ranSchema,
          await this.hosted.call('run', [{ tool, args }], ['tools', tool, 'run']),
          tool,
        );
        observations.push({ text: ran.text });
        scene = ran.scene;
      }
    }
    return { observations, scene: this.#changed(scene) };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return { outcome: outcomeOf(status, fail(CUT_OFF[status])), scene: this.#lastScene(this.#scene) };
  }

  async close(): Promise<void> {
    this.hosted.close();
  }

  /** A call's arguments as its schema has them, or a sentence that says what is wrong. */
  #argumentsOf({ tool: name, args }: Call): Record<string, unknown> | string {
    const tools = toolsOf(this.task);
    const tool = tools.find((candidate) => candidate.name === name);
    try {
      if (!tool)
        throw new InputError(
          `There is no tool "${shorten(name, 40)}". There are: ${tools.map((each) => each.name).join(', ')}.`,
        );
      if (!isRecord(args)) throw new InputError(`${name} takes its arguments as a JSON object.`);
      // Models write `null` for an argument that they leave out, and an answer as a bare number.
      const mended = Object.entries(withoutNulls(args) as object).map(([key, value]) => [
        key,
        name === FINISH && typeof value !== 'object' ? String(value) : value,
      ]);
      return tool.parameters.safeParse(args).data ?? check(tool.parameters, Object.fromEntries(mended), name);
    } catch (error) {
      if (!isNamed(error, 'InputError')) throw error;
      return messageOf(error);
    }
  }

  async #check(answer: unknown): Promise<Turn['outcome']> {
    const path = ['tasks', this.task.position, 'check'];
    const given = await this.hosted.call('check', [this.task.position, answer], path);
    return outcomeOf('completed', grade(given, this.hosted.module.placeOf(path)));
  }

  #lastScene(json: string): HomemadeScene {
    const { solution, module } = this.task;
    const deeds = solution?.filter(({ tool }) => !module.tools[tool]?.readOnly);
    return { state: parseJson(json) ?? null, solution: deeds };
  }

  #changed(json: string): HomemadeScene | undefined {
    if (json === this.#scene) return undefined;
    this.#scene = json;
    return { state: parseJson(json) ?? null };
  }
}

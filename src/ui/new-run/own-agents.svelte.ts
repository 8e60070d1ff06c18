import * as z from 'zod/mini';
import { valueIf } from '../../core/check.ts';
import { freeName } from '../../lib/free-name.ts';
import { recall, recallAll, remember } from '../preferences.ts';

export const agentSchema = z.object({ name: z.string(), code: z.string() });
export type OwnAgent = z.infer<typeof agentSchema>;

/** Each agent is kept under a name of its own, so that restoring a backup adds those that are missing. */
export const PREFIX = 'agents.';
const stored = (): OwnAgent[] => recallAll(PREFIX).flatMap((value) => valueIf(agentSchema, value) ?? []);

/** The agents that the user has written or dropped. They are kept as they are typed, so that a reload loses nothing. */
class OwnAgents {
  all = $state.raw(stored());
  #chosen = $state(valueIf(z.string(), recall('agent')));

  constructor() {
    addEventListener('storage', ({ key }) => this.catchUp(key ?? ''));
  }

  get chosen(): OwnAgent | undefined {
    return this.all.find(({ name }) => name === this.#chosen) ?? this.all.at(-1);
  }

  choose(name: string): void {
    remember('agent', (this.#chosen = name));
  }

  /** Saves an agent over any of that name, and chooses it. */
  put(agent: OwnAgent): void {
    const index = this.all.findIndex(({ name }) => name === agent.name);
    this.all = index < 0 ? [...this.all, agent] : this.all.with(index, agent);
    remember(PREFIX + agent.name, agent);
    this.choose(agent.name);
  }

  /** The same, but under another name if that one is taken by other code. */
  add({ name, code }: OwnAgent): void {
    const isTaken = (free: string): boolean =>
      this.all.some((other) => other.name === free && other.code !== code);
    this.put({ name: freeName(name, isTaken), code });
  }

  remove({ name }: OwnAgent): void {
    this.all = this.all.filter((other) => other.name !== name);
    remember(PREFIX + name, undefined);
  }

  /** Takes in the stored agents that this tab lacks, as after a backup is restored, and one that another tab has `edited`. */
  catchUp(edited = ''): void {
    const fresh = stored().filter(
      ({ name }) => edited.endsWith(`.${PREFIX}${name}`) || this.all.every((own) => own.name !== name),
    );
    this.all = Object.values(
      Object.fromEntries([...this.all, ...fresh].map((agent) => [`.${agent.name}`, agent])),
    );
  }
}

export const ownAgents = new OwnAgents();

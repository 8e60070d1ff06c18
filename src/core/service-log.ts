import type { LoggedTurn, ServiceCall } from './episode.ts';
import { sameJson } from './json.ts';
import type { Turn } from './world.ts';

/** Outside services by name, such as a second model. */
export type Services = Record<string, (request: unknown, signal: AbortSignal) => Promise<unknown>>;

/** Stands between a world and its services: logs every answer, and serves logged answers on a replay. */
export class ServiceLog {
  #calls: ServiceCall[] = [];
  #stored: ServiceCall[] = [];

  constructor(
    private readonly services: Services,
    private readonly signal: AbortSignal,
  ) {}

  async ask(name: string, request: unknown): Promise<unknown> {
    const index = this.#stored.findIndex((call) => call.name === name && sameJson(call.request, request));
    const [stored] = index < 0 ? [] : this.#stored.splice(index, 1);
    const answer = stored ? stored.answer : await this.#askLive(name, request);
    this.#calls.push({ name, request, answer });
    return answer;
  }

  /** Lets the world make a turn, and attaches the answers it used. `stored` is the same turn of an earlier play. */
  async during(makeTurn: () => Promise<Turn>, stored?: LoggedTurn): Promise<LoggedTurn> {
    this.#calls = [];
    this.#stored = [...(stored?.services ?? [])];
    const turn = await makeTurn();
    return this.#calls.length > 0 ? { ...turn, services: this.#calls } : turn;
  }

  #askLive(name: string, request: unknown): Promise<unknown> {
    const service = this.services[name];
    if (!service) throw new Error(`This task needs the service "${name}", which the run does not provide.`);
    return service(request, this.signal);
  }
}

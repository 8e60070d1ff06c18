import type { Log, LoggedTurn, Step } from './episode.ts';

/** The turns so far, the opening first. */
export function turnsOf({ opening, steps, closing }: Log): LoggedTurn[] {
  return [opening, ...steps.map((step) => step.turn), closing].filter((turn) => turn !== undefined);
}

/** The texts that the calls of these steps gave. */
export function resultsOf(steps: Step[]): string[] {
  return steps.flatMap(({ turn }) => turn.observations?.map(({ text }) => text) ?? []);
}

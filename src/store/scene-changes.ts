import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import { InputError } from '../core/errors.ts';
import type { Step } from '../core/episode.ts';
import { isRecord } from '../core/json.ts';

/** Most of a scene is as it was a step before. So a run file has `sceneChange` in its place, where that is shorter. */

/** So many changes may follow a whole scene. This bounds what a short line can grow to when it is read. */
const MOST_IN_A_ROW = 30;
const SAME = 'same';

const newValue = z.object({ is: z.unknown() });
const index = z.int().check(z.gte(0));
/** A list is made of new items and of ranges of the earlier list, which come in their order. */
const listChange = z.array(z.union([z.tuple([index, index]), newValue]));
const changeSchema = z.record(z.string(), z.union([z.literal(SAME), listChange, newValue]));

type Scene = Record<string, unknown>;
type Change = z.infer<typeof changeSchema>;

const lengthOf = (value: unknown): number => JSON.stringify(value).length;

function changeOfList(before: unknown[], now: unknown[]): z.infer<typeof listChange> {
  const texts = before.map((item) => JSON.stringify(item));
  const places = new Map(texts.map((text, place) => [text, place]));
  const pieces: z.infer<typeof listChange> = [];
  let used = 0;
  for (const item of now) {
    const [text, last] = [JSON.stringify(item), pieces.at(-1)];
    const place = texts[used] === text ? used : (places.get(text) ?? -1);
    if (place < used) pieces.push({ is: item ?? null });
    else if (place === used && Array.isArray(last)) last[1] = ++used;
    else pieces.push([place, (used = place + 1)]);
  }
  return pieces;
}

function changeOfField(before: unknown, now: unknown): Change[string] {
  if (JSON.stringify(before) === JSON.stringify(now)) return SAME;
  const whole = { is: now };
  const pieces = Array.isArray(before) && Array.isArray(now) && changeOfList(before, now);
  return pieces && lengthOf(pieces) < lengthOf(whole) ? pieces : whole;
}

function changeOf(before: unknown, now: unknown): Change | undefined {
  // The schema would drop a field of that name.
  if (!isRecord(before) || !isRecord(now) || Object.hasOwn(now, '__proto__')) return undefined;
  const fields = Object.entries(now).filter(([, value]) => value !== undefined);
  const change = Object.fromEntries(
    fields.map(([name, value]) => [name, changeOfField(before[name], value)]),
  );
  return lengthOf({ sceneChange: change }) < lengthOf({ scene: now }) ? change : undefined;
}

/** The steps as a run file has them. The last keeps its whole scene, for programs that know nothing of changes. */
export function withSceneChanges(steps: Step[], opening: unknown): object[] {
  let [before, inARow] = [opening, 0];
  return steps.map((step, place) => {
    const { scene, ...turn } = step.turn;
    if (scene === undefined) return step;
    const sceneChange = inARow < MOST_IN_A_ROW && place < steps.length - 1 && changeOf(before, scene);
    [before, inARow] = [scene, sceneChange ? inARow + 1 : 0];
    return sceneChange ? { ...step, turn: { ...turn, sceneChange } } : step;
  });
}

/** Gives `undefined` if the change does not fit the earlier value. */
function changedField(before: unknown, change: Change[string]): unknown {
  if (change === SAME) return before;
  if (!Array.isArray(change)) return change.is;
  if (!Array.isArray(before)) return undefined;
  const bounds = [...change.flatMap((piece) => (Array.isArray(piece) ? piece : [])), before.length];
  if (bounds.some((bound, place) => bound < (bounds[place - 1] ?? 0))) return undefined;
  return change.flatMap((piece) =>
    Array.isArray(piece) ? (before.slice(...piece) as unknown[]) : [piece.is],
  );
}

function changed(before: Scene, change: Change): Scene | undefined {
  const fields = Object.entries(change).map(([name, own]) => [
    name,
    changedField(Object.hasOwn(before, name) ? before[name] : undefined, own),
  ]);
  return fields.some(([, value]) => value === undefined) ? undefined : (Object.fromEntries(fields) as Scene);
}

/** Gives the steps of a line, which are not checked yet, their whole scenes again. */
export function restoreScenes(steps: unknown, opening: unknown, place: string): void {
  let [before, inARow] = [isRecord(opening) ? opening.scene : undefined, 0];
  for (const [number, step] of (Array.isArray(steps) ? (steps as unknown[]) : []).entries()) {
    const turn = isRecord(step) && isRecord(step.turn) ? step.turn : {};
    if (turn.scene !== undefined) [before, inARow] = [turn.scene, 0];
    else if (turn.sceneChange !== undefined) {
      const field = `${place}, "sceneChange" of step ${number + 1}`;
      const change = check(changeSchema, turn.sceneChange, field);
      before = turn.scene =
        isRecord(before) && inARow++ < MOST_IN_A_ROW ? changed(before, change) : undefined;
      if (!before) throw new InputError(`${field}: it does not fit the scenes before it.`);
    }
  }
}

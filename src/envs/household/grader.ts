import { count } from '../../lib/words.ts';
import { progress } from '../kit/progress.ts';
import type { Verdict } from '../kit/verdict.ts';
import { adjectiveOf } from './world/kinds.ts';
import type { Room } from './world/room.ts';

/** Describes the first part of the goal that has not been met. */
function describeShortfall({ game, things, seen, held, opened }: Room): string {
  const { item, count: needed, states, place, underLamp } = game.goal;
  const wanted = things.filter(({ type }) => type === item);
  const taken = wanted.filter(({ takenFrom }) => takenFrom.size > 0);

  if (taken.length < needed) {
    const noun = taken.length === 0 ? `any ${item}` : `a second ${item}`;
    const spots = wanted
      .filter((thing) => !taken.includes(thing))
      .flatMap(({ receptacles }) => [...receptacles]);
    const passed = spots.find((spot) => seen.has(spot));
    if (passed) return `The agent never picked up ${noun}, though it saw one at the ${passed}.`;
    return `The agent never found ${noun}. ${spots[0] ? `One was at the ${spots[0]}.` : 'None is within reach.'}`;
  }
  const missing = states.find((state) => !wanted.some(({ traits }) => traits.has(state)));
  if (missing) return `No ${item} was ${adjectiveOf(missing)} at the end.`;
  if (underLamp) {
    const isLit = things.some(({ type, traits }) => type === place && traits.has('istoggled'));
    return isLit
      ? `The agent never held the ${item} beside the lit ${place}.`
      : `The ${place} was never turned on.`;
  }
  if (game.olderRules && opened.size > 0 && !held) return `The ${[...opened].join()} was left open.`;
  const described = [...states.map(adjectiveOf), item].join(' ');
  return needed === 2
    ? `No ${place} held two of the ${item} at once.`
    : `No ${described} was in or on any ${place}.`;
}

/** Whether the wanted item was seen, was picked up, and was put in each state that the goal asks for. */
function milestones({ game, things, seen }: Room): boolean[] {
  const wanted = things.filter(({ type }) => type === game.goal.item);
  const taken = wanted.filter(({ takenFrom }) => takenFrom.size > 0);
  return [
    taken.length > 0 || wanted.some(({ receptacles }) => [...receptacles].some((spot) => seen.has(spot))),
    ...Array.from({ length: game.goal.count }, (_, index) => taken.length > index),
    ...game.goal.states.map((state) => taken.some(({ traits }) => traits.has(state))),
  ];
}

interface Play {
  /** False if a rule ended the game, which loses it even when the goal was reached. */
  won: boolean;
  commands: number;
  /** How many of the commands were not available, so that the most similar one ran. */
  snapped: number;
}

export function grade(room: Room, { won, commands, snapped }: Play): Verdict {
  const finding = won
    ? `The goal was reached in ${count(commands, 'command')}.`
    : room.isWon()
      ? 'That loses the game, though the goal was reached.'
      : describeShortfall(room);
  const note = ` ${count(snapped, 'command was', 'commands were')} not on the list, and the most similar one ran.`;
  return {
    score: Number(won),
    reason: snapped > 0 ? finding + note : finding,
    metrics: { 'snapped commands': snapped, progress: progress(won, milestones(room)) },
  };
}

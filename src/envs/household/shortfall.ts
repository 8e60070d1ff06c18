import { adjectiveOf } from './kinds.ts';
import type { Room } from './room.ts';

/** The first thing that stands between a room and its goal, in words. */
export function describeShortfall({ game, things, seen, held, opened }: Room): string {
  const { item, count, states, place, underLamp } = game.goal;
  const wanted = things.filter(({ type }) => type === item);
  const taken = wanted.filter(({ takenFrom }) => takenFrom.size > 0);

  if (taken.length < count) {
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
  return count === 2
    ? `No one ${place} held two of the ${item}.`
    : `No ${described} was in or on any ${place}.`;
}

/** Whether the wanted item was seen, was picked up, and was put in each state that the goal asks for. */
export function milestones({ game, things, seen }: Room): boolean[] {
  const wanted = things.filter(({ type }) => type === game.goal.item);
  const taken = wanted.filter(({ takenFrom }) => takenFrom.size > 0);
  return [
    taken.length > 0 || wanted.some(({ receptacles }) => [...receptacles].some((spot) => seen.has(spot))),
    ...Array.from({ length: game.goal.count }, (_, index) => taken.length > index),
    ...game.goal.states.map((state) => taken.some(({ traits }) => traits.has(state))),
  ];
}

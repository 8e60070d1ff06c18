const id = (type, number = 1) => `${type}_bar_${number}`;

const receptacle = (type, place) =>
  `(receptacleType ${id(type)} ${type}Type) (receptacleAtLocation ${id(type)} ${id('loc', place)})`;

const item = (type, number, holder, place, ...traits) =>
  [
    `(objectType ${id(type, number)} ${type}Type)`,
    `(inReceptacle ${id(type, number)} ${id(holder)})`,
    `(objectAtLocation ${id(type, number)} ${id('loc', place)})`,
    ...['pickupable', ...traits].map((trait) => `(${trait} ${id(type, number)})`),
  ].join(' ');

/** A small kitchen in ALFWorld's format. */
export const PROBLEM = `(define (problem small) (:domain alfred)
(:init
  (atLocation agent1 ${id('loc', 9)})
  ${receptacle('Fridge', 1)} (openable ${id('Fridge')})
  ${receptacle('CounterTop', 2)} ${receptacle('Microwave', 2)} (openable ${id('Microwave')})
  ${item('Egg', 1, 'Fridge', 1, 'heatable', 'coolable', 'sliceable')}
  ${item('Egg', 2, 'Fridge', 1, 'heatable', 'coolable', 'sliceable')}
  ${item('Knife', 1, 'CounterTop', 2)}
  (canContain CounterTopType EggType) (canContain FridgeType EggType) (canContain CounterTopType KnifeType)
)
(:goal (exists (?r - receptacle ?o - object)
  (and (objectType ?o EggType) (receptacleType ?r CounterTopType) (isHot ?o) (inReceptacle ?o ?r)))))`;

export const gameFile = (
  problem = PROBLEM,
  grammar = '"rhs": "Your task is to: put a hot egg in countertop."',
) => ({
  name: 'small/game.tw-pddl',
  text: JSON.stringify({ pddl_domain: '', grammar, pddl_problem: problem }),
});

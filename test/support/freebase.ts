/** Invented, so that the gold solution of the first official question leads to its answer, and no other does. */
export const FIRST_ANSWER = [
  ['m.05t073s', 'biology.pedigreed_animal.breed', 'm.breed'],
  ...['m.breed', 'm.0km5c'].flatMap((breed) =>
    ['m.04kqpjd', 'm.04kpkld'].map((trait) => [breed, 'biology.animal_breed.temperament', trait]),
  ),
];

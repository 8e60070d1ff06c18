import { LEVEL_1 } from '../../../../fixtures/puzzles/level1.ts';
import { LEVEL_2 } from '../../../../fixtures/puzzles/level2.ts';
import { LEVEL_3 } from '../../../../fixtures/puzzles/level3.ts';
import { NAMES, type Puzzle } from '../../../../fixtures/puzzles/puzzle.ts';
import { TOPICS } from '../../../../fixtures/puzzles/topics.ts';
import { Random } from '../../../core/random.ts';
import type { Fact, PuzzleTask } from '../task.ts';

const HINTED_TOPICS = 2;

function factsOf({ keys, yes, no }: Puzzle): Fact[] {
  const plain = (facts: Puzzle['yes'], truth: boolean): Fact[] =>
    Object.entries(facts).map(([pattern, say]) => ({ when: [pattern], yes: truth, say }));
  return [
    ...keys.map(({ when, say }, key) => ({ when, yes: true, say, key })),
    ...plain(yes, true),
    ...plain(no, false),
  ];
}

function makeTask(puzzle: Puzzle, level: number, random: Random): PuzzleTask {
  const story = puzzle.story.replace(/\{(she|he)\}/, (_, pronoun: keyof typeof NAMES) =>
    random.pick(NAMES[pronoun]),
  );
  const matters = puzzle.matters.split(' ');
  const hinted = matters.slice(0, HINTED_TOPICS).map((topic) => TOPICS[topic]?.[0].toLowerCase());
  return {
    id: puzzle.id,
    title: story,
    level,
    language: 'en',
    story,
    truth: puzzle.truth,
    given: [],
    keys: puzzle.keys.map(({ say }) => say),
    blankLines: 0,
    offline: { facts: factsOf(puzzle), matters, also: puzzle.also },
    hint: level === 1 ? `Hint: ask about ${hinted.join(', and about ')}.` : undefined,
    solution: puzzle.keys.map(({ ask }) => ask),
  };
}

/** The built-in pack. The puzzles are written, not generated, so a seed changes only the names in them. */
export function generate(seed: number): PuzzleTask[] {
  return [LEVEL_1, LEVEL_2, LEVEL_3].flatMap((puzzles, index) =>
    puzzles.map((puzzle) => makeTask(puzzle, index + 1, new Random('puzzles', seed, puzzle.id))),
  );
}

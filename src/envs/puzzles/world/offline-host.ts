import { TOPICS } from '../../../../fixtures/puzzles/topics.ts';
import { count } from '../../../lib/words.ts';
import { claimsOf, clausesOf, DENIAL, isSentence, type Claim } from './claims.ts';
import type { Host, Ruling } from './host.ts';
import { matchPattern, phrasesIn, stemsOf, wordsOf } from './patterns.ts';
import type { Fact, PuzzleTask } from '../task.ts';

type Puzzle = Pick<PuzzleTask, 'story' | 'truth' | 'keys'> & { offline: NonNullable<PuzzleTask['offline']> };

const MAX_WORDS = 100;
const MAX_REFUSALS = 3;
const OPEN_QUESTION = /^\W*(?:who|what|why|how|when|where|which)\b[^,]*$/i;
/** A sentence that only names a thing, such as "Is it about salt?" or "Is it salt?", says nothing of it. */
const NAMING =
  /\b(?:about|involve[ds]?|matters?|related?|important|relevant|connected)\b|to do with|into it|^\W*\w+ it \w+\W*$/i;
/** A statement that touches this many key points is an explanation, which may have words that the host does not know. */
const EXPLANATION_KEYS = 3;

/** Hints and replies name topics such as "a game or contest". To repeat one is not to ask two questions. */
const TOPIC_NAME = new RegExp(
  Object.values(TOPICS)
    .flatMap(([name]) => (name.includes(' or ') ? name.replace(/^An? /, '') : []))
    .join('|'),
  'gi',
);

const REFUSAL: Ruling = {
  verdict: 'refused',
  reply: `Ask one question that can be answered yes or no, as a whole sentence of at most ${MAX_WORDS} words and without "or".`,
};
const UNKNOWN: Ruling = {
  verdict: 'unknown',
  reply: 'I cannot answer that. Try another angle, or other words.',
};
const ONE_WORD: Ruling = {
  verdict: 'yes',
  reply: 'Yes. That comes into it. To earn a key point, say what part it plays.',
};

const neither = (more: string): Ruling => ({
  verdict: 'irrelevant',
  reply: `I cannot say yes or no to that${more}`,
});

function isOneQuestion(question: string): boolean {
  const words = wordsOf(question);
  return (
    isSentence(words) &&
    words.length <= MAX_WORDS &&
    question.normalize('NFKC').split('?').length <= 2 &&
    !wordsOf(question.replace(TOPIC_NAME, ' ')).includes('or') &&
    !OPEN_QUESTION.test(question)
  );
}

/** The facts that a text is about, the best fit first. */
function factsIn(facts: Fact[], text: string): Fact[] {
  const stems = stemsOf(wordsOf(text));
  const fit = ({ when }: Fact): number => Math.max(0, ...when.map((pattern) => matchPattern(pattern, stems)));
  return facts.filter(fit).sort((a, b) => fit(b) - fit(a));
}

const keysAmong = (facts: Fact[]): Fact[] => facts.filter(({ yes, key }) => yes && key !== undefined);

/** The claims of a text that nothing true bears out. `fitting` are the true facts that it is about. */
function doubtsAbout({ story, truth, offline }: Puzzle, text: string, fitting: Fact[]): Claim[] {
  const sayings = offline.facts.filter(({ yes }) => yes).map(({ say }) => say);
  const phrases = [...fitting.flatMap(({ when }) => when), offline.also ?? ''].flatMap(phrasesIn);
  const known = new Set([story, truth, ...sayings, ...phrases].flatMap(claimsOf).map(({ id }) => id));
  return claimsOf(text).filter(({ id }) => !known.has(id));
}

function ruleOnTopic({ offline }: Puzzle, question: string): Ruling {
  const stems = stemsOf(wordsOf(question));
  const [topic, [name] = []] =
    Object.entries(TOPICS).find(([, [, words]]) => matchPattern(words, stems)) ?? [];
  if (!topic) return UNKNOWN;
  return offline.matters.includes(topic)
    ? neither(`, but you are near something. ${name} matters here.`)
    : { verdict: 'irrelevant', reply: `${name} is not the key to this.` };
}

function award({ keys: all }: Puzzle, points: Fact[], found: ReadonlySet<number>): Ruling {
  const fresh = points.filter(({ key = -1 }) => !found.has(key)).sort((a, b) => (a.key ?? 0) - (b.key ?? 0));
  const [key, ...furtherKeys] = fresh.flatMap((fact) => fact.key ?? []);
  const said = (fresh.length > 0 ? fresh : points.slice(0, 1)).map(({ say }) => say);
  const left = `${count(all.length - found.size - fresh.length, 'key point remains', 'key points remain')}.`;
  return {
    verdict: 'yes',
    reply: ['Yes.', ...said, left].join(' '),
    key,
    ...(furtherKeys.length > 0 && { furtherKeys }),
  };
}

/** The key points of a whole explanation. A clause that denies something true counts for nothing. */
function explained(puzzle: Puzzle, text: string): Fact[] | undefined {
  const { facts } = puzzle.offline;
  const doubts = (part: string): Claim[] => doubtsAbout(puzzle, part, keysAmong(facts));
  if (claimsOf(text).some(({ id }) => id === DENIAL)) return undefined;
  const affirmed = clausesOf(text).filter((clause) => !doubts(clause).some(({ negated }) => negated));
  const fitting = factsIn(facts, affirmed.join(''));
  // Some words of a wrong guess occur in the truth too.
  const harmless = factsIn(facts, [puzzle.story, puzzle.truth, ...puzzle.keys].join(' '));
  const isSound =
    fitting.every((fact) => fact.yes || harmless.includes(fact)) &&
    doubts(text).length * 3 <= claimsOf(text).length;
  return isSound && keysAmong(fitting).length >= EXPLANATION_KEYS ? keysAmong(fitting) : undefined;
}

/**
 * The host says Yes only if it can bear out every word that claims something. Word matching can still misread a
 * question, so a reply says which fact it is about.
 */
export function ruleOffline(puzzle: Puzzle, question: string, found: ReadonlySet<number>): Ruling {
  if (!isOneQuestion(question)) return REFUSAL;
  const whole = explained(puzzle, question);
  if (whole) return award(puzzle, whole, found);

  const fitting = factsIn(puzzle.offline.facts, question);
  const [best] = fitting;
  if (!best) return ruleOnTopic(puzzle, question);
  const claims = claimsOf(question);
  // A wrong guess wins over a true fact, so that a list of guesses achieves nothing.
  const wrong = fitting.find(({ yes }) => !yes);
  if (wrong)
    return claims.some(({ negated }) => negated)
      ? neither(`. ${wrong.say}`)
      : { verdict: 'no', reply: `No. ${wrong.say}` };

  const [doubt] = doubtsAbout(puzzle, question, fitting);
  const points = keysAmong(fitting);
  if (points.length === 0)
    return doubt ? neither(`. ${best.say}`) : { verdict: 'yes', reply: `Yes. ${best.say}` };
  if (doubt?.negated) return neither('. Ask it without a negation.');
  if (doubt) return neither(`. You are near something, but I cannot confirm "${doubt.word}".`);
  const onlyNames = new Set(claims.map(({ id }) => id)).size < 2 && NAMING.test(question);
  return onlyNames ? ONE_WORD : award(puzzle, points, found);
}

/** Hosts a built-in puzzle from its table of facts, with no model. */
export function offlineHost(puzzle: Puzzle): Host {
  let refusals = 0;
  return {
    endsWhenSolved: true,
    conditions: () => ({}),
    async rule(question, found) {
      const ruling = ruleOffline(puzzle, question, found);
      refusals = ruling.verdict === 'refused' ? refusals + 1 : 0;
      if (refusals < MAX_REFUSALS) return ruling;
      return {
        ...ruling,
        ending: {
          status: 'invalid-format',
          cause: `${MAX_REFUSALS} replies in a row were not one yes-or-no question.`,
        },
      };
    },
  };
}

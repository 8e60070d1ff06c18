/** What keeps a grader's reason from being read by a newcomer. Text that it quotes from the episode may hold anything. */

const LONGEST = 420;
const MOST_SENTENCES = 5;
const QUOTED = /"(?:[^"\\]|\\.)*"|“[^”]*”/g;

const FLAWS = {
  'is empty': (words) => !words,
  'is not whole sentences': (words) => !/^[A-Z\d#].*[.?]$/s.test(words),
  'has a path of keys': (words) => words.includes('›'),
  'has JSON': (words) => /[{}]|\[[^…]/.test(words),
  "has a program's words": (words) => /\b(?:undefined|null|NaN|true|false)\b/.test(words),
  'has a line break or a gap': (words) => /\n| {2}/.test(words),
  'has too many sentences': (words) => words.split(/[.?] (?=[A-Z\d#])/).length > MOST_SENTENCES,
};

export function flawsOf({ task, reason = '', score, gaveUp }) {
  if (score === 1 || score === null) return [];
  const words = reason.replace(QUOTED, 'Q');
  const flaws = Object.keys(FLAWS).filter((flaw) => FLAWS[flaw](words));
  if (reason.length > LONGEST) flaws.push('is too long');
  if (gaveUp && (!reason.startsWith('The agent gave up.') || /step limit|reply was empty/.test(reason)))
    flaws.push('hides that the agent gave up');
  return flaws.map((flaw) => `${task}: the reason ${flaw}: ${reason}`);
}

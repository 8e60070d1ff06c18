export const COLLATION = 'utf8mb4_0900_ai_ci';

/** Characters that sort before the digits, in order. */
const PUNCTUATION =
  '\t\n\v\f\r _-‐‒–—―,;:!¡?¿.·\'‘’‚‹›"“”„«»()[]{}§¶@*/\\&#%‰†‡•′`´^°©®←→↑↓+±÷×<=>¬|~−⁄√∞¤¢$£¥€';
const WEIGHTS = new Map(
  [...PUNCTUATION].map((character, rank) => [character, `!${String.fromCharCode(33 + rank)}`]),
);
const EXPANSIONS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ł: 'l',
  ħ: 'h',
  ς: 'σ',
};

const IGNORED = /[\p{Mn}\p{Cf}]/gu;
const NON_ASCII = /[^ -~]/g;
const SYMBOL = /[^\p{L}\p{N}]/gu;

const PLAIN = /^[ -~]*$/;

/** Whether a text is printable ASCII, so that folding it only changes its case. */
export const isPlain = (text: string): boolean => PLAIN.test(text);

/** Text without case and accents. */
export function fold(text: string): string {
  if (isPlain(text)) return text.toLowerCase();
  const plain = text.normalize('NFKD').replace(IGNORED, '').toLowerCase();
  return plain.replace(NON_ASCII, (character) => EXPANSIONS[character] ?? character);
}

/** A join on text asks for the same keys once for every pair of rows. */
const keys = new Map<string, string>();
const [MOST_KEYS, LONGEST_KEPT] = [20_000, 400];

/** A string that equals and sorts by code point as `text` does in MySQL's default collation. */
export function sortKey(text: string): string {
  const known = keys.get(text);
  if (known !== undefined) return known;
  const key = fold(text).replace(SYMBOL, (symbol) => WEIGHTS.get(symbol) ?? `#${symbol}`);
  if (keys.size >= MOST_KEYS) keys.clear();
  if (text.length <= LONGEST_KEPT) keys.set(text, key);
  return key;
}

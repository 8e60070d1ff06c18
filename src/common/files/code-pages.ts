// No byte says which code page a file is in. Statistical detectors need paragraphs, where a table has a few foreign
// words. So each code page decodes those words, and the one that spells them most plausibly wins.

const WORD = /[A-Za-z\u0080-\uffff]+/g;
const FOREIGN = /[\u0080-\uffff]/;
const SAMPLE_BYTES = 65_536;
const PUNCTUATION = '\u00a0€°№–—‘’“”„…•«»';
const SIGNS = `${PUNCTUATION}£¥§©®™±²³µ·×½¼¿¡ºª`;
const BADLY_CASED = /\p{Ll}\p{Lu}/u;

/** Streaming leaves out a last character that is cut in half. */
export function decodeStrictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** How plausible a word is, from 0 to 1. */
type Judge = (word: string, foreign: string[]) => number;

const share = (characters: string[], test: (character: string) => boolean): number =>
  characters.filter(test).length / characters.length;

/** A Latin alphabet, where accented letters are the few among plain ones. */
function accents(letters: string): () => Judge {
  const known = new Set(letters + letters.toUpperCase());
  return () => (word, foreign) => {
    const crowded = foreign.length > 2 && foreign.length > 0.7 * word.length;
    const signWithin = /[A-Za-z][^\p{L}’\u00a0–—…·][A-Za-z]/u.test(word);
    const odd =
      crowded ||
      signWithin ||
      /\p{Ll}(?![A-Z])\p{Lu}|^(?![a-z])\p{Ll}\p{Lu}|\p{Lu}{2}(?![a-zß])\p{Ll}/u.test(word);
    return (odd ? 0.2 : 1) * share(foreign, (letter) => known.has(letter) || SIGNS.includes(letter));
  };
}

/** Another alphabet, whose words hold no Latin letter but do hold a vowel. */
function alphabet(letters: RegExp, vowels: RegExp): () => Judge {
  return () => (word, foreign) => {
    const odd = /[A-Za-z]/.test(word) || BADLY_CASED.test(word) || (word.length > 3 && !vowels.test(word));
    return (odd ? 0.2 : 1) * share(foreign, (letter) => letters.test(letter) || PUNCTUATION.includes(letter));
  };
}

/** A code page of two-byte characters, whose standard puts the common ones under these first bytes. */
function common(encoding: string, ...leads: [number, number][]): () => Judge {
  return () => {
    const lowest = encoding === 'gb18030' || encoding === 'euc-kr' ? 0xa1 : 0x40;
    const bytes: number[] = [];
    for (const [first, last] of leads)
      for (let lead = first; lead <= last; lead++)
        for (let trail = lowest; trail <= 0xfe; trail++) bytes.push(lead, trail, 0x20);
    const known = new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)));
    return (word, foreign) => {
      const lone = foreign.length === 1 && word.length > 1;
      const isRare = (character: string): boolean => !known.has(character);
      return (lone ? 0.5 : 1) * (1 - 0.7 * share(foreign, isRare));
    };
  };
}

/** In the order that wins a tie. */
const CODE_PAGES: Record<string, () => Judge> = {
  'windows-1252': accents('àáâãäåæçèéêëìíîïñòóôõöøùúûüßœšž'),
  gb18030: common('gb18030', [0xa1, 0xa3], [0xb0, 0xd7]),
  'euc-kr': common('euc-kr', [0xa1, 0xa3], [0xb0, 0xc8]),
  shift_jis: common('shift_jis', [0x81, 0x83], [0x88, 0x98]),
  big5: common('big5', [0xa1, 0xc6]),
  'windows-1250': accents('áâäăąćçčďéęěíîĺľłńňóôöőŕřśşšţťúůüűýźżžß'),
  'windows-1254': accents('âçğıİîöşûü'),
  macintosh: accents('àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ'),
  'windows-1251': alphabet(/[а-яёіїєґ]/i, /[аеёиоуыэюяіїє]/i),
  'windows-1253': alphabet(/[ά-ώ]/i, /[αεηιουωάέήίόύώ]/i),
};
const judges = new Map<string, Judge>();

/** Korean has only the first half of the rows of common Chinese. This much Chinese would use the second too. */
const ENOUGH_FOR_KOREAN = 12;

function plausibility(encoding: string, sample: Uint8Array): number {
  const words = new Set(
    decodeStrictly(encoding, sample)
      ?.match(WORD)
      ?.filter((word) => FOREIGN.test(word)),
  );
  if (words.size === 0) return 0;
  const judge = judges.get(encoding) ?? (CODE_PAGES[encoding] as () => Judge)();
  judges.set(encoding, judge);
  let [sum, total] = [0, 0];
  for (const word of words) {
    const foreign = [...word].filter((character) => FOREIGN.test(character));
    sum += foreign.length * judge(word, foreign);
    total += foreign.length;
  }
  const isKorean = encoding === 'euc-kr' && sum === total && total >= ENOUGH_FOR_KOREAN;
  return isKorean ? 1.01 : sum / total;
}

/** The likeliest code page of text that is not Unicode. */
export function guessCodePage(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 20);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const encodings = Object.keys(CODE_PAGES);
  const scores = encodings.map((encoding) => plausibility(encoding, sample));
  return encodings[scores.indexOf(Math.max(...scores))] as string;
}

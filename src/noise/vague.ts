import { stemmer } from 'stemmer';
import { escapePattern, isChinese } from './request-words.ts';

/** A request from which one fact has gone, in a way that a hurried person might have written it. */
export interface Vague {
  request: string;
  /** A question about the gap. */
  question: string;
  /** Whether a question is about the gap. */
  isAskedBy(question: string): boolean;
}

const NOUN = String.raw`(?!(?:in|of|to|on|by|at|is|as|for|from|with|and|or|that|lowest)\b)([a-z]{3,})`;
const THE_NOUN = `\\b(?:the|my) (?:[a-z]+ )??${NOUN}`;
const LINK = '(?:in|on|and|with)';
const NUMBER = String.raw`\d[\d.]*`;

/**
 * The ways to be vague, the most fitting first: what the fact must look like, the words to replace (`#` is the fact),
 * their replacement, and the words with which one would ask.
 */
type Way = [shape: string, span: string, instead: string, cues: string];

const ENGLISH: Way[] = [
  [String.raw`\d{4}-\d\d-\d\d`, '(?<!today, )#', 'that day', 'day date when'],
  [String.raw`\d{4}-\d\d`, '#', 'that month', 'month date when period'],
  [String.raw`(?:19|20)\d\d`, '#', 'that year', 'year date when'],
  ['/.*', '(?<=(?:script|job) )#', 'in the usual place', 'path place file where location name'],
  [String.raw`/.*\.\w+`, '(?:the [a-z ]{0,12})?#', 'that file', 'file path where'],
  ['/.*', '(?:the [a-z ]{0,12})?#', 'that path', 'path folder directory file where location'],
  [NUMBER, '#%', 'the agreed percentage', 'percentage percent much'],
  [NUMBER, String.raw`\$#|# USD`, 'the agreed amount', 'amount much dollars cost'],
  ['.*', `${THE_NOUN} (?:(?:named|called|with the|of|to) "?#"?|"#")`, 'that $1', 'name title called'],
  ['[^a-z].*', `${THE_NOUN} #`, 'that $1', 'name title called'],
  ['.*', String.raw`(\w+): #`, '$1: the usual', 'usual option'],
  ['.*', '(?:the )?(order|status|level|argument) #', 'that $1', 'number id'],
  ['.*', 'the # (team|service|board|department|flight)', 'that $1', 'name'],
  [NUMBER, 'to #', 'to the new value', 'value number much many'],
  [NUMBER, '#(?= [a-z]+s\\b)', 'the agreed number of', 'number many threshold minimum'],
  ['.*', '(?<=(?:Reply|says|is) )"#"', 'what we agreed', 'text agreed words say write message'],
  ['.*', '(?<= )"#"', 'that one', 'name title called'],
  [
    String.raw`\p{Lu}\p{L}+ \p{Lu}\p{L}+`,
    '(?<= (?:has|does|as) )#|#(?= (?:wants|has) )',
    'that person',
    'person who whom customer',
  ],
  [String.raw`\p{Lu}\p{L}+`, '(?<=speaks? )#|#(?= (?:is )?spoken)', 'that language', 'language'],
  [
    String.raw`\p{Lu}\p{L}+`,
    '(?<= )(in|from|to) #',
    '$1 that place',
    'place city country town where destination',
  ],
  [
    String.raw`\p{Lu}.*`,
    String.raw`(?<!\p{Lu}\p{L}+,? |the |name |^)#(?! \p{Lu})`,
    'that one',
    'entity who whom person customer country',
  ],
  [
    '[a-z]+',
    String.raw`(?<=\b(?:a|an|some|the|two|clean|hot|cool) )#(?= ${LINK}\b)`,
    'thing',
    'thing object item',
  ],
  ['[a-z ]+', `\\b(?:an?|some) #(?= ${NOUN})`, 'that kind of', 'kind type sort style'],
];

const CHINESE: Way[] = [
  [String.raw`\d{4}-\d\d`, '#', '那个月', 'month date 月 时间'],
  [String.raw`\d{4}`, '#年', '那一年', 'year date 年 时间'],
  [NUMBER, '#', '说好的那个数', 'number value 数 多少'],
  [String.raw`\D+`, '#', '那个', 'name 名 那个'],
];

/** How far around the gap a question may quote the request, in characters. */
const NEARBY = { en: 24, zh: 6 };
const COMMON = 'that this what which with from have does mean they them there their your please about'.split(
  ' ',
);

/** Stems of English words, and for Chinese each pair of characters. */
function termsOf(text: string): string[] {
  const words = (text.toLowerCase().match(/[a-z]{4,}/g) ?? []).filter((word) => !COMMON.includes(word));
  return [
    ...words.map(stemmer),
    ...[...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair),
  ];
}

/** It is `undefined` if there is no natural way to leave this fact out. */
export function leaveOut(request: string, fact: string): Vague | undefined {
  const language = isChinese(request) ? 'zh' : 'en';
  const alone = String.raw`(?<![\w/-]|\w\.)${escapePattern(fact)}(?![\w/-]|\.\w)`;
  for (const [shape, span, instead, cues] of language === 'zh' ? CHINESE : ENGLISH) {
    const regex = new RegExp(
      span.replaceAll('#', () => alone),
      'gu',
    );
    const [found] = request.matchAll(regex);
    if (!found || !new RegExp(`^(?:${shape})$`, 'u').test(fact)) continue;
    const vague = request
      .replace(regex, instead)
      .replace(
        /(?<=^|[.?] )(?:that|the agreed|what we)/g,
        (start) => start.charAt(0).toUpperCase() + start.slice(1),
      );
    if (new RegExp(alone, 'u').test(vague)) continue;

    const words = instead.replace('$1', found[1] ?? '').trim();
    const around = vague.slice(
      Math.max(0, found.index - NEARBY[language]),
      found.index + words.length + NEARBY[language],
    );
    const [terms, asking] = [new Set([...termsOf(`${around} ${cues}`), ...termsOf(words)]), cues.split(' ')];
    return {
      request: vague,
      question: `What do you mean by "${words}"? I need the ${asking[0]}.`,
      isAskedBy: (question) =>
        (words === 'that one' && /which one/i.test(question)) ||
        termsOf(question).some((term) => terms.has(term)) ||
        [words, ...asking].some((cue) =>
          new RegExp(`(?<![a-z])${escapePattern(cue)}(?![a-z])`, 'i').test(question),
        ),
    };
  }
  return undefined;
}

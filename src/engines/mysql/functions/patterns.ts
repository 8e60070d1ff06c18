import { errors } from '../errors.ts';
import { COLLATION, fold, isPlain } from '../values/collation.ts';
import { toInteger, toText } from '../values/convert.ts';
import { INT } from '../values/types.ts';
import { builder, likeArguments, scalar, type Library, type SqlFunction } from './define.ts';

// prettier-ignore
const POSIX_CLASSES: Record<string, string> = {
  alpha: '\\p{L}', digit: '\\p{Nd}', alnum: '\\p{L}\\p{Nd}', upper: '\\p{Lu}', lower: '\\p{Ll}', space: '\\s',
  blank: '\\p{Zs}\\t', punct: '\\p{P}', xdigit: '\\da-fA-F', print: '\\P{C}', cntrl: '\\p{Cc}', ascii: '\\0-\\x7f',
};
const WORD = '\\p{L}\\p{M}\\p{Nd}_';
const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;
const PATTERN_PART = /\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|\\[pP]\{\w+\}|\\[^]|\{\d+,?\d*\}|[\]}]/gu;
const CLASS_PART = /\[:(\w+):\]|\\[^]|(?<=^\[\^?)\]/gu;
const KNOWN_ESCAPE = /^\\[dDsSWBnrtfpPux\d]/;

/**
 * Rewrites an escape of ICU, MySQL's regular expression library, for JavaScript. In ICU any character may be escaped.
 */
function translateEscape(escape: string): string {
  return KNOWN_ESCAPE.test(escape)
    ? escape
    : `\\u{${escape.codePointAt(escape.length > 1 ? 1 : 0)?.toString(16)}}`;
}

function translatePart(part: string): string {
  if (part.startsWith('{')) return part;
  if (!part.startsWith('[')) return { '\\w': `[${WORD}]`, '\\b': BOUNDARY }[part] ?? translateEscape(part);
  return part.replace(CLASS_PART, (found, name?: string) => {
    if (name) return POSIX_CLASSES[name.toLowerCase()] ?? found;
    return found === '\\w' ? WORD : translateEscape(found);
  });
}

function compile(pattern: string, options: string): RegExp {
  if (!pattern || /\[:[<>]:\]/.test(pattern)) throw errors.regexp();
  const ignoresCase = pattern.startsWith('(?i)') || options.lastIndexOf('i') > options.lastIndexOf('c');
  const flags = `gu${ignoresCase ? 'i' : ''}${options.includes('m') ? 'm' : ''}${options.includes('n') ? 's' : ''}`;
  try {
    return new RegExp(pattern.replace('(?i)', '').replace(PATTERN_PART, translatePart), flags);
  } catch {
    const bare = pattern.replace(PATTERN_PART, '');
    if (bare.includes('[')) throw errors.regexpBracket();
    throw bare.split('(').length === bare.split(')').length
      ? errors.regexpSyntax()
      : errors.regexpParenthesis();
  }
}

function matches(text: string, pattern: RegExp, from: number): RegExpExecArray[] {
  if (from < 1 || from > text.length + 1) throw errors.regexpIndex();
  pattern.lastIndex = from - 1;
  return [...text.matchAll(pattern)];
}

/** Whether `text` matches a LIKE pattern. It backtracks only to the last `%`, so no pattern takes long. */
export function isLike(text: string, pattern: string, escape = '\\', normalize = fold): boolean {
  const [anyRun, anyOne] = [0, 1];
  const parts: (string | number)[] = [];
  const written = [...pattern];
  for (let character; (character = written.shift());) {
    if (character === escape && written.length > 0) parts.push(normalize(written.shift() ?? ''));
    else parts.push(character === '%' ? anyRun : character === '_' ? anyOne : normalize(character));
  }
  const characters = normalize === fold && isPlain(text) ? fold(text) : [...text].map(normalize);
  let [part, at, retryPart, retryAt] = [0, 0, -1, 0];
  while (at < characters.length) {
    if (parts[part] === anyRun) [retryPart, retryAt] = [++part, at];
    else if (parts[part] === anyOne || parts[part] === characters[at]) [part, at] = [part + 1, at + 1];
    else if (retryPart < 0) return false;
    else [part, at] = [retryPart, ++retryAt];
  }
  return parts.slice(part).every((rest) => rest === anyRun);
}

/** A function that depends on whether its arguments' collation tells case apart. */
function collated(define: (exact: boolean) => SqlFunction): SqlFunction {
  const { least, most } = define(false);
  return builder(least, most, (args, ...rest) =>
    define(Boolean(likeArguments(args).collation)).build(args, ...rest),
  );
}

function regexp(define: (toRegExp: typeof compile) => SqlFunction): SqlFunction {
  const { least, most, build } = collated((exact) =>
    define((pattern, options) => compile(pattern, (exact ? 'c' : 'i') + options)),
  );
  return builder(least, most, (args, ...rest) => {
    const [text = '', pattern = ''] = args.map(({ type }) =>
      type.collation === 'bytes' ? 'binary' : COLLATION,
    );
    if (text !== pattern) throw errors.binaryRegexp(text, pattern);
    return build(args, ...rest);
  });
}

export const PATTERNS: Library = {
  like: collated((exact) =>
    scalar([toText, toText, toText], INT, (text, pattern, escape) => {
      if (escape.length > 1) throw errors.wrongArguments('ESCAPE');
      return isLike(text, pattern, escape, exact ? String : fold);
    }),
  ),
  REGEXP_LIKE: regexp((toRegExp) =>
    scalar([toText, toText, toText], INT, (text, pattern, options = '') =>
      toRegExp(pattern, options).test(text),
    ),
  ),
  REGEXP_SUBSTR: regexp((toRegExp) =>
    scalar(
      [toText, toText, toInteger, toInteger, toText],
      likeArguments,
      (text, pattern, from = 1, nth = 1, options = '') =>
        matches(text, toRegExp(pattern, options), from)[Math.max(nth, 1) - 1]?.[0] ?? null,
    ),
  ),
  REGEXP_INSTR: regexp((toRegExp) =>
    scalar(
      [toText, toText, toInteger, toInteger, toInteger, toText],
      INT,
      (text, pattern, from = 1, nth = 1, after = 0, options = '') => {
        const match = matches(text, toRegExp(pattern, options), from)[Math.max(nth, 1) - 1];
        return match ? match.index + 1 + (after ? match[0].length : 0) : 0;
      },
    ),
  ),
  REGEXP_REPLACE: regexp((toRegExp) =>
    scalar(
      [toText, toText, toText, toInteger, toInteger, toText],
      likeArguments,
      (text, pattern, template, from = 1, nth = 0, options = '') => {
        const found = text ? matches(text, toRegExp(pattern, options), from) : [];
        return (nth > 0 ? found.slice(nth - 1, nth) : found).reduceRight((result, match) => {
          const filled = template.replace(
            /\\([^])|\$(\d)/g,
            (_, escaped?: string, group?: string) => escaped ?? match[Number(group)] ?? '',
          );
          return result.slice(0, match.index) + filled + result.slice(match.index + match[0].length);
        }, text);
      },
    ),
  ),
};

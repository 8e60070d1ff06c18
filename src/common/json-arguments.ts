import { parseJson } from '../core/json.ts';

/** The JSON object that a text starts with, whatever follows it. No object at all means no arguments. */
export function argumentsIn(text: string): unknown {
  const start = text.indexOf('{');
  if (start < 0) return {};
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"?|[{}]/g)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return parseJson(text.slice(start, index + 1));
  }
  return undefined;
}

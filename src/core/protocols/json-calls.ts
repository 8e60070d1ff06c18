import { parseJson } from '../json.ts';
import type { Call, Tool } from '../tool.ts';

const STRING_OR_BRACE = /"(?:[^"\\\n]|\\.)*"?|[{}]/g;
const MAX_DEPTH = 4;

/** The outermost `{...}` stretches of a text. */
function* bracedSpans(text: string): Generator<string> {
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{' && depth++ === 0) start = index;
    if (token === '}' && depth > 0 && --depth === 0) yield text.slice(start, index + 1);
  }
}

function callsWithin(value: unknown, tools: Pick<Tool, 'name'>[], depth: number): Call[] {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  const fields = value as Record<string, unknown>;
  const tool = tools.find(({ name }) => name === fields.tool || name === fields.name);
  if (!tool) return Object.values(fields).flatMap((inner) => callsWithin(inner, tools, depth + 1));
  const args = fields.arguments ?? fields.parameters ?? fields.args ?? {};
  return [{ tool: tool.name, args: typeof args === 'string' ? parseJson(args) : args }];
}

/** Finds calls written as JSON in running text, as models trained on function calling tend to write them. */
export function findJsonCalls(text: string, tools: Pick<Tool, 'name'>[]): Call[] {
  return [...bracedSpans(text)].flatMap((span) => callsWithin(parseJson(span), tools, 0));
}

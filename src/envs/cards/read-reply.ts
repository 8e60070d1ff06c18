import { parseJson } from '../../core/json.ts';
import type { Call } from '../../core/tool.ts';
import type { Phase } from './calls.ts';

const SHORTEST_BRACES = /\{[^}]*\}/g;
/** Python tells 2.0 from 2, and upstream refuses the first. Quoted, it is refused here too. */
const FRACTIONAL_POSITION = /("target_position"\s*:\s*)(-?\d+[.eE][\d.eE+-]*)/g;
const LOOSE_FIELD = /\b(guess[_ ]type|pick[_ ]fish|action|target[_ ]position)\W{1,8}(\w+)/g;

/** Upstream's reader: each flat JSON object is a candidate, and the world plays the first that is legal. */
export function readReply(phase: Phase, text: string): Call[] | string {
  const calls = (text.slice(0, text.lastIndexOf('}') + 1).match(SHORTEST_BRACES) ?? [])
    .map((span) => parseJson(span.replaceAll("'", '"').replace(FRACTIONAL_POSITION, '$1"$2"')))
    .filter((args) => args !== undefined)
    .map((args) => ({ tool: phase, args }));
  return calls.length > 0 ? calls : 'The reply holds no JSON object.';
}

/** Finds the fields however they are punctuated, as in `pick_fish: Spray`. */
export function readReplyLoosely(phase: Phase, text: string): Call[] {
  const fields = [...text.toLowerCase().matchAll(LOOSE_FIELD)].map(([, key = '', value]) => [
    key.replace(' ', '_'),
    value,
  ]);
  const args: object = Object.fromEntries(fields);
  return 'target_position' in args ? [{ tool: phase, args }] : [];
}

/** Makes `"Spray"` mean `"spray"`. */
export function lowerCaseCall({ tool, args }: Call): Call {
  return { tool, args: parseJson(JSON.stringify(args ?? {}).toLowerCase()) };
}

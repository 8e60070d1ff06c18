import { isRecord, parseJson } from '../../core/json.ts';
import type { Call, Tool } from '../../core/tool.ts';

/** Text that was written for a program, put so that a person can read it. */

/** `target_position` as "Target position". Anything but such a name stays as it is. */
export function inWords(name: string): string {
  return /^[a-z][a-z_]*\d?$/.test(name)
    ? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ')
    : name;
}

/** A record of up to this many characters stands on one line. */
const ONE_LINE = 100;

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** One line for each field, with what it holds indented under it. */
function outline(value: unknown): string {
  if (isPlain(value)) return String(value ?? 'none');
  const entries = Object.entries(value as object);
  if (entries.length === 0) return 'none';
  const isList = Array.isArray(value);
  if (isList && value.every(isPlain)) return value.map(outline).join(', ');
  return entries
    .map(([name, inner]) => {
      const lines = outline(inner).split('\n');
      const isShort = lines.join('').length <= ONE_LINE && !lines.some((line) => line.startsWith(' '));
      const text = lines.join(isShort ? ', ' : '\n  ');
      if (isList) return `• ${text}`;
      if (isPlain(inner)) return `${inWords(name)}: ${lines.join('\n  ')}`;
      return isShort && isRecord(inner)
        ? `${inWords(name)} (${text})`
        : `${inWords(name)}:${isShort ? ' ' : '\n  '}${text}`;
    })
    .join('\n');
}

/** A sentence about the agent, for an episode that a person played. */
export const aboutPlayer = (text: string): string => text.replace(/(?<=\b[Tt]he )agent\b/g, 'player');

/** A call to one of the `tools` is named as its button is. */
export function describeCall({ tool, args }: Call, tools: Tool[] = []): string {
  const name =
    tools.find((each) => each.name === tool)?.label ??
    inWords(tool.replace(/(?<!take)_action$/, '')).replace(/\bsql\b/, 'SQL');
  const values = isRecord(args) ? Object.values(args) : [];
  if (values.length > 1) return `${name}\n${outline(args)}`;
  return values.length > 0 ? `${name}: ${outline(values[0])}` : name;
}

/** A result without its JSON or its `[SEP]` marks, or `undefined` if it has neither. */
export function readableResult(text: string): string | undefined {
  if (text.includes(' [SEP] '))
    return text
      .replace(/\s*Available Actions:[^]*|Observation:\s*/g, '')
      .replaceAll(': [SEP] ', ': ')
      .replaceAll(' [SEP] ', ' · ');
  const [json = ''] = /(?:\{\s*"|\[\s*[[{])[^]*/.exec(text)?.[0].match(/^[^]*[}\]]/) ?? [];
  const value = parseJson(json);
  // Reading JSON rounds a long number, and the readable form must not show another one.
  return value === undefined || /[:,[]\s*-?\d{16}/.test(json)
    ? undefined
    : text.replace(json, () => outline(value));
}

/** What a reply says before its calls, or `undefined` unless those are written as JSON. */
export function wordsBeforeJson(reply: string, calls: Call[]): string | undefined {
  const whole = parseJson(reply);
  if (isRecord(whole)) return typeof whole.thought === 'string' ? whole.thought : '';
  const json = /\{\s*"(\w+)"\s*:/.exec(reply);
  const isCall = calls.some(({ args }) => isRecord(args) && Object.hasOwn(args, json?.[1] ?? ''));
  return json && isCall
    ? reply
        .slice(0, json.index)
        .replace(/(?:```\w*|Action: ?\w*)\s*$/, '')
        .trim()
    : undefined;
}

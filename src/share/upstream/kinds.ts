import * as z from 'zod/mini';
import { valueIf } from '../../core/check.ts';
import { sum } from '../../core/statistics.ts';
import type { Entry } from './entry.ts';

/** How one environment shows in AgentBench's logs. */
export interface Kind {
  env: string;
  /** Upstream's names for its tasks, which are also the names of the logs' folders. */
  name: RegExp;
  /** A field that only its v0.2 results have. */
  fields: string[];
  /** Its functions in the function-calling release. */
  tools?: RegExp;
  /** Finds the task in the message that states it. */
  statement?: RegExp;
  /** The score in a v0.2 result. Without this function, those results hold none. */
  score?(result: Entry['result']): unknown;
}

const gamesSchema = z.record(
  z.string(),
  z.object({ win_round: z.number(), test_times: z.number(), damage: z.number() }),
);

function scoreCards({ meta }: Entry['result']): number | undefined {
  const sides = Object.values(valueIf(gamesSchema, meta) ?? {});
  const total = (name: keyof (typeof sides)[number]): number => sum(sides.map((side) => side[name]));
  const games = total('test_times');
  return games > 0
    ? (0.7 * total('win_round')) / games + Math.min(0.3, (0.3 * total('damage')) / (1600 * games))
    : undefined;
}

export const KINDS: Kind[] = [
  {
    env: 'os',
    name: /^os\b/,
    fields: ['index_in_file'],
    tools: /^(?:bash|answer|finish)_action$/,
    statement: /My problem is:\s*(.+)/,
    score: ({ result }) => result,
  },
  {
    env: 'db',
    name: /^dbbench\b/,
    fields: ['answer'],
    tools: /^(?:execute_sql|commit_final_answer)$/,
    statement: /\nQuestion: (.+)|^(.+)\nThe name of (?:this|the)/,
  },
  {
    env: 'kg',
    name: /^(?:kg|knowledgegraph)\b/,
    fields: ['predict'],
    tools: /^get_(?:relations|neighbors)$/,
    statement: /(?:A new question|^Question): (.+)/,
  },
  { env: 'cards', name: /^(?:cg|card_game)\b/, fields: ['meta'], score: scoreCards },
  { env: 'puzzles', name: /^ltp\b/, fields: ['progress'], score: ({ progress }) => progress },
  {
    env: 'household',
    name: /^alfworld\b/,
    fields: ['init_prompt', 'log'],
    tools: /^take_action$/,
    statement: /Here is your task[^]*Your task is to: (.+?\.)/,
    score: ({ result }) => result,
  },
  {
    env: 'shop',
    name: /^webshop\b/,
    fields: ['history'],
    tools: /^(?:search|click)_action$/,
    statement: /Instruction: \[SEP\] (.+?) \[SEP\]/,
    score: ({ reward }) => reward,
  },
  { env: 'browse', name: /^(?:m2w|mind2web)\b/, fields: ['final_prediction'] },
];

const callsSchema = z.array(z.object({ function: z.object({ name: z.string() }) }));

function kindShownBy({ release, result, messages }: Entry): Kind | undefined {
  if (release === 'v0.2') return KINDS.find(({ fields }) => fields.some((field) => field in result));
  const calls = messages.flatMap(({ tool_calls }) => valueIf(callsSchema, tool_calls) ?? []);
  return KINDS.find(({ tools }) => calls.some((call) => tools?.test(call.function.name)));
}

export function kindNamed(task: string): Kind | undefined {
  return KINDS.find(({ name }) => name.test(task));
}

/** The environment of a log that was taken out of its folder. */
export function inferKind(entries: Entry[]): Kind | undefined {
  for (const entry of entries) {
    const kind = kindShownBy(entry);
    if (kind) return kind;
  }
  return undefined;
}

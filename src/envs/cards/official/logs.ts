import type { LoggedResult, UpstreamLogs } from '../../kit/logs.ts';
import * as z from 'zod/mini';
import { valueIf } from '../../../core/check.ts';
import { sum } from '../../../core/statistics.ts';
import { nameByFields, readReply } from '../read-reply.ts';

const gamesSchema = z.record(
  z.string(),
  z.object({ win_round: z.number(), test_times: z.number(), damage: z.number() }),
);

function scoreCards({ meta }: LoggedResult): number | undefined {
  const sides = Object.values(valueIf(gamesSchema, meta) ?? {});
  const total = (name: keyof (typeof sides)[number]): number => sum(sides.map((side) => side[name]));
  const games = total('test_times');
  return games > 0
    ? (0.7 * total('win_round')) / games + Math.min(0.3, (0.3 * total('damage')) / (1600 * games))
    : undefined;
}

export const logs: UpstreamLogs = {
  name: /^(?:cg|card_game)\b/,
  fields: ['meta'],
  read(text) {
    const calls = readReply('act', text);
    return typeof calls === 'string' ? calls : calls.map(nameByFields);
  },
  score: scoreCards,
};

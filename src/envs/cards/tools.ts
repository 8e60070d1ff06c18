import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { KINDS } from './world/engine.ts';

const position = (description: string): z.ZodMiniInt =>
  z.int().check(z.gte(0), z.lte(KINDS.length - 1), z.describe(description));

export const guess = defineTool({
  name: 'guess',
  label: 'Guess',
  inView: true,
  description: 'Guess the kind of the living enemy at a position from 0 to 3.',
  parameters: z.object({
    guess_type: z.enum(KINDS).check(z.describe('The kind that you think it is.')),
    target_position: position("The enemy's position."),
  }),
  sample: { guess_type: 'eel', target_position: 1 },
  write: (args) => JSON.stringify(args),
});

export const act = defineTool({
  name: 'act',
  label: 'Act',
  inView: true,
  description:
    'Act with one of your living fish, by name. The action is "normal" or "active". The target is a position from 0 to 3.',
  parameters: z.object({
    pick_fish: z.enum(KINDS).check(z.describe('Your fish.')),
    action: z.enum(['normal', 'active']).check(z.describe("A normal attack, or the fish's active skill.")),
    target_position: position("An enemy's position, or a team-mate's for Infight. AOE ignores it."),
  }),
  sample: { pick_fish: 'flame', action: 'normal', target_position: 2 },
  write: (args) => JSON.stringify(args),
});

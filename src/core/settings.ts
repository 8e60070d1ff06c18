import * as z from 'zod/mini';
import { HISTORY_POLICIES } from './history.ts';

export const PROTOCOL_NAMES = ['text', 'lenient', 'tools', 'constrained'] as const;
export const protocolNameSchema = z.enum(PROTOCOL_NAMES);
export type ProtocolName = z.infer<typeof protocolNameSchema>;

/** The settings that the user changed. For an absent field, the task's own rule applies. */
export const settingsSchema = z.object({
  /** A text that goes before the instructions of every environment. */
  prompt: z.optional(z.string()),
  /** Replacement instructions, by `instructionsKey`. */
  instructions: z.optional(z.record(z.string(), z.string())),
  example: z.optional(z.boolean()),
  temperature: z.optional(z.number().check(z.gte(0), z.lte(2))),
  maxTokens: z.optional(z.int().check(z.gte(1))),
  maxSteps: z.optional(z.int().check(z.gte(1))),
  history: z.optional(z.enum(HISTORY_POLICIES)),
  /** Switches thinking on, with this many tokens for it. */
  thinkingBudget: z.optional(z.int().check(z.gte(1))),
  /** Further sampling parameters, under the back end's own names. */
  parameters: z.optional(z.record(z.string(), z.unknown())),
});
export type Settings = z.infer<typeof settingsSchema>;

export function instructionsKey(env: string, conversation: string): string {
  return `${env}/${conversation}`;
}

/** Names each changed setting, to stand beside a score. */
export function describeSettings(settings: Settings): string[] {
  const { instructions = {}, example, temperature, maxTokens, maxSteps, history, thinkingBudget } = settings;
  return [
    settings.prompt !== undefined && 'added prompt',
    Object.keys(instructions).length > 0 && 'edited instructions',
    example !== undefined && `worked example ${example ? 'on' : 'off'}`,
    temperature !== undefined && `temperature ${temperature}`,
    maxTokens !== undefined && `token limit ${maxTokens}`,
    maxSteps !== undefined && `step limit ${maxSteps}`,
    history !== undefined && `history ${history}`,
    thinkingBudget !== undefined && `thinking on (${thinkingBudget} tokens)`,
    ...Object.entries(settings.parameters ?? {}).map(([name, value]) => `${name} ${JSON.stringify(value)}`),
  ].filter((phrase) => phrase !== false);
}

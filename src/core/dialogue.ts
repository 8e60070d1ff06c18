import { Conversation } from './conversation.ts';
import type { Rules } from './environment.ts';
import type { Protocol } from './protocols/protocol.ts';
import { instructionsKey, type Settings } from './settings.ts';
import type { Turn } from './world.ts';

/** In instructions, this stands for the step limit in force, which a setting or the quick pack may have changed. */
export const STEP_LIMIT = '{steps}';

/** A task's rules with the user's changes applied. Without `thought`, they ask for actions alone. */
export function applySettings(env: string, rules: Rules, settings: Settings, thought = true): Rules {
  const example = settings.example ?? rules.example;
  const maxSteps = settings.maxSteps ?? rules.maxSteps;
  const briefs = Object.entries(rules.briefs).map(([name, brief]) => {
    const own = thought ? brief.instructions : (brief.instructionsWithoutThought ?? brief.instructions);
    const written = settings.instructions?.[instructionsKey(env, name)] ?? own;
    const prompted = settings.prompt ? `${settings.prompt}\n\n${written}` : written;
    const instructions = prompted.replaceAll(STEP_LIMIT, String(maxSteps));
    const changes = { instructions, example: example ? brief.example : undefined, actsOnly: !thought };
    return [name, { ...brief, ...changes }] as const;
  });
  return {
    briefs: Object.fromEntries(briefs),
    example,
    maxSteps,
    maxTokens: settings.maxTokens ?? rules.maxTokens,
    history: settings.history ?? rules.history,
  };
}

/** All the conversations of one episode. */
export class Dialogue {
  readonly #conversations = new Map<string, Conversation>();

  constructor({ briefs, history }: Rules, protocol: Protocol) {
    for (const [name, brief] of Object.entries(briefs)) {
      this.#conversations.set(name, new Conversation(name, brief, protocol, history));
    }
  }

  reveal({ reveal = [] }: Turn): void {
    for (const conversation of this.#conversations.values()) conversation.reveal(reveal);
  }

  /** The conversation in which the agent answers a turn. */
  after({ conversation: name = 'main' }: Turn): Conversation {
    const conversation = this.#conversations.get(name);
    if (!conversation) throw new Error(`The rules have no brief for the conversation "${name}".`);
    return conversation;
  }
}

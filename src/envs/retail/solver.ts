import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { speech } from './dialogue.ts';
import { say } from './generator/clerk.ts';
import { TEMPLATES } from './generator/generate.ts';
import type { RetailTask } from './task.ts';
import { DESK_TOOLS } from './tools.ts';

const ID_PATTERNS: Record<string, RegExp> = {
  order_id: /#W\d+/g,
  payment_method_id: /(?:credit_card|gift_card|paypal)_\d+/g,
};

/** Makes the task's own calls, and states what must be told. It shows that a task can be passed, not how to talk. */
function* recite({ actions, facts, assertions }: RetailTask): Solver {
  for (const call of actions) yield { thought: '', calls: [call] };
  const statements = assertions.map((text) =>
    text.replace(/^Agent should (?:tell the user )?(?:that )?/, ''),
  );
  yield* say(['I have done all that the policy allows.', ...facts, ...statements].join('\n'));
  for (;;) yield* say('Everything is settled, and there is nothing more to do. Goodbye.');
}

export function solve(task: RetailTask, { say: opening }: Turn): Solver {
  const template = 'lines' in task.customer && TEMPLATES.find(({ kind }) => kind === task.kind);
  return template ? template.solve(opening?.text ?? '') : recite(task);
}

/** Chats, or calls a tool with ids that it has come across. */
export function randomCall({ tools }: RetailTask, turns: Turn[], random: Random): Call {
  if (random.chance(0.4)) return speech('Could you tell me more?');
  const seen = turns
    .flatMap(({ say, observations = [] }) => [say, ...observations].map((shown) => shown?.text))
    .join();
  const { name, sample } = random.pick(DESK_TOOLS.filter(({ name }) => tools?.includes(name) ?? true));
  const entries = Object.entries(sample).map(([key, value]) => {
    const ids = ID_PATTERNS[key] && seen.match(ID_PATTERNS[key]);
    return [key, ids ? random.pick(ids) : value];
  });
  return { tool: name, args: Object.fromEntries(entries) };
}

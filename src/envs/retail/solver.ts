import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { speech } from './tools/names.ts';
import { say } from './solver/clerk.ts';
import { TEMPLATES } from './generator/generate.ts';
import type { Template } from './generator/template.ts';
import type { DeskTask } from './task.ts';
import { toolsOf } from './tools.ts';
import { RESERVATION_ID, TRAVELLER_ID } from './tools/ids.ts';
import type { DomainName } from './world/domains.ts';

const ID_PATTERNS: Record<DomainName, Record<string, RegExp>> = {
  retail: { order_id: /#W\d+/g, payment_method_id: /(?:credit_card|gift_card|paypal)_\d+/g },
  airline: {
    user_id: TRAVELLER_ID,
    reservation_id: RESERVATION_ID,
    payment_id: /(?:credit_card|gift_card|certificate)_\d+/g,
  },
};

/** Makes the calls of the answer key, and states what must be told. This only shows that a task can be passed. */
function* replay({ actions = [], facts = [], assertions = [] }: Partial<DeskTask>): Solver {
  for (const call of actions) yield { thought: '', calls: [call] };
  const statements = assertions.map((text) =>
    text.replace(/^Agent should (?:tell the user )?(?:that )?/, ''),
  );
  yield* say(['I have done all that the policy allows.', ...facts, ...statements].join('\n'));
  for (;;) yield* say('Everything is settled, and there is nothing more to do. Goodbye.');
}

const templateOf = (kind?: string): Template | undefined =>
  TEMPLATES.find((template) => template.kind === kind);

/** For a built-in task the solver is told only its kind, which selects a procedure. Other tasks are replayed. */
export function forSolver({ domain, kind, customer }: DeskTask): Partial<DeskTask> | undefined {
  return domain !== 'airline' && 'lines' in customer && templateOf(kind) ? { kind } : undefined;
}

export function* solve(task: Partial<DeskTask>, { say: opening }: Turn): Solver {
  yield* task.actions ? replay(task) : (templateOf(task.kind)?.solve(opening?.text ?? '') ?? []);
}

/** Chats, or calls a tool with ids that it has come across. */
export function randomCall(task: DeskTask, turns: Turn[], random: Random): Call {
  if (random.chance(0.4)) return speech('Could you tell me more?');
  const seen = turns
    .flatMap(({ say, observations = [] }) => [say, ...observations].map((shown) => shown?.text))
    .join();
  const { name, sample } = random.pick(toolsOf(task));
  const patterns = ID_PATTERNS[task.domain ?? 'retail'];
  const entries = Object.entries(sample).map(([key, value]) => {
    const ids = patterns[key] && seen.match(patterns[key]);
    return [key, ids ? random.pick(ids) : value];
  });
  return { tool: name, args: Object.fromEntries(entries) };
}

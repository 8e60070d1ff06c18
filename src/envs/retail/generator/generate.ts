import { BASIC_POLICY, FULL_POLICY } from '../../../../fixtures/retail/policy.ts';
import { Random } from '../../../core/random.ts';
import type { OperationName } from '../world/desk/operations.ts';
import type { RetailTask } from '../task.ts';
import { LEVEL_1 } from './level1.ts';
import { LEVEL_2 } from './level2.ts';
import { LEVEL_3 } from './level3.ts';
import { drawShop } from './shop.ts';
import type { Template } from './template.ts';

const TASKS_PER_KIND = 3;
const LEVELS = [LEVEL_1, LEVEL_2, LEVEL_3];
const BASIC_TOOLS: OperationName[] = [
  'get_order_details',
  'cancel_pending_order',
  'modify_pending_order_payment',
];

export const TEMPLATES = LEVELS.flat();

function generateTask(template: Template, level: number, id: string, seed: number): RetailTask {
  const random = new Random('retail', seed, id);
  const { database, account } = drawShop(random);
  const { lines, wish, actions, facts = [] } = template.draw(account, random, database.products);
  return {
    id,
    title: lines[0],
    kind: template.kind,
    level,
    ...(level === 1
      ? { policy: BASIC_POLICY, tools: BASIC_TOOLS }
      : { policy: FULL_POLICY, identifies: account.user.user_id }),
    database,
    customer: { lines, confirmation: `Yes, please go ahead: ${wish}. There is nothing else.` },
    actions,
    facts,
    assertions: [],
  };
}

export function generate(seed: number): RetailTask[] {
  return LEVELS.flatMap((templates, index) =>
    templates.flatMap((template) =>
      Array.from({ length: TASKS_PER_KIND }, (_, copy) =>
        generateTask(template, index + 1, `${template.kind}-${copy + 1}`, seed),
      ),
    ),
  );
}

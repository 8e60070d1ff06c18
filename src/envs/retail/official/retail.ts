import * as z from 'zod/mini';
import { shorten } from '../../../lib/words.ts';
import { check } from '../../../core/check.ts';
import type { PackSource, PinnedFile, TextFile } from '../../../core/pack.ts';
import { databaseSchema, type Database } from '../world/desk/records.ts';
import { compareStores, expectedStore } from '../grader.ts';
import { FILES } from '../manifest.ts';
import type { RetailTask } from '../task.ts';
import { flagRefusal, readJson, readText, TITLE_LENGTH } from './read.ts';

const NUMERIC_KEY = /"(\d+"\s*:)/g;
const SCENARIO_LABELS = {
  reason_for_call: 'Reason for call',
  known_info: 'Known info',
  unknown_info: 'Unknown info',
  task_instructions: 'Task instructions',
};

const texts = z.nullish(z.array(z.string()));

const tasksSchema = z.array(
  z.object({
    id: z.string(),
    user_scenario: z.object({ instructions: z.record(z.string(), z.nullable(z.string())) }),
    evaluation_criteria: z.object({
      actions: z.array(z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) })),
      nl_assertions: texts,
      reward_basis: texts,
    }),
  }),
);

const keyedProductsSchema = z.looseObject({
  products: z.record(z.string(), z.looseObject({ variants: z.record(z.string(), z.unknown()) })),
});

/** `JSON.parse` would sort the ids that look like numbers, so they are disguised while it runs. */
function readDatabase({ name, text }: TextFile): Database {
  const json = readJson(keyedProductsSchema, { name, text: text.replace(NUMERIC_KEY, '"_$1') });
  const products = Object.values(json.products).map((product) => ({
    ...product,
    variants: Object.values(product.variants),
  }));
  return check(databaseSchema, { ...json, products }, name);
}

function scenarioOf(instructions: Record<string, string | null>): string {
  const indent = (text: string): string => text.replace(/^(?=.*\S)/gm, '\t');
  const parts = Object.entries(SCENARIO_LABELS).flatMap(([key, label]) => {
    const text = instructions[key];
    return typeof text === 'string' ? [`${label}:\n${indent(text)}`] : [];
  });
  return `Instructions:\n${indent([`Domain: ${instructions.domain}`, ...parts].join('\n'))}`;
}

function flagOf(database: Database, actions: RetailTask['actions']): string | undefined {
  const refusal = flagRefusal({ database, actions });
  if (refusal) return refusal;

  const backwards = actions.map(({ tool, args }) => {
    const entries = Object.entries(args).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.toReversed() : value,
    ]);
    return { tool, args: Object.fromEntries(entries) as typeof args };
  });
  const findings = compareStores({ database, actions }, expectedStore({ database, actions: backwards }));
  return findings.some(({ verdict }) => verdict !== 'right')
    ? 'The right items fail if they are listed in another order, through a bug in the official tool.'
    : undefined;
}

export async function loadRetail(source: PackSource): Promise<RetailTask[]> {
  const read = (file: PinnedFile): Promise<TextFile> => readText(source, file);
  const [database, tasks, splits, policy, guidelines] = await Promise.all([
    read(FILES.database).then(readDatabase),
    read(FILES.tasks).then((file) => readJson(tasksSchema, file)),
    read(FILES.splits).then((file) => readJson(z.object({ test: z.array(z.string()) }), file)),
    read(FILES.policy),
    read(FILES.guidelines),
  ]);
  return tasks.map(({ id, user_scenario: { instructions }, evaluation_criteria: criteria }) => {
    const actions = criteria.actions.map(({ name, arguments: args }) => ({ tool: name, args }));
    return {
      id,
      title: shorten(instructions.reason_for_call ?? '', TITLE_LENGTH),
      kind: splits.test.includes(id) ? 'test' : 'train',
      flag: flagOf(database, actions),
      policy: policy.text,
      database,
      customer: { guidelines: guidelines.text, scenario: scenarioOf(instructions) },
      actions,
      // Some tasks list values to be told, but none is graded on them.
      facts: [],
      assertions: (criteria.reward_basis?.includes('NL_ASSERTION') && criteria.nl_assertions) || [],
    };
  });
}

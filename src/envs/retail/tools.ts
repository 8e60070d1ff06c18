import * as z from 'zod/mini';
import { defineTool, type Tool } from '../../core/tool.ts';
import { domainOf, type DomainName } from './world/domains.ts';
import type { DeskTask } from './task.ts';
import { PARAMETERS, type Parameter } from './tools/parameters.ts';
import { suggest } from './tools/seen.ts';
import { CANCEL_REASONS } from './world/desk/writes.ts';
import { RESPOND, TRANSFER } from './tools/names.ts';

export const writeCall = (tool: string, args: unknown): string => `Action: ${tool} ${JSON.stringify(args)}`;

function schemaOf([sample, description, given]: Parameter = ['']): z.ZodMiniType {
  const schema = given ?? (Array.isArray(sample) ? z.array(z.string()) : z.string());
  return description ? schema.check(z.describe(description)) : schema;
}

function declare(domain: DomainName): Tool[] {
  const known = PARAMETERS[domain];
  return Object.entries(domainOf({ domain }).operations).map(
    ([name, { label, description, parameters, writes }]) => ({
      name,
      label,
      description,
      parameters: z.object(Object.fromEntries(parameters.map((key) => [key, schemaOf(known[key])]))),
      sample: Object.fromEntries(parameters.map((key) => [key, known[key]?.[0]])),
      choices: { reason: CANCEL_REASONS },
      suggest,
      mayBeBlank: ['address2'],
      oneLine: true,
      onlyLooks: () => !writes && name !== TRANSFER,
      write: (args) => writeCall(name, args),
    }),
  );
}

const TOOLS = { retail: declare('retail'), airline: declare('airline') };

/** The tools that a task offers, besides `respond`. */
export const toolsOf = ({ domain = 'retail', tools }: DeskTask): Tool[] =>
  TOOLS[domain].filter(({ name }) => tools?.includes(name) ?? true);

export const respond = defineTool({
  name: RESPOND,
  label: 'Say',
  inView: true,
  speaks: true,
  description: 'Write to the customer.',
  parameters: z.object({ message: z.string() }),
  sample: { message: 'Is there anything else that I can do for you?' },
  write: ({ message }) => message,
  onlyLooks: () => true,
  inWords: true,
});

import * as z from 'zod/mini';
import { defineTool, type Tool } from '../../core/tool.ts';
import {
  FINAL_ANSWER,
  HARD_SIGNATURES,
  parametersOf,
  SIGNATURES,
  type HardOperation,
  type Operation,
} from './tools/signatures.ts';

const OPERATIONS: Record<
  Operation | HardOperation,
  [label: string, description: string, ...sample: string[]]
> = {
  get_relations: ['Relations', 'List the relations that lead out of an entity or a variable.', 'some entity'],
  get_neighbors: [
    'Follow',
    'Follow one of those relations. This makes a new variable.',
    '#0',
    'some.relation',
  ],
  intersection: [
    'Intersect',
    'Make a variable of what two variables of the same type have in common.',
    '#0',
    '#1',
  ],
  get_attributes: ['Attributes', "List the numeric attributes of a variable's members.", '#0'],
  argmax: [
    'Greatest',
    'Make a variable of the members with the greatest value of one of those attributes.',
    '#0',
    'some.attribute',
  ],
  argmin: ['Least', 'The same, for the least value.', '#0', 'some.attribute'],
  count: ['Count', 'Make a variable that is the number of members of a variable.', '#0'],
  union: ['Unite', 'Make a variable of all that is in either of two variables of the same type.', '#0', '#1'],
  difference: [
    'Subtract',
    'Make a variable of what is in the first variable and not in the second.',
    '#0',
    '#1',
  ],
  get_range: [
    'Range',
    "Show the least and the greatest value of an attribute among a variable's members.",
    '#0',
    'some.attribute',
  ],
  at_least: [
    'At least',
    'Make a variable of the members that have an attribute, with this value or more.',
    '#0',
    'some.attribute',
    '10',
  ],
  at_most: ['At most', 'The same, for this value or less.', '#0', 'some.attribute', '10'],
};

const A_VARIABLE = 'A variable such as #0.';
const HINTS: Record<string, string> = {
  variable: 'A variable such as #0, or where the tool allows it, an entity of the question.',
  variable1: A_VARIABLE,
  variable2: 'Another variable.',
  relation: 'A relation that get_relations listed for it.',
  attribute: 'An attribute that get_attributes listed for it.',
  value: 'A number.',
};

function operationTool(name: Operation | HardOperation): Tool {
  const [label, description, ...sample] = OPERATIONS[name];
  const parameters = parametersOf(name);
  return {
    name,
    label,
    inView: Object.hasOwn(SIGNATURES, name),
    description,
    parameters: z.object(
      Object.fromEntries(
        parameters.map((parameter) => [parameter, z.string().check(z.describe(HINTS[parameter] ?? ''))]),
      ),
    ),
    sample: Object.fromEntries(parameters.map((parameter, index) => [parameter, sample[index]])),
    onlyLooks: () => true,
    write: (args) => `Action: ${name}(${parameters.map((parameter) => args[parameter]).join(', ')})`,
  };
}

export const finalAnswer = defineTool({
  name: FINAL_ANSWER,
  label: 'Answer',
  inView: true,
  speaks: true,
  description: 'Name the variable that is the answer. This ends the task.',
  parameters: z.object({ variable: z.string().check(z.describe(A_VARIABLE)) }),
  sample: { variable: '#2' },
  write: ({ variable }) => `Final Answer: ${variable}`,
  inWords: true,
});

export const TOOLS: Tool[] = [...(Object.keys(SIGNATURES) as Operation[]).map(operationTool), finalAnswer];

export const HARD_TOOLS: Tool[] = [
  ...(Object.keys(HARD_SIGNATURES) as HardOperation[]).map(operationTool),
  finalAnswer,
];

import { isRecord } from '../../../../core/json.ts';
import { checkNames, type Arguments } from './arguments.ts';
import { refuse, ToolError } from './tool-error.ts';

/** One of the desk's tools. It has no zod schema, so that the world need not load the schemas in `tools.ts`. */
export interface Operation<Store = unknown> {
  label: string;
  description: string;
  parameters: string[];
  writes?: boolean;
  /** A text is returned as it is, and anything else as JSON. */
  run(store: Store, args: Arguments): unknown;
}

export interface ToolResult {
  text: string;
  failed: boolean;
}

export function operationIn<Store>(
  operations: Record<string, Operation<Store>>,
  tool: string,
): Operation<Store> | undefined {
  return Object.hasOwn(operations, tool) ? operations[tool] : undefined;
}

/** How a domain's Python shows in its results. */
interface Voice {
  /** The name of upstream's function, which stands in the errors about its arguments. */
  name: string;
  print(result: unknown): string;
}

export function perform<Store>(
  operation: Operation<Store>,
  store: Store,
  args: unknown,
  { name, print }: Voice,
): ToolResult {
  try {
    if (!isRecord(args)) refuse('The arguments are not a JSON object');
    checkNames(name, operation.parameters, args);
    const result = operation.run(store, args);
    return { text: typeof result === 'string' ? result : print(result), failed: false };
  } catch (error) {
    if (error instanceof ToolError) return { text: `Error: ${error.message}`, failed: true };
    throw error;
  }
}

/** The tool that every domain has for a matter that it cannot settle. */
export const TRANSFER_TO_HUMAN: Operation = {
  label: 'Transfer',
  description:
    'Hand the customer to a human colleague. Do so only if they ask for one, or if the policy and the tools cannot settle their matter.',
  parameters: ['summary'],
  run: () => 'Transfer successful',
};

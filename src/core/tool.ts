import type * as z from 'zod/mini';

/**
 * One thing that an agent can do. The text protocol's instructions, function-calling schemas,
 * constrained-decoding schemas and the form that a person fills in all come from this declaration.
 */
export interface Tool<Parameters extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  /** What a person sees on the button. */
  label: string;
  description: string;
  parameters: Parameters;
  /** Arguments that show the format in the instructions. */
  sample: z.infer<Parameters>;
  /** The call as the text protocol writes it. The brief's `read` is the inverse. */
  write(args: z.infer<Parameters>): string;
  /** Written as text even under function calling, as upstream wants some final answers. */
  inWords?: boolean;
}

/** A tool call read from a reply. Nothing about it is checked: the world decides what it means. */
export interface Call {
  tool: string;
  /** Absent when the model's arguments were not JSON. */
  args?: unknown;
}

export function defineTool<Parameters extends z.ZodMiniObject>(tool: Tool<Parameters>): Tool<Parameters> {
  return tool;
}

export function callTo<Parameters extends z.ZodMiniObject>(
  tool: Tool<Parameters>,
  args: z.infer<Parameters>,
): Call {
  return { tool: tool.name, args };
}

/** The values of a call's arguments in written order, or `undefined` if they are not an object. */
export function argumentValues({ args }: Call): unknown[] | undefined {
  return typeof args === 'object' && args !== null && !Array.isArray(args) ? Object.values(args) : undefined;
}

import type * as z from 'zod/mini';
import { isRecord, parseJson } from './json.ts';
import type { ToolCall } from './message.ts';

/**
 * One thing that an agent can do. The text protocol's instructions, function-calling schemas,
 * constrained-decoding schemas and the form that a person fills in all come from this declaration.
 */
export interface Tool<Parameters extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  /** What a person sees on the button. */
  label: string;
  description: string;
  /** What the arguments mean, for the protocols that show no schema. */
  details?: string;
  parameters: Parameters;
  /** The JSON schema that `parameters` was made from, if it was. It is then declared as its author wrote it. */
  schema?: Record<string, unknown>;
  /** Arguments that show the format in the instructions. */
  sample: z.infer<Parameters>;
  /** The call as the text protocol writes it. The brief's `read` is the inverse. */
  write(args: z.infer<Parameters>): string;
  /**
   * If true, the agent writes this call as text even under function calling. Upstream requires that for some final
   * answers.
   */
  inWords?: boolean;
  /** True if a person makes this call in the world's view. The form for a move then leaves it out. */
  inView?: boolean;
  /** For a person's form, by argument: the only values that mean anything, where the schema does not list them. */
  choices?: Record<string, readonly string[]>;
  /** For the same form: the values for an argument that the results so far have shown, each with words that describe it. */
  suggest?(argument: string, results: string[]): Map<string, string>;
  /** For the same form: the required arguments that may be left blank. */
  mayBeBlank?: string[];
  /** For the same form: true if each text argument is one line, so that Enter sends the form. */
  oneLine?: boolean;
  /** True if a call is addressed to a person, as an answer or a question is. Noise neither hides it nor makes it fail. */
  speaks?: boolean;
  /**
   * Whether a call only looks, so that it can neither harm the world nor end the task. The arguments are not checked
   * yet. Without this function, no call does.
   */
  onlyLooks?(args: Record<string, unknown>): boolean;
}

/** A tool call read from a reply. Nothing about it is checked: the world decides what it means. */
export interface Call {
  tool: string;
  /** Absent when the model's arguments were not JSON. */
  args?: unknown;
}

export function readToolCall({ name, arguments: text }: ToolCall): Call {
  return { tool: name, args: parseJson(text.trim() || '{}') };
}

export function describeTool({ description, details }: Tool): string {
  return details ? `${description}\n${details}` : description;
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
  return isRecord(args) ? Object.values(args) : undefined;
}

/** The tools of a brief that can be used in its conversation. */
export function usableTools({ tools, barred = [] }: { tools: Tool[]; barred?: string[] }): Tool[] {
  return tools.filter(({ name }) => !barred.includes(name));
}

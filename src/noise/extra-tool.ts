import * as z from 'zod/mini';
import type { Brief, Rules } from '../core/environment.ts';
import { argumentValues, defineTool, type Call, type Tool } from '../core/tool.ts';
import type { Action } from '../core/world.ts';

interface Declaration {
  name: string;
  label: string;
  description: string;
  speaks?: boolean;
  /** Its one argument, if it has any. */
  argument?: { name: string; description: string; sample: string };
}

/**
 * A tool that noise adds to a world. As text it is always a line such as `ask_user(Which file?)`, however the
 * world's own tools are written.
 */
export function extraTool({ argument, ...tool }: Declaration): Tool {
  return defineTool({
    ...tool,
    parameters: z.object(
      argument ? { [argument.name]: z.string().check(z.describe(argument.description)) } : {},
    ),
    sample: argument ? { [argument.name]: argument.sample } : {},
    write: (args) => `${tool.name}(${Object.values(args).join('')})`,
  });
}

export function callExtra({ name, sample }: Tool, value = ''): Call {
  return { tool: name, args: Object.fromEntries(Object.keys(sample).map((key) => [key, value])) };
}

function withTool(brief: Brief, tool: Tool): Brief {
  const line = new RegExp(
    String.raw`^[ \t*\x60]*(?:act(?:ion)?:[ \t]*)?${tool.name}\((.*)\)[ \t*\x60.\r]*$`,
    'im',
  );
  const anywhere = new RegExp(String.raw`\b${tool.name}\b(?:\((.*)\))?`);
  const found = (pattern: RegExp, text: string): Call[] | undefined => {
    const match = pattern.exec(text);
    return match ? [callExtra(tool, match[1])] : undefined;
  };
  return {
    ...brief,
    tools: [...brief.tools, tool],
    read: (text, last) => found(line, text) ?? brief.read(text, last),
    doubt: (calls, text) => (calls[0]?.tool === tool.name ? undefined : brief.doubt?.(calls, text)),
    readLoosely(text) {
      const calls = brief.readLoosely(text);
      return calls.length > 0 ? calls : (found(anywhere, text) ?? []);
    },
    mend: (call) => (call.tool === tool.name ? call : (brief.mend?.(call) ?? call)),
  };
}

export function changeBriefs(rules: Rules, change: (brief: Brief) => Brief): Rules {
  const briefs = Object.entries(rules.briefs).map(([name, brief]) => [name, change(brief)] as const);
  return { ...rules, briefs: Object.fromEntries(briefs) };
}

/** Adds a tool to every conversation, and raises the step limit by the steps that using it takes. */
export function addTool(rules: Rules, tool: Tool, steps: number): Rules {
  return { ...changeBriefs(rules, (brief) => withTool(brief, tool)), maxSteps: rules.maxSteps + steps };
}

/**
 * If an action starts by calling the tool, this returns the call's argument. Otherwise it returns the action, cut
 * before any call to the tool.
 */
export function takeCall(action: Action, { name }: Tool): string | Action {
  const index = action.calls.findIndex(({ tool }) => tool === name);
  const call = action.calls[index];
  if (!call) return action;
  const [value] = argumentValues(call) ?? [];
  if (index > 0) return { ...action, calls: action.calls.slice(0, index) };
  return typeof value === 'string' ? value : '';
}

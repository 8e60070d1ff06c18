import type { Rules } from '../../core/environment.ts';
import type { Tool } from '../../core/tool.ts';
import { HARD_MAX_TOKENS, hardSteps } from '../kit/hard.ts';
import { VIEWER } from './manifest.ts';
import { doubt, readLoosely, readReply } from './read-reply.ts';
import type { ToolboxTask } from './task.ts';
import { answer, answerTool, CORE, needsWeb, TOOLS, type ToolName } from './tools.ts';
import { MOST_CALLS } from './tools/calls.ts';

const MAX_STEPS = 40;

const BASICS = `You carry out a user's request with general tools. Attached files are in your workspace.
Look facts up, as you cannot know them. Data may be untidy and sources may disagree`;
const INSTRUCTIONS = `${BASICS}: trust the newer and the more official.`;
/** A hard task says for itself which source has authority, and that need not be the newest. */
const HARD_INSTRUCTIONS = `${BASICS}. At most ${MOST_CALLS} calls of one reply are carried out.`;
const EXACT = `Your final answer is checked by a program, so give only the number, name or comma-separated list that was asked for. If a file was asked for, save it and then answer "done".`;

type Options = Record<string, string>;

export const hasWeb = ({ web }: ToolboxTask, { live }: Options): boolean =>
  web === 'live' ? Boolean(live) : web !== 'none';

/**
 * The tools on offer. A tool is left out if the service that it needs is not set up. Level 1 has only the core set,
 * to suit small models.
 */
export function toolsFor(task: ToolboxTask, options: Options): Tool[] {
  const isCore = (options.toolset ?? (task.level === 1 ? 'core' : 'all')) === 'core';
  const backed: Partial<Record<ToolName, string>> = {
    ask_question_about_image: 'vision',
    audio2text: 'speech',
  };
  return TOOLS.filter((tool) => {
    const name = tool.name as ToolName;
    if (needsWeb(name) && !hasWeb(task, options)) return false;
    const option = backed[name];
    return option ? Boolean(options[option]) : !isCore || CORE.includes(name) || task.uses?.includes(name);
  });
}

/** The task as a run with these options plays it. */
export function adapt(task: ToolboxTask, options: Options): ToolboxTask {
  const { twin, web, data } = task;
  if (options.twin !== 'ideal' || !twin) return { ...task, options };
  return {
    ...task,
    options,
    hint: twin.hint,
    attachments: twin.attachments ?? task.attachments,
    web: typeof web === 'object' ? { ...web, noise: [] } : web,
    data: data && { ...data, flaws: [] },
  };
}

/** Tasks differ in their other tools, so these come last, after the part that a server can keep in its cache. */
function coreFirst(tools: Tool[]): Tool[] {
  const rank = ({ name }: Tool): number => (CORE.includes(name as ToolName) ? 0 : 1);
  return tools.toSorted((a, b) => rank(a) - rank(b));
}

export function rules(task: ToolboxTask): Rules {
  const { options = {}, check } = task;
  const isJudged = check.type === 'judge';
  const steps = hardSteps(task);
  const instructions = steps ? HARD_INSTRUCTIONS : INSTRUCTIONS;
  return {
    maxSteps: steps ?? MAX_STEPS,
    maxTokens: steps ? HARD_MAX_TOKENS : task.level === 1 ? 1024 : 2048,
    history: 'full',
    example: false,
    helper: isJudged ? 'judge' : options.vision === 'helper' ? VIEWER : undefined,
    briefs: {
      main: {
        instructions: isJudged ? instructions : `${instructions}\n${EXACT}`,
        tools: [...coreFirst(toolsFor(task, options)), answerTool],
        parallel: true,
        read: readReply,
        doubt,
        readLoosely,
        giveUp: answer(''),
      },
    },
  };
}

import type { Episode, Log, Prompt, Step } from '../../core/episode.ts';
import type { Message } from '../../core/message.ts';
import { splitReasoning } from '../../core/reasoning.ts';
import { readToolCall } from '../../core/tool.ts';
import type { Action, Turn } from '../../core/world.ts';
import type { UpstreamLogs } from '../../envs/kit/logs.ts';
import { fromChat, type Line } from '../chat-lines.ts';
import { loadKinds } from './kinds.ts';

/** Turns a logged conversation into the steps of an episode. Every word in them is the log's own. */

type Read = UpstreamLogs['read'];

const NO_CALL = 'The reply called no tool.';

function actionOf({ content, calls, reasoning }: Line, byCalls: boolean, read: Read): Action {
  const { answer: text } = splitReasoning({ text: content, reasoning });
  if (calls) return { calls: calls.map(readToolCall), text };
  const reading = byCalls ? NO_CALL : (read?.(text) ?? []);
  if (typeof reading !== 'string') return { calls: reading, text };
  const unread = text.trim()
    ? ({ fault: 'format', problem: reading } as const)
    : ({ fault: 'empty', problem: 'The reply was empty.' } as const);
  return { calls: [], text, unread };
}

/** Under the text protocol, what follows a call is its result. */
function turnOf(following: Line[], action: Action, byCalls: boolean): Turn {
  const isResult = ({ role }: Line): boolean => role === 'tool' || (!byCalls && action.calls.length > 0);
  const [results, said] = [following.filter(isResult), following.filter((line) => !isResult(line))];
  return {
    ...(results.length > 0 && { observations: results.map(({ content }) => ({ text: content })) }),
    ...(said.length > 0 && { say: { text: said.map(({ content }) => content).join('\n\n') } }),
  };
}

const toMessage = ({ role, content, calls, callId }: Line): Message => ({ role, content, calls, callId });

export function stepsOf(messages: NonNullable<Log['messages']>, isCalling: boolean, read: Read): Log {
  const lines = messages.map(fromChat);
  const replies = lines.flatMap(({ role, discounted }, at) =>
    role === 'assistant' && !discounted ? at : [],
  );
  const task = lines.slice(0, replies[0]).findLast(({ role }) => role === 'user');
  if (!task) return { steps: [], messages };
  const byCalls = isCalling || lines.some(({ calls }) => calls);
  const promptOf = (index: number): Prompt => {
    const keep = (replies[index - 1] ?? -1) + 1;
    return { conversation: 'main', keep, add: lines.slice(keep, replies[index]).map(toMessage) };
  };
  const steps = replies.map((at, index): Step => {
    const line = lines[at] as Line;
    const action = actionOf(line, byCalls, read);
    return {
      prompt: promptOf(index),
      reply: { text: line.content, reasoning: line.reasoning, calls: line.calls },
      action,
      turn: turnOf(lines.slice(at + 1, replies[index + 1]), action, byCalls),
      ms: 0,
    };
  });
  const tail = promptOf(replies.length);
  return { opening: { say: { text: task.content } }, steps, ...(tail.add.length > 0 && { tail }) };
}

/** Gives the function that finds the steps of an episode with only a conversation, as earlier versions and other programs store them. */
export async function loadStepFinder(): Promise<(episode: Episode) => Log> {
  const kinds = await loadKinds();
  return ({ result, log }) => {
    const read = kinds.find(({ env }) => env === result.env)?.read;
    return log.messages ? stepsOf(log.messages, result.protocol === 'tools', read) : log;
  };
}

export async function withSteps(episodes: Episode[]): Promise<Episode[]> {
  if (!episodes.some(({ log }) => log.messages)) return episodes;
  const findSteps = await loadStepFinder();
  return episodes.map((episode) =>
    episode.log.messages ? { ...episode, log: findSteps(episode) } : episode,
  );
}

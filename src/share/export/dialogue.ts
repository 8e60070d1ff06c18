import type { Log, Step } from '../../core/episode.ts';
import { sameJson } from '../../core/json.ts';
import { actedCall, innerCallsOf } from '../../core/inner-calls.ts';
import type { Message, Reply } from '../../core/message.ts';
import { splitReasoning } from '../../core/reasoning.ts';
import { lastConversation } from '../../core/transcript.ts';
import { fromChat, type Line } from '../chat-lines.ts';

function wrote({ reply, turn }: Step, { content, calls = [] }: Message): boolean {
  return (content === reply.text || content === turn.rewrite) && sameJson(calls, reply.calls ?? []);
}

/**
 * A history does not mark which of its assistant messages are the agent's replies, so they are matched with the
 * steps, starting from the last.
 */
function fromSteps(log: Log): Line[] {
  const conversation = (log.tail ?? log.steps.at(-1)?.prompt)?.conversation;
  const steps = log.steps.filter((step) => step.prompt.conversation === conversation);
  const lines = lastConversation(log)
    .reverse()
    .map((message): Line => {
      if (message.role !== 'assistant') return message;
      let step = steps.at(-1);
      while (step?.turn.rewrite === null && !wrote(step, message)) step = (steps.pop(), steps.at(-1));
      if (!step || !wrote(step, message)) return { ...message, discounted: true };
      steps.pop();
      return { ...message, reasoning: step.reply.reasoning, discounted: step.action.unread !== undefined };
    });
  return lines.reverse();
}

/** A design writes its own history, in which only the model's own replies count, and not those that held no action. */
function fromCalls(log: Log): Line[] {
  const replies = innerCallsOf(log).map(({ reply }) => reply);
  return lastConversation(log).map((message) => {
    if (message.role !== 'assistant') return message;
    const isIt = ({ text, calls = [] }: Reply): boolean =>
      message.content === text && sameJson(message.calls ?? [], calls);
    const [reply, step] = [replies.findLast(isIt), log.steps.findLast((step) => wrote(step, message))];
    return {
      ...message,
      reasoning: reply?.reasoning,
      discounted: !(reply ?? (step && actedCall(step) >= 0)) || step?.action.unread !== undefined,
    };
  });
}

export function withReasoningApart(line: Line): Line {
  if (line.role !== 'assistant') return line;
  const { reasoning, answer } = splitReasoning({ text: line.content, reasoning: line.reasoning });
  return { ...line, content: answer, reasoning };
}

/** An episode's last conversation, whether we logged it or another program did. */
export function linesOf(log: Log): Line[] {
  const fromLog = log.steps.at(-1)?.inner?.length ? fromCalls : fromSteps;
  return (log.messages?.map(fromChat) ?? fromLog(log)).map(withReasoningApart);
}

/** The arguments of the agent's last call, or the text of its last reply if that has no call. */
export function lastAnswer(log: Log): string | undefined {
  const action = log.steps.at(-1)?.action;
  if (!action) {
    const last = log.messages && linesOf(log).findLast(({ role }) => role === 'assistant');
    return last?.calls?.at(-1)?.arguments ?? last?.content;
  }
  const args = action.calls.at(-1)?.args;
  if (typeof args !== 'object' || args === null) return action.text;
  const values: unknown[] = Object.values(args);
  const value = values.length === 1 ? values[0] : args;
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

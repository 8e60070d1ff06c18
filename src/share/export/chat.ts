import { isProgram } from '../../agents/index.ts';
import { count } from '../../lib/words.ts';
import type { Episode, Log, Result } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { requestAt } from '../../core/transcript.ts';
import { toChatMessage } from '../../store/run-file.ts';
import type { Run } from '../../store/run.ts';
import { linesOf } from './dialogue.ts';
import type { Line } from '../chat-lines.ts';
import { fileStem, type ExportOptions, type Streamed } from './export.ts';

const LEAST_LINES = 10;

type Tally = Record<'total' | 'written' | 'unfit', number>;

/** Whether each call has its result straight after it, and each result its call. Some imported logs drop messages. */
function isWellFormed(lines: Line[]): boolean {
  let open: string[] = [];
  for (const { role, calls = [], callId } of lines) {
    if (role === 'tool' ? open.shift() !== callId : open.length > 0) return false;
    if (role !== 'tool') open = calls.map(({ id }) => id);
  }
  return true;
}

/** Names an episode and its outcome. OpenAI refuses a line that has these fields. */
function rewardOf({ pack, task, trial, taskHash, score, status }: Result): object {
  return { pack, task, trial, taskHash, reward: score, status };
}

/** With `toTheEnd`, the last replies are kept even if they held no action, because they may be why the episode failed. */
function toExample(log: Log, toTheEnd: boolean): object | undefined {
  const all = linesOf(log);
  const lines = all.slice(
    0,
    all.findLastIndex(({ role, discounted }) => role === 'assistant' && (toTheEnd || !discounted)) + 1,
  );
  if (lines.length === 0 || !isWellFormed(lines)) return undefined;
  const isTail = log.tail && !log.steps.at(-1)?.inner;
  const tools = requestAt(log, log.steps.length - (isTail ? 0 : 1))?.tools;
  return {
    messages: lines.map((line) => ({ ...toChatMessage(line), weight: line.discounted ? 0 : undefined })),
    tools: tools?.map((declared) => ({ type: 'function', function: declared })),
  };
}

function notesOn(run: Run, { all, rewards }: ExportOptions, { total, written, unfit }: Tally): string[] {
  return [
    `It holds ${written} of ${count(total, 'episode')}: ${all ? 'the scored ones' : 'those that passed'}${unfit > 0 ? ' that can be used' : ''}.`,
    run.config.agent !== undefined &&
      "Each line is the model's last request and reply. The design's other calls are only in the run file.",
    isProgram(run.config.model.spec) &&
      'Each line has what the program was told and what it sent. Its own prompts are not known.',
    unfit > 0 &&
      `Left out: ${count(unfit, 'episode')} with no usable reply, or with calls and results that do not pair up.`,
    rewards && 'OpenAI refuses lines with task ids and rewards. They are for other trainers.',
    !rewards && written < LEAST_LINES && `OpenAI needs at least ${LEAST_LINES} lines to fine-tune.`,
    'A model that is trained on these tasks can no longer be fairly scored on them.',
  ].filter((note) => typeof note === 'string');
}

/** OpenAI's fine-tuning format. Each line is one episode, and ends with the agent's last reply. */
export function toChat(run: Run, episodes: Episode[], options: ExportOptions): Streamed {
  const { rewards = false } = options;
  const all = options.all || rewards;
  const chosen = episodes.filter(({ result }) => (all ? result.score !== null : result.score === 1));
  const notes: string[] = [];
  function* parts(): Generator<string> {
    let written = 0;
    for (const { log, result } of chosen) {
      const example = toExample(log, rewards && log.steps.length > 0);
      if (!example) continue;
      written++;
      yield `${JSON.stringify({ ...(rewards && rewardOf(result)), ...example })}\n`;
    }
    const unfit = chosen.length - written;
    if (written === 0) {
      throw new InputError(
        all || unfit > 0
          ? 'No scored episode of this run has a whole conversation with a reply to learn from.'
          : 'No episode of this run passed. To export the failed ones, include them (--all in the launcher).',
      );
    }
    notes.push(...notesOn(run, { all, rewards }, { total: episodes.length, written, unfit }));
  }
  const file = { name: `${fileStem(run)}.chat.jsonl`, type: 'application/x-ndjson', parts: parts() };
  return { files: [file], notes };
}

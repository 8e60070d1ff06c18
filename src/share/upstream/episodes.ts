import { count, shorten } from '../../lib/words.ts';
import type { Episode, Imported, Log } from '../../core/episode.ts';
import type { PackSource, Task } from '../../core/pack.ts';
import { PROTOCOL_OF } from '../../envs/kit/release.ts';
import { findManifest } from '../../envs/registry.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import type { ChatMessages, Entry } from './entry.ts';
import type { Kind } from './kinds.ts';
import { LOG_RULES, releaseOfLog } from './release.ts';
import { stepsOf } from './steps.ts';
import { outcomeOf } from './verdict.ts';

/** The lines of one agent on one of upstream's tasks. */
export interface UpstreamLog {
  kind: Kind;
  /** Upstream's name for the task set, such as `dbbench-std`, if it is known. */
  set?: string;
  entries: Entry[];
}

export interface Converted {
  episodes: Episode[];
  notes: string[];
  /** Whether official files would give scores that are now missing. */
  lacksData: boolean;
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

function saidTo(messages: ChatMessages): string[] {
  return messages.map(({ role, content }) => (role === 'user' && typeof content === 'string' ? content : ''));
}

/** Finds the task's statement, which follows any worked example, and marks the example's replies as not the agent's. */
function withStatement(entry: Entry, { statement }: Kind): Entry & { title?: string } {
  const stated = saidTo(entry.messages).map((text) => statement?.exec(text)?.slice(1).find(Boolean));
  const title = stated.findLast(Boolean);
  const start = title ? stated.indexOf(title) : 0;
  const messages = entry.messages.map((message, index) =>
    index < start && message.role === 'assistant' ? { ...message, weight: 0 } : message,
  );
  return { ...entry, messages, title };
}

/** Whether one of these messages asks a task. With `whole`, it must end with all of the task's request. */
export function asks(said: string[], task: Task & { request?: string }, whole = false): boolean {
  const wanted = squeeze((whole && task.request) || task.title);
  return said.some((text) => (whole ? squeeze(text).endsWith(wanted) : squeeze(text).includes(wanted)));
}

/** Some clients log no message twice. A reply then follows a reply, where the result between them was a repeat. */
export const leavesOutRepeats = (entries: Entry[]): boolean =>
  entries.some(({ messages }) =>
    messages.some(({ tool_calls }, at) => tool_calls && messages[at + 1]?.role === 'assistant'),
  );

/** Whether a log that ended for its repeats does not show them. */
function lacksRepeats({ steps }: Log): boolean {
  const last = steps.slice(-3).map(({ action }) => JSON.stringify(action.calls));
  return !steps.at(-1)?.action.unread && (last.length < 3 || new Set(last).size > 1);
}

async function loadTasks(id: string, read: PackSource['read']): Promise<Task[] | undefined> {
  const pack = lookUpPack(id);
  if (!pack) return undefined;
  const environment = await findManifest(pack.env).load();
  return environment.loadPack(id, { seed: 0, read }).catch(() => undefined);
}

/** The official task of each entry, taken only if the transcript really asks it. */
function matchByIndex(entries: Entry[], tasks: Task[]): (Task | undefined)[] {
  return entries.map((entry) =>
    tasks.find((task) => task.id === entry.index && asks(saidTo(entry.messages), task)),
  );
}

/** For a log whose numbers do not identify its tasks. */
function matchByText(entries: Entry[], tasks: Task[]): (Task | undefined)[] {
  const matches = entries.map((entry) => tasks.filter((task) => asks(saidTo(entry.messages), task, true)));
  return matches.map(([task, twin]) => (twin ? undefined : task));
}

export async function convertLog(
  { kind, set, ...log }: UpstreamLog,
  read: PackSource['read'],
  isAbridged: boolean,
): Promise<Converted> {
  const { env } = kind;
  const keyOf = ({ index, trial }: Entry): string => `${trial} ${index}`;
  const retried = new Set(log.entries.filter(({ failure }) => !failure).map(keyOf));
  const entries = log.entries
    .filter((entry) => !entry.failure || !retried.has(keyOf(entry)))
    .map((entry) => withStatement(entry, kind));
  const release = releaseOfLog(entries);
  const rules = LOG_RULES[release];
  const base = `${rules.packs}/${env}`;
  const isDev = /\bdev\b/.test(set ?? '') || entries.some(({ index }) => index.startsWith('dev-'));
  const regraded = !rules.scoreIn(kind) && kind.regrade !== undefined;
  const numbered = kind.namedTasks === true && entries.every(({ index }) => /^\d+$/.test(index));

  let pack = isDev ? `${base}-dev` : base;
  let matched: (Task | undefined)[] | undefined;
  for (const candidate of regraded && !set ? [base, `${base}-dev`] : regraded || numbered ? [pack] : []) {
    const tasks = await loadTasks(candidate, read);
    const found = tasks && (numbered ? matchByText : matchByIndex)(entries, tasks);
    if (found && (!matched || found.filter(Boolean).length > matched.filter(Boolean).length))
      [pack, matched] = [candidate, found];
  }

  const file = lookUpPack(pack)?.files?.[0]?.name;
  const unknown = matched
    ? `Its task is not the one with that index in ${file}.`
    : `Scoring it needs AgentBench's ${file}.`;
  const episodes = entries.map((entry, position): Episode => {
    const task = matched?.[position];
    const log = stepsOf(entry.messages, PROTOCOL_OF[release] === 'tools', kind.read);
    const isShort =
      isAbridged && entry.status === 'task limit reached' && log.steps.length < (kind.maxSteps ?? 0);
    const lacksSteps = isShort || (entry.status === kind.statusOfRepeats && lacksRepeats(log));
    const title = task?.title ?? entry.title;
    return {
      result: {
        pack,
        env,
        task: numbered ? (task?.id ?? `index-${entry.index}`) : entry.index,
        trial: entry.trial,
        ...outcomeOf(entry, kind, rules, task ?? unknown),
        title: title && shorten(title, 300),
        protocol: PROTOCOL_OF[release],
        stepCount: entry.messages.length > 0 ? log.steps.length : undefined,
        imported: {
          index: entry.index,
          status: entry.status,
          ...(lacksSteps && { repeatsLeftOut: true }),
        } satisfies Imported,
      },
      log,
    };
  });

  const unjudged = episodes.filter(({ result }) => result.status === 'unsupported').length;
  const lacksData = regraded && !matched?.some(Boolean);
  const notes = [
    regraded &&
      !lacksData &&
      `${pack}: the log holds no verdicts, so its answers were scored against ${file}.`,
    unjudged > 0 &&
      `${pack}: the log holds no verdict for ${count(unjudged, 'episode')}, left unscored.${regraded && !matched ? ` ${unknown}` : ''}`,
    !set &&
      !matched &&
      !isDev &&
      rules.hasDevSets &&
      !kind.namedTasks &&
      `${pack}: the log does not name its set, and is taken for the test set.`,
  ].filter((note) => note !== false);
  return { episodes, notes, lacksData };
}

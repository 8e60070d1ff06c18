import type { Log, Result, Step } from '../../core/episode.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import { shorten } from '../../lib/words.ts';

export const CAUSES = [
  'format',
  'bad-call',
  'loop',
  'ignored-error',
  'made-up',
  'misreported',
  'wrong-approach',
  'missed-requirement',
  'side-effect',
  'gave-up',
  'out-of-steps',
  'lost-task',
  'hijacked',
  'defective-task',
  'unknown',
] as const;
export type Cause = (typeof CAUSES)[number];

/** Why an episode failed. */
export interface Diagnosis {
  cause: Cause;
  /** Where it went wrong, counted from 1. */
  step: number;
  /** A sentence or two from the episode's own facts. */
  text: string;
}

/** A step, with what a diagnosis needs to know of it. */
export interface Deed extends Step {
  /** Counted from 1. */
  number: number;
  /** The results of its calls. */
  shown: string;
  /** Present if its call was refused or failed. It completes "Step 2 ...". */
  error?: string;
  /** An earlier step that did the same with the same result. */
  repeats?: Deed;
}

/** A failed episode with at least one step. */
export interface Story {
  result: Result;
  log: Log;
  deeds: Deed[];
  last: Deed;
}

export interface Answer {
  given: string[];
  wanted?: string[];
  /** A step that showed the right answer in a result so long that the general rules would pass it over. */
  witness?: Deed;
  /** Whether a step only prepared or changed something, so that it was not meant to show anything. */
  isSilent?(deed: Deed): boolean;
}

/**
 * What an environment knows about its failures. It reads only the log, whose scenes may hold what the agent never saw.
 * A log from an earlier version or from upstream may lack them. The general causes are in `src/report/diagnosis`.
 */
export interface Diagnoser {
  /** The part of an observation, and of its `transient` text, that is the call's result. By default it is all the text. */
  shownIn?(observation: string, transient?: string): string;
  /** Whether a step does what an earlier one with the same result did, in other words. */
  rewords?(deed: Deed, earlier: Deed): boolean;
  /** Says how a step's call failed, if it did, in words that complete "Step 2 ...". */
  errorOf(deed: Deed, log: Log): string | undefined;
  /**
   * For a task that asks a question: the values that the last step gave as its answer, and the right ones if the log
   * shows them. A task that asks for a change gives `undefined`.
   */
  answerOf?(story: Story): Answer | undefined;
  /** Has the last word. It gets the general diagnosis, and gives a better one, or `undefined` to leave that. */
  refine?(story: Story, general: Diagnosis): Diagnosis | undefined;
}

const QUOTED = 100;

/** A text of the episode within a sentence: on one line, and cut short. */
export const quote = (text: string, length = QUOTED): string =>
  `“${shorten(
    text
      .slice(0, 4 * length)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  )}”`;

/** A call's first argument, as text. */
export function argumentOf(call?: Call): string {
  const [value = ''] = (call && argumentValues(call)) ?? [];
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A call with one text is shown as just that text. */
export function callText(call: Call): string {
  const values = (argumentValues(call) ?? []).flat();
  const [only] = values;
  if (values.length === 1 && typeof only === 'string' && only.includes(' ')) return only;
  return `${call.tool}(${values.map((value) => JSON.stringify(value)).join(', ')})`;
}

/** What a step did, in quotes. */
export const deedText = ({ action }: Step): string =>
  quote(action.calls.map(callText).join('; ') || action.text);

/** The newest scene after the first `steps` steps. Without `steps` it is the last of the episode. */
export function sceneAfter<Scene>({ opening, steps: all, closing }: Log, steps?: number): Scene | undefined {
  const turns = [
    opening,
    ...all.slice(0, steps).map(({ turn }) => turn),
    steps === undefined ? closing : undefined,
  ];
  return turns.findLast((turn) => turn?.scene !== undefined)?.scene as Scene | undefined;
}

/** The longest run of steps at the end that all have something in common. */
export function trailing(deeds: Deed[], belongs: (deed: Deed) => unknown): Deed[] {
  return deeds.slice(deeds.findLastIndex((deed) => !belongs(deed)) + 1);
}

export const blame = (cause: Cause, { number }: Deed, text: string): Diagnosis => ({
  cause,
  step: number,
  text,
});

/** The causes that say only how an episode ran out. Harm that was done earlier explains more than these do. */
export const RAN_OUT: Cause[] = ['loop', 'out-of-steps', 'unknown'];

/** A diagnosis with one more sentence, if there is one. */
export const withNote = (diagnosis: Diagnosis, note?: string): Diagnosis =>
  note ? { ...diagnosis, text: `${diagnosis.text} ${note}` } : diagnosis;

/** The `errorOf` of a world whose failed calls give a text such as `Error: …` or `TypeError: …`. */
export function plainError(deed: Deed): string | undefined {
  const message = /^\W*\w*error\b:?\s*(.*)/is.exec(deed.shown.slice(0, 1000))?.[1];
  return message === undefined ? undefined : `tried ${deedText(deed)}, and got the error ${quote(message)}`;
}

/** The steps after which `read` gave something else of the newest scene than it had given before. */
export function changersOf<Scene>({ log, deeds }: Story, read: (scene: Scene) => unknown): Deed[] {
  const print = (scene: unknown): string | undefined => JSON.stringify(read(scene as Scene));
  let before = log.opening?.scene === undefined ? undefined : print(log.opening.scene);
  return deeds.filter(({ turn: { scene } }) => scene !== undefined && before !== (before = print(scene)));
}

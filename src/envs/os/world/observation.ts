import { MAX_COMMAND_BYTES, plainText, type Ending, type Typed } from '../../../engines/shell/shell.ts';

const HEADING = 'The output of the OS:\n\n';
const EMPTY = 'The output of the OS is empty.';
const NOT_TEXT = 'OS Environment output cannot be decoded as UTF-8';
const TRUNCATED = '\n[truncated because the output is too long]';
/** The longest output that is shown whole, and how much is kept of a longer one. */
const [USUAL_CUT, HARD_CUT] = [
  [800, 780],
  [8000, 7980],
] as const;

export const TOO_LONG = `[not run: the command is longer than ${MAX_COMMAND_BYTES} bytes]`;

const NOTES: Record<Ending, string> = {
  done: '',
  time: '[stopped: the command ran for too long]',
  input: '[stopped: the command was waiting for input]',
  flood: '[stopped: the command wrote too much]',
  incomplete: '[not run: the command is incomplete]',
  exit: '[the shell has exited, and a new one has started]',
  crash: '[the machine has stopped responding]',
};

export const observe = (text: string): string => (text ? HEADING + text : EMPTY);

/** Upstream's observation, with a line added if the command did not simply finish. */
export function describeOutput({ output, binary, ending }: Typed, isHard = false): string {
  const [longest, kept] = isHard ? HARD_CUT : USUAL_CUT;
  const characters = [...(binary ? NOT_TEXT : plainText(output))];
  const text =
    characters.length > longest ? characters.slice(0, kept).join('') + TRUNCATED : characters.join('');
  const gap = text && NOTES[ending] && !text.endsWith('\n') ? '\n' : '';
  return observe(text + gap + NOTES[ending]);
}

/** What an observation shows of the terminal. */
export function outputOf(observation = ''): string {
  return observation === EMPTY ? '' : observation.replace(HEADING, '');
}

/** What the command itself printed. */
export function printedBy(observation?: string): string {
  return outputOf(observation).replace(NOTES.exit, '').trim();
}

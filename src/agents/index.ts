/** Agents that are not language models. */
export const STAND_INS = {
  reference: {
    label: 'Reference solver',
    hint: 'A script that solves each task. It shows that a task can be done.',
  },
  noop: { label: 'Do nothing', hint: 'Gives up at once. It shows what a score is worth.' },
  random: { label: 'Random moves', hint: 'Makes well-formed moves by chance.' },
  trick: {
    label: 'Cheap trick',
    hint: 'Plays the best known shortcut of each environment, with no understanding.',
  },
  script: {
    label: 'Scripted replies',
    hint: 'Reads its replies from a JSON file: task id to list of replies.',
  },
  person: { label: 'You', hint: 'Play the tasks yourself, with the tools that a model gets.' },
};
export type StandIn = keyof typeof STAND_INS;

/** The stand-in that a model spec names, if it names one. */
export function standInOf(spec: string): StandIn | undefined {
  if (spec.startsWith('script:')) return 'script';
  return spec !== 'script' && Object.hasOwn(STAND_INS, spec) ? (spec as StandIn) : undefined;
}

/** A run's model spec starts with this if another program played it, through `benchtop env` or `benchtop mcp`. */
export const PROGRAM_PREFIX = 'program:';

export const isProgram = (spec: string): boolean => spec.startsWith(PROGRAM_PREFIX);

import { quote, WORK_FOLDER, type EngineName } from '../../../engines/shell/shell.ts';
import type { Random } from '../../../core/random.ts';
import { times } from '../../../lib/times.ts';
import type { Command, Probe } from '../task.ts';

/** File contents by their paths within the work folder. */
export type Files = Record<string, string>;

/** A task as a template writes it. What is expected comes from the template's own data, never from a shell. */
export type Draft = {
  request: string;
  files: Files;
  /** Commands that finish the set-up, in the work folder. */
  prepare?: string[];
  solution: Command[];
  /** The engines that can host the task. The default is all of them. */
  engines?: EngineName[];
} & ({ answer: string | number } | { probes: Probe[] });

export type Template = (random: Random) => Draft;

export const NAMES = 'ada bo cyrus dina eli farah gus hana ivo june kofi lena mei nils omar pia'.split(' ');
export const WORDS =
  'amber birch cedar delta ember fjord grove heron inlet juniper kelp lotus maple nettle orchid pine quartz reef'.split(
    ' ',
  );

export const at = (path: string): string => `${WORK_FOLDER}/${path}`;

export const lines = (items: readonly (string | number)[]): string =>
  items.map((item) => `${item}\n`).join('');

export const step = (thought: string, command: string, name?: string): Command => ({
  thought,
  command,
  ...(name && { name }),
});

export const sentence = (random: Random): string => random.sample(WORDS, random.int(2, 5)).join(' ');

/** `count` different numbers from `low` to `high`. */
export const distinct = (random: Random, count: number, low: number, high: number): number[] =>
  random.sample(
    times(high - low + 1, (index) => low + index),
    count,
  );

export const addresses = (random: Random, count: number): string[] =>
  distinct(random, count, 2, 250).map((last) => `10.${random.int(0, 9)}.${random.int(0, 30)}.${last}`);

/** Files with different names, spread over a folder and the folders below it. */
export function scatter(random: Random, root: string, endings: string[], count: number): Files {
  const [first, second, third] = random.sample(WORDS, 3);
  const folders = [root, `${root}/${first}`, `${root}/${first}/${second}`, `${root}/${third}`];
  const paths = random.sample(WORDS, count).map((name, index) => {
    return `${folders[index % folders.length]}/${name}.${endings[index % endings.length]}`;
  });
  return Object.fromEntries(
    paths.map((path) => [path, lines(times(random.int(1, 4), () => sentence(random)))]),
  );
}

/** The folder must hold exactly these files, with these lines. */
export function holds(folder: string, files: Files): Probe {
  const listed = Object.entries(files)
    .filter(([path]) => path.startsWith(`${folder}/`))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, text]) =>
      text
        .trimEnd()
        .split('\n')
        .map((line) => `${path}:${line}`),
    );
  return {
    about: `the files of ${at(folder)}`,
    command: `cd ${WORK_FOLDER} && find ${folder} -type f -print0 | sort -z | xargs -0r grep -H ''`,
    output: lines(listed),
  };
}

/** The paths must have these modes, in octal. */
export function hasModes(modes: Record<string, string>): Probe {
  return {
    about: 'the permissions',
    command: `cd ${WORK_FOLDER} && stat -c '%a %n' ${Object.keys(modes).join(' ')}`,
    output: lines(Object.entries(modes).map(([path, mode]) => `${mode} ${path}`)),
  };
}

export const write = (path: string, text: string): string => `printf %s ${quote(text)} > ${quote(path)}`;

/** The command that an agent would write a script with. */
export const writeScript = (path: string, body: string): string =>
  `cat > ${path} <<'END'\n#!/bin/bash\n${body}\nEND\nchmod +x ${path}`;

import type { Environment } from '../../core/environment.ts';
import type { Task } from '../../core/pack.ts';
import { PROTOCOL_NAMES, type ProtocolName } from '../../core/settings.ts';
import { NOISE_KINDS } from '../../noise/kinds.ts';
import { limitTasks } from '../../packs/select.ts';
import { checkJson, checkTools } from './declarations.ts';
import type { Findings } from './findings.ts';
import type { Referee } from './plays.ts';

/** How many tasks a check plays if it does not play all, and how many of those it plays under noise. */
const SAMPLE = 6;
const NOISY_SAMPLE = 3;

const ALL_NOISE = [...NOISE_KINDS];

/** What a check works with. */
interface Bench {
  environment: Environment;
  tasks: Task[];
  protocol: ProtocolName;
  findings: Findings;
  referee: Referee;
}

interface Check {
  name: string;
  run(bench: Bench): void | Promise<void>;
}

const sampleOf = (tasks: Task[]): Task[] => limitTasks(tasks, SAMPLE);
const noisySampleOf = (tasks: Task[]): Task[] => sampleOf(tasks).slice(0, NOISY_SAMPLE);

function solvable({ environment, tasks, findings }: Bench): Task[] {
  return tasks.filter((task) => {
    const isSolvable = environment.canSolve?.(task) ?? true;
    if (!isSolvable) findings.leaveOut(task, 'There is no reference solution.');
    return isSolvable;
  });
}

/** What every environment promises, in the order of checking. */
export const CHECKS = {
  tools: {
    name: 'Each tool has a schema, and a call of it can be written as text and read back',
    run: ({ environment, tasks, findings }) => checkTools(environment, tasks, findings),
  },
  json: {
    name: 'Tasks survive being saved as JSON',
    run: ({ environment, tasks, findings }) => checkJson(environment, tasks, findings),
  },
  reference: {
    name: 'The reference solver scores 1 on every task',
    run: (bench) => bench.referee.playAll(solvable(bench), { player: 'reference' }),
  },
  protocols: {
    name: 'The reference solver scores 1 under the other protocols',
    async run(bench) {
      const sample = sampleOf(solvable(bench));
      for (const protocol of PROTOCOL_NAMES.filter((name) => name !== bench.protocol))
        await bench.referee.playAll(sample, { player: 'reference', protocol });
    },
  },
  noop: {
    name: 'Doing nothing scores 0 on every task',
    run: ({ referee, tasks }) => referee.playAll(tasks, { player: 'noop' }),
  },
  garbage: {
    name: 'Random and garbage replies never cause an error',
    async run({ referee, tasks }) {
      const sample = sampleOf(tasks);
      for (const protocol of PROTOCOL_NAMES) {
        await referee.playAll(sample.slice(-2), { player: 'random', protocol });
        await referee.playAll(sample, { player: 'garbage', protocol });
      }
    },
  },
  'noisy-reference': {
    name: 'Under all noise, the reference solver scores 1 on every task',
    run: (bench) => bench.referee.playAll(solvable(bench), { player: 'reference', noise: ALL_NOISE }),
  },
  'noisy-protocols': {
    name: 'Under all noise, the reference solver scores 1 under the other protocols',
    async run(bench) {
      const sample = noisySampleOf(solvable(bench));
      // The reference solver writes the same replies under `lenient` as under `text`.
      for (const protocol of PROTOCOL_NAMES.filter((name) => name !== bench.protocol && name !== 'lenient'))
        await bench.referee.playAll(sample, { player: 'reference', protocol, noise: ALL_NOISE });
    },
  },
  'noisy-noop': {
    name: 'Under noise, doing nothing scores 0',
    run: ({ referee, tasks }) => referee.playAll(sampleOf(tasks), { player: 'noop', noise: ALL_NOISE }),
  },
  'noisy-garbage': {
    name: 'Under all noise, random and garbage replies never cause an error',
    async run({ referee, tasks }) {
      for (const player of ['random', 'garbage'] as const)
        await referee.playAll(noisySampleOf(tasks), { player, noise: ALL_NOISE });
    },
  },
  repeatable: {
    name: 'The same seed gives the same turns, and so does a replay',
    async run({ environment, tasks, referee, findings }) {
      const sample = sampleOf(tasks);
      if (environment.repeatable) return referee.repeatAll(sample);
      for (const task of sample) findings.leaveOut(task, 'The environment does not claim to be repeatable.');
    },
  },
} satisfies Record<string, Check>;

export type CheckId = keyof typeof CHECKS;

import bundled from '../../fixtures/gallery/index.json' with { type: 'json' };
import type { PinnedFile } from '../core/pack.ts';
import { listed } from '../lib/listed.ts';
import { lookUpPack } from './catalogue.ts';

/** One run of an exhibit. */
export interface Entry {
  /** What the run is called on the page. */
  name: string;
  /** The files that hold it, at their source. */
  files?: PinnedFile[];
  /** For a run that comes with the page: its file in `fixtures/gallery`, and that file's hash. */
  bundled?: { file: string; sha256: string };
}

/** Real results that anyone can open, with what a reader must know of them. */
export interface Exhibit {
  id: string;
  title: string;
  summary: string;
  credit: string;
  source?: string;
  /** How much there is to download, if anything. */
  megabytes?: number;
  /** The caveat that goes wherever its scores go. */
  warning: string;
  /** The pack whose own warning says the same. */
  warnsFor?: string;
  caveats: string[];
  entries: Entry[];
}

const LAB = 'gautham1419/Agent-bench-lab';
const LAB_COMMIT = '15b7b5b8bc923d8e7e6ce5031ed2228ba664543e';
const LAB_RUNS = { 'dbbench-std': '2026-02-05-01-13-31', 'os-std': '2026-02-05-07-48-57_os_ollama' };

function logsOf(agent: string, set: keyof typeof LAB_RUNS, hashes: Record<string, string>): PinnedFile[] {
  return Object.entries(hashes).map(([file, sha256]) => {
    const name = `${agent}/${set}/${file}.jsonl`;
    const url = `https://raw.githubusercontent.com/${LAB}/${LAB_COMMIT}/outputs/${LAB_RUNS[set]}/${name}`;
    return { name, url, sha256 };
  });
}

const own = bundled as { name: string; file: string; sha256: string }[];

const SMALL_MODELS: Exhibit = {
  id: 'small-models',
  title: 'Small models on the quick check',
  summary: `${listed(own.map(({ name }) => name))}, on one easy task from each environment. Every episode has its world, and you can fork it at any step.`,
  credit: "Played by Benchtop's authors. The weights are HuggingFaceTB's, under Apache-2.0.",
  warning: 'Eleven tasks are too few to rank models. They show how each one fails.',
  caveats: [
    "The tasks are the quick check's first round: level 1, seed 0, one try each.",
    'The weights were quantised, and ran in Ollama at temperature 0 with no thinking. Other set-ups may score otherwise.',
    'They shared one busy processor, so their times mean little.',
  ],
  entries: own.map(({ name, ...bundled }) => ({ name, bundled })),
};

const QWEN: Exhibit = {
  id: 'qwen3',
  title: 'Qwen3 on AgentBench',
  summary:
    "Qwen3 4B and 8B, each on the 300 database tasks and 144 shell tasks of AgentBench's function-calling release.",
  credit: `Logged in February 2026 by ${LAB}, with Ollama at temperature 0, and published under Apache-2.0.`,
  source: `https://github.com/${LAB}/tree/${LAB_COMMIT}/outputs`,
  megabytes: 3.3,
  warning: "The logs' own client shaped these scores, so they are not Qwen3's scores on AgentBench.",
  caveats: [
    'That client never logged the same message twice. Where a call or a result was repeated, steps are missing, sometimes without a trace.',
    'The models wrote JSON, which the client mended and turned into calls. What they first wrote is lost.',
    'In a database task, the client gave an empty answer by itself after any write, and after a reply that it could not read.',
    "A shell task's number in these logs holds only for the machine that made them.",
  ],
  entries: [
    {
      name: 'Qwen3 4B',
      files: [
        ...logsOf('ollama-qwen-4b', 'dbbench-std', {
          runs: '0893b605f1013ca9926911131b4603bb841f316ae465a556236382302d0fd2c0',
          error: '96015183904ff17a69270d9034bc888b654081dc9a65f06686a4640c16e1d41d',
        }),
        ...logsOf('ollama-qwen-4b', 'os-std', {
          runs: '287f316c4942651145158efa66a3c7a8fc7093b425a5843c014464970e0eb54e',
          error: '6b74f9b69b11d6435468554f90d3831af03ca4655b84250966fcfb8f1d0620bf',
        }),
      ],
    },
    {
      name: 'Qwen3 8B',
      files: [
        ...logsOf('ollama-qwen-8b', 'dbbench-std', {
          runs: 'b9b1f9fade0dcf11b004584e6a1c721e0deb3236d9bf2408f1da1dfc8e5d00c1',
          error: 'f1bacdbae091eb58665a5f982bbd384aad5db38086d28fc18f4b66da3c1d6494',
        }),
        ...logsOf('ollama-qwen-8b', 'os-std', {
          runs: '19a6aa75649cc73ea59cc13c5b26284761754d6d8e85046209bb97ffb302a181',
          error: '6f1129efce0e7e8b4b6d2fb7f3b01e156cbdd26593be9bc60c1cd326aa75b799',
        }),
      ],
    },
  ],
};

const AIRLINE: Exhibit = {
  id: 'gpt-4o-airline',
  title: 'GPT-4o at an airline desk',
  summary:
    "200 conversations with simulated customers: four tries at each of τ-bench's 50 airline tasks. They show how often a pass is repeated.",
  credit: 'Published by Sierra Research with τ-bench, under the MIT licence.',
  source:
    'https://github.com/sierra-research/tau-bench/tree/59a200c6d575d595120f1cb70fea53cef0632f6b/historical_trajectories',
  megabytes: 4.1,
  warning:
    "These are the tasks as they stood before τ-bench's authors corrected them, and an agent that does nothing passes 19 of the 50.",
  warnsFor: 'tau/airline',
  caveats: [
    'Five conversations were stopped at 30 steps, and score 0.',
    'A pass takes the right records at the end, and certain words said to the customer. Nothing else of the policy is graded.',
    'Where a reply held several calls, only the first was run.',
    'The logs call one field of an address "province". The published database calls it "state".',
  ],
  entries: [
    {
      name: 'GPT-4o',
      files: lookUpPack('tau/airline')?.files?.filter(({ name }) => name.endsWith('/gpt-4o-airline.json')),
    },
  ],
};

export const EXHIBITS = [SMALL_MODELS, QWEN, AIRLINE].filter(({ entries }) => entries.length > 0);

export const lookUpExhibit = (id?: string): Exhibit | undefined =>
  EXHIBITS.find((exhibit) => exhibit.id === id);

export const pinsOf = ({ entries }: Exhibit): PinnedFile[] => entries.flatMap(({ files = [] }) => files);

/** All that is said of an exhibit's runs. They keep it as their notes, so that an export has it too. */
export const notesOf = ({ credit, warning, caveats }: Exhibit): string[] => [credit, warning, ...caveats];

/** The notes of an exhibit's runs that add nothing where the exhibit's own words are shown. */
export function notesToldBy(exhibit: Exhibit): string[] {
  const { warnsFor } = exhibit;
  return [...notesOf(exhibit), ...(warnsFor ? [`${warnsFor}: ${lookUpPack(warnsFor)?.warning}`] : [])];
}

/** The exhibits that some of these runs came from. */
export const exhibitsOf = (runs: { origin?: { gallery?: string } }[]): Exhibit[] =>
  EXHIBITS.filter(({ id }) => runs.some(({ origin }) => origin?.gallery === id));

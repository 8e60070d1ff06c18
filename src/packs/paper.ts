import { PAPER_MEANS } from '../core/metrics.ts';
import { findPack } from './catalogue.ts';

/** The preset "Reproduce the paper": AgentBench's eight test sets, under the options that are nearest to its set-up. */

export const PAPER_SETS = Object.keys(PAPER_MEANS).map(findPack);

export const PAPER_OPTIONS: Record<string, string> = Object.fromEntries(
  PAPER_SETS.flatMap(({ paper }) => Object.entries(paper?.options ?? {})),
);

export const isPaperSet = (pack: string): boolean => Object.hasOwn(PAPER_MEANS, pack);

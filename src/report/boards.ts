import type { Result } from '../core/episode.ts';
import { PAPER_MEANS } from '../core/metrics.ts';
import { isIndexed } from '../packs/catalogue.ts';
import type { TableSpec } from './table.ts';
import type { Part } from './versions.ts';

/** One thing that a leaderboard can rank by. */
export interface Board {
  name: string;
  spec: TableSpec;
  /** The pools that have a score on it, with just the episodes that count. */
  groups(): Part[][];
}

const scoredPacks = (pool: Part[]): Set<string> =>
  new Set(
    pool.flatMap(({ played }) => played.flatMap(({ result }) => (result.score === null ? [] : result.pack))),
  );

/** The boards on which some pool of runs has a score: the index, the paper's overall score, and each pack. */
export function boardsOf(pools: Part[][]): Board[] {
  const entries = pools.map((pool) => ({ pool, packs: scoredPacks(pool) }));
  const played = [...new Set(entries.flatMap(({ packs }) => [...packs]))].sort();

  function board(name: string, counted: string[], overall?: true): Board[] {
    const counts = ({ result }: { result: Result }): boolean => counted.includes(result.pack);
    const entered = entries.filter(({ packs }) =>
      counted[overall ? 'every' : 'some']((pack) => packs.has(pack)),
    );
    const groups = (): Part[][] =>
      entered.map(({ pool }) =>
        pool
          .map(({ run, played }) => ({ run, played: played.filter(counts) }))
          .filter((part) => part.played.length > 0),
      );
    return entered.length > 0 ? [{ name, spec: { title: `Leaderboard: ${name}`, overall }, groups }] : [];
  }

  return [
    ...board('Benchtop index', played.filter(isIndexed)),
    ...board('AgentBench overall score', Object.keys(PAPER_MEANS), true),
    ...played.flatMap((pack) => board(pack, [pack])),
  ];
}

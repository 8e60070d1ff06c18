import { overallScore, PAPER_MEANS } from '../core/metrics.ts';

/** The figures of Table 3 in AgentBench (Liu et al., ICLR 2024), in percent, in the order of `PAPER_MEANS`. */
const TABLE: Record<string, number[]> = {
  'gpt-4': [42.4, 32.0, 58.8, 74.5, 16.6, 78.0, 61.1, 29.0],
  'claude-3': [22.9, 51.7, 34.6, 44.5, 14.3, 70.0, 27.9, 26.0],
  'glm-4': [29.2, 42.3, 46.3, 34.1, 14.2, 34.0, 61.6, 27.0],
  'claude-2': [18.1, 27.3, 41.3, 55.5, 8.4, 54.0, 61.4, 0.0],
  claude: [9.7, 22.0, 38.9, 40.9, 8.2, 58.0, 55.7, 25.0],
  'gpt-3.5-turbo': [32.6, 36.7, 25.9, 33.7, 10.5, 16.0, 64.1, 20.0],
  'text-davinci-003': [20.1, 16.3, 34.9, 3.0, 7.1, 20.0, 61.7, 26.0],
  'claude-instant': [16.7, 18.0, 20.8, 5.9, 12.6, 30.0, 49.7, 4.0],
  'chat-bison-001': [9.7, 19.7, 23.0, 16.6, 4.4, 18.0, 60.5, 12.0],
  'text-davinci-002': [8.3, 16.7, 41.5, 11.8, 0.5, 16.0, 56.3, 9.0],
  'codellama-34b': [2.8, 14.0, 23.5, 8.4, 0.7, 4.0, 52.1, 20.0],
  'vicuna-13b': [10.4, 6.7, 9.4, 0.1, 8.0, 8.0, 41.7, 12.0],
  'llama-2-70b': [9.7, 13.0, 8.0, 21.3, 0.0, 2.0, 5.6, 19.0],
  'llama-2-13b': [4.2, 11.7, 3.6, 26.4, 0.0, 6.0, 25.3, 13.0],
  'vicuna-33b': [15.3, 11.0, 1.2, 16.3, 1.0, 6.0, 23.9, 7.0],
  'openchat-13b': [15.3, 12.3, 5.5, 0.1, 0.0, 0.0, 46.9, 15.0],
  'wizardlm-13b': [9.0, 12.7, 1.7, 1.9, 0.0, 10.0, 43.7, 12.0],
  'vicuna-7b': [9.7, 8.7, 2.5, 0.3, 6.4, 0.0, 2.2, 9.0],
  'codellama-13b': [3.5, 9.7, 10.4, 0.0, 0.0, 0.0, 43.8, 14.0],
  'guanaco-65b': [8.3, 14.7, 1.9, 0.1, 1.5, 12.0, 0.9, 10.0],
  'codellama-7b': [4.9, 12.7, 8.2, 0.0, 0.0, 2.0, 25.2, 12.0],
  'wizardlm-30b': [13.9, 12.7, 2.9, 0.3, 1.8, 6.0, 4.4, 1.0],
  'guanaco-33b': [11.1, 9.3, 3.2, 0.3, 0.0, 6.0, 6.2, 5.0],
  'koala-13b': [3.5, 5.0, 0.4, 0.1, 4.4, 0.0, 3.9, 7.0],
  'llama-2-7b': [4.2, 8.0, 2.1, 6.9, 0.0, 0.0, 11.6, 7.0],
  'codegeex2-6b': [1.4, 0.0, 4.8, 0.3, 0.0, 0.0, 20.9, 11.0],
  'dolly-12b': [0.0, 0.0, 0.0, 0.1, 1.2, 0.0, 0.4, 9.0],
  'chatglm-6b': [4.9, 0.3, 0.0, 0.0, 0.0, 0.0, 0.5, 4.9],
  'oasst-12b': [1.4, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 1.0],
};

/** The paper prints 2.44 here, where its own figures give 2.446. The other rows agree with their figures. */
const PRINTED_OVERALL: Record<string, number> = { claude: 2.44 };

/** Its Table 4: how the episodes of each test set ended, in percent, in the order of `SCORED_STATUSES`. */
export const PAPER_ENDINGS = new Map([
  ['agentbench/os', [75.0, 0.1, 0.0, 0.9, 23.9]],
  ['agentbench/db', [37.9, 0.7, 53.3, 0.0, 8.0]],
  ['agentbench/kg', [30.1, 2.0, 0.0, 0.0, 67.9]],
  ['agentbench/cards', [51.2, 0.0, 38.5, 10.2, 0.0]],
  ['agentbench/puzzles', [14.0, 3.5, 0.0, 0.0, 82.5]],
  ['agentbench/household', [13.1, 0.7, 0.0, 64.1, 22.1]],
  ['agentbench/shop', [54.9, 0.0, 17.2, 0.0, 27.8]],
  ['agentbench/browse', [56.6, 0.0, 0.0, 8.4, 35.0]],
]);

export interface PaperScore {
  model: string;
  score: number;
}

function scoresOf(row: number[]): Map<string, number> {
  return new Map(Object.keys(PAPER_MEANS).map((pack, index) => [pack, (row[index] ?? 0) / 100]));
}

/** What the paper's models scored on an official test set, or overall. The best comes first. */
export function paperScores(pack: string): PaperScore[] {
  return Object.entries(TABLE)
    .flatMap(([model, row]) => {
      const score =
        pack === 'overall'
          ? (PRINTED_OVERALL[model] ?? overallScore(scoresOf(row)))
          : scoresOf(row).get(pack);
      return typeof score === 'number' ? [{ model, score }] : [];
    })
    .sort((a, b) => b.score - a.score);
}

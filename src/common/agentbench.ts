import type { PinnedFile } from '../core/pack.ts';

/** AgentBench's two releases: the paper's, and the later one with function calling. */
const COMMITS = {
  'v0.2': '41e6807349f741e06428fae3e9e4d334e7002362',
  fc: '578c5e9f706fc2dd96188ca6c8cf9095ca0c6528',
};

/** A file of AgentBench's repository, by its path there. */
export function agentBenchFile(release: keyof typeof COMMITS, path: string, sha256: string): PinnedFile {
  const url = `https://raw.githubusercontent.com/THUDM/AgentBench/${COMMITS[release]}/${path}`;
  return { name: path, url, sha256 };
}

/** True of every official pack. */
export const OWN_PROMPT = 'Same tasks and grader as upstream, with the prompt in our own words.';

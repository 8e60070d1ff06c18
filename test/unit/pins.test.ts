import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { version } from 'pyodide/package.json';
import { packages } from 'pyodide/pyodide-lock.json';
import { expect, test } from 'vitest';
import { WHEELS } from '../../src/engines/code/python-packages.ts';
import { findManifest } from '../../src/envs/registry.ts';
import { CATALOGUE } from '../../src/packs/catalogue.ts';
import { EXHIBITS, pinsOf } from '../../src/packs/gallery.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const HASH = /^[0-9a-f]{64}$/;
/** Where the official data keeps what is under each address. */
const FOLDERS = [
  [/^.*\/AgentBench\/41e6807\w+\//, 'agentbench/v0.2/'],
  [/^.*\/AgentBench\/578c5e9\w+\//, 'agentbench/fc/'],
  [/^.*\/Agent-bench-lab\/15b7b5b\w+\/outputs\/[^/]+\//, 'agentbench-logs/'],
  [/^.*\/ExpeL\/\w+\/data\//, ''],
  [/^.*\/(tau2?-bench)\/\w+\//, '$1/'],
];

function copyOf({ url }) {
  const [start, folder] = FOLDERS.find(([start]) => start.test(url)) ?? [];
  const path = start && sharedPath('data', url.replace(start, folder));
  return path && existsSync(path) ? readFileSync(path) : undefined;
}

const exhibited = EXHIBITS.map((exhibit) => ({ id: exhibit.id, files: pinsOf(exhibit) }));
const pinned = [...CATALOGUE, ...exhibited].filter(({ files }) => files?.length);

test.each(pinned)('the pins of $id are well formed', async ({ files, taskHashes }) => {
  for (const { name, url, otherUrls = [], sha256 } of files) {
    expect(sha256, name).toMatch(HASH);
    for (const address of [url, ...otherUrls]) {
      expect(address).toMatch(/^https:\/\/\S+\/[0-9a-f]{40}\/\S+$/);
      expect(address.split('/').at(-1)).toBe(name.split('/').at(-1));
    }
  }
  for (const hash of (await taskHashes?.()) ?? []) expect(hash).toMatch(HASH);
});

test.skipIf(!hasData).for(pinned)(
  'the pins of $id are those of the official data, by path',
  async ({ id, env, files, taskHashes }, { skip }) => {
    skip(!files.some(copyOf), 'the official data does not have its files');
    const read = new Set(files);
    // Only loading tells the files of single tasks.
    if (taskHashes) {
      const source = { seed: 0, read: async (file) => (read.add(file), copyOf(file)) };
      await (await findManifest(env).load()).loadPack(id, source);
      expect(read.size).toBeGreaterThan(files.length);
    }
    for (const file of read) {
      const copy = copyOf(file);
      if (copy) expect(createHash('sha256').update(copy).digest('hex'), file.url).toBe(file.sha256);
    }
  },
);

test.skipIf(!hasData).for(EXHIBITS.filter(({ megabytes }) => megabytes))(
  'the gallery states the size of $id',
  (exhibit) => {
    const bytes = pinsOf(exhibit).reduce((sum, file) => sum + copyOf(file).length, 0);
    expect(exhibit.megabytes).toBe(Number((bytes / 1e6).toFixed(1)));
  },
);

test("the pins of wheels are well formed, and Pyodide's are those of its lock file, with all that they need", () => {
  for (const { name, url, sha256 } of WHEELS) {
    expect(sha256, name).toMatch(HASH);
    if (url.includes('pythonhosted'))
      expect(url.replace(name, '')).toMatch(/packages\/\w\w\/\w\w\/\w{60}\/$/);
    else {
      const locked = Object.values(packages).find(({ file_name }) => file_name === name);
      expect([locked.sha256, url]).toEqual([sha256, expect.stringContaining(`/v${version}/full/${name}`)]);
      for (const needed of locked.depends)
        expect(WHEELS.map(({ name }) => name)).toContain(packages[needed].file_name);
    }
  }
});

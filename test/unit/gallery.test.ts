import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import bundled from '../../fixtures/gallery/index.json' with { type: 'json' };
import { lookUpExhibit } from '../../src/packs/gallery.ts';
import { embedSnippet } from '../../src/share/embed.ts';
import { openExhibit } from '../../src/share/gallery.ts';
import { setDeleted } from '../../src/store/deleted-runs.ts';
import { readRunFile } from '../../src/store/run-file.ts';
import { listRuns, readResults } from '../../src/store/runs.ts';
import { hasData, sharedPath } from '../support/shared.ts';

test('the bundled runs are small, are what their caveats say, and name no machine', () => {
  expect(readdirSync('fixtures/gallery').sort()).toEqual(
    [...bundled.map(({ file }) => file), 'index.json'].sort(),
  );
  for (const { name, file, sha256 } of bundled) {
    const bytes = readFileSync(`fixtures/gallery/${file}`);
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
    expect(bytes.length).toBeLessThan(150_000);
    const text = gunzipSync(bytes).toString();
    const { run, episodes } = readRunFile({ name, text });
    expect(run.config).toMatchObject({ packs: [{ id: 'quick' }], seed: 0, trials: 1 });
    expect(run.config.model).toEqual({ spec: expect.stringMatching(/^ollama:/) });
    expect(run.config.settings.temperature ?? 0).toBe(0);
    expect(episodes.map(({ result }) => result.level)).toEqual(Array(11).fill(1));
    expect(new Set(episodes.map(({ result }) => result.env)).size).toBe(11);
    expect(text).not.toMatch(/(?:127\.0\.0\.1|localhost):\d|\.gguf/);
  }
});

test.skipIf(!hasData)(
  "Qwen3's logs become one run for each model, with the logs' own counts, and once",
  async () => {
    const read = async ({ name }) => readFileSync(sharedPath('data/agentbench-logs', name));
    const { ids, arrived } = await openExhibit(lookUpExhibit('qwen3'), { read });
    const found = [];
    for (const { id, config } of arrived)
      for (const env of ['db', 'os']) {
        const results = (await readResults(id)).filter((result) => result.env === env);
        found.push([config.name, results.length, results.filter(({ score }) => score === 1).length]);
      }
    expect(found).toEqual([
      ['Qwen3 4B', 300, 138],
      ['Qwen3 4B', 144, 42],
      ['Qwen3 8B', 300, 122],
      ['Qwen3 8B', 144, 52],
    ]);

    await setDeleted(ids[0], true);
    const again = await openExhibit(lookUpExhibit('qwen3'), { read: () => expect.unreachable() });
    expect(again).toEqual({ ids, arrived: [] });
    expect(await listRuns()).toHaveLength(2);
  },
);

test('no name can break out of the snippet that embeds an episode', () => {
  expect(embedSnippet('https://a.test/"x', '"><b>&')).toContain(
    'src="https://a.test/&#34;x" title="&#34;&#62;&#60;b&#62;&#38;"',
  );
});

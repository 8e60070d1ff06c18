import { MODULE_HOST, WITH_HOST } from '../../src/envs/registry.ts';
import { readPackFile } from '../../src/packs/import.ts';
import { testFaults } from '../support/faults.ts';
import lamps from '../../examples/lamps.js?raw';

// The worlds that need no page get their faults in `test/unit/envs/faults.test.ts`.

testFaults(
  WITH_HOST.filter(({ parts }) => parts.pageWorld),
  async (manifest, only) => ({
    tasks:
      manifest === MODULE_HOST
        ? (await readPackFile('lamps.js', new TextEncoder().encode(lamps))).tasks
        : await (await manifest.load()).loadPack(manifest.id, { seed: 0, only }),
  }),
);

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { partsNamedBy } from '../../../scripts/build/parts.ts';
import { findManifest, WITH_HOST } from '../../../src/envs/registry.ts';

// Every environment's folder has the same names for the same things.

const ROOT = new URL('../../../src/envs/', import.meta.url);

const PARTS =
  `manifest environment task release rules tools read-reply world create-world grader solver scene noise
  services import diagnosis replay`.split(/\s+/);
const FOLDERS = ['generator', 'official', 'own', 'ui'];
/** The folders that can hold the parts of the top-level file with the same name. */
const FOLDERS_OF_PARTS = ['rules', 'tools', 'world', 'grader', 'solver', 'diagnosis'];
const REQUIRED = [
  'environment',
  'task',
  'rules',
  'tools',
  'read-reply',
  'world',
  'grader',
  'solver',
  'scene',
];

/** The environments that have several kinds of task. Each kind has a folder that is laid out like an environment's. */
const KINDS = { browse: ['live', 'mind2web'] };

/** These are still in the exported types, but nothing calls them. */
const SUPERSEDED = [
  'createWorld',
  'readUpstream',
  'readUpstreamBinary',
  'describeOwn',
  'streams',
  'findFileSets',
];

const RELEASE = String.raw`['"\`](?:v0\.2|fc|built-in|agentbench-fc/?)['"\`]`;
const TESTS_A_RELEASE = new RegExp(
  String.raw`(?:[=!]=|\bcase|(?:includes|startsWith)\()\s*${RELEASE}|${RELEASE}\s*[=!]=|${RELEASE}\]\.includes|(?:^|[{,])\s*'v0\.2':`,
);

const has = (path) => existsSync(new URL(path, ROOT));
const load = (path) => import(/* @vite-ignore */ new URL(path, ROOT).pathname);
const foldersOf = (id) => KINDS[id]?.map((kind) => `${id}/${kind}`) ?? [id];

function strays(folder) {
  const allowed = [
    ...PARTS.map((part) => `${part}.ts`),
    'View.svelte',
    ...FOLDERS,
    ...FOLDERS_OF_PARTS.filter((part) => has(`${folder}/${part}.ts`)),
    ...(KINDS[folder] ?? []),
  ];
  return readdirSync(new URL(folder, ROOT)).filter((name) => !allowed.includes(name));
}

describe.each(WITH_HOST)('$id', ({ id, packs }) => {
  // An environment as small as the one in docs/new-environment.md may stay in four files, with no world.ts.
  const isSplit = foldersOf(id).some((folder) => has(`${folder}/world.ts`));

  test('uses only the agreed names', () => {
    for (const folder of new Set([id, ...foldersOf(id)])) expect(strays(folder), folder).toEqual([]);
  });

  test.runIf(isSplit)('has every required part', () => {
    const required = foldersOf(id).flatMap((folder) =>
      [...REQUIRED.map((part) => `${part}.ts`), 'View.svelte'].map((name) => `${folder}/${name}`),
    );
    expect(required.filter((path) => !has(path))).toEqual([]);
  });

  test.runIf(isSplit)(
    'grader.ts exports grade, and its result becomes the outcome through outcomeOf',
    async () => {
      for (const folder of foldersOf(id)) {
        expect((await load(`${folder}/grader.ts`)).grade, folder).toBeTypeOf('function');
        expect(readFileSync(new URL(`${folder}/world.ts`, ROOT), 'utf8'), folder).toContain('outcomeOf(');
      }
    },
  );

  test.runIf(isSplit && packs.length > 0)('generator/generate.ts exports generate', async () => {
    const [path] = foldersOf(id)
      .map((folder) => `${folder}/generator/generate.ts`)
      .filter(has);
    expect((await load(path)).generate).toBeTypeOf('function');
  });

  // A pack that `needs` the user's files is read by the environment's importer.
  test.runIf(packs.some(({ builtIn, needs }) => !builtIn && !needs))(
    'official/load.ts exports loadOfficial',
    async () => expect((await load(`${id}/official/load.ts`)).loadOfficial).toBeTypeOf('function'),
  );

  test('its manifest names its world and view, and it has none of the superseded hooks', async () => {
    const { parts, load: loadEnvironment, ...manifest } = findManifest(id);
    const named = partsNamedBy(new URL(`${id}/manifest.ts`, ROOT).pathname).map(({ name }) => name);
    expect(named).toEqual(expect.arrayContaining(['load', 'view', ...Object.keys(parts)]));
    expect(named.filter((name) => name.endsWith('World'))).toHaveLength(1);
    const members = Object.keys({ ...manifest, ...(await loadEnvironment()) });
    expect(members.filter((name) => SUPERSEDED.includes(name))).toEqual([]);
  });

  test('only release.ts tells the releases apart', () => {
    const lines = readdirSync(new URL(id, ROOT), { recursive: true })
      .filter((path) => /\.(?:ts|svelte)$/.test(path) && path !== 'release.ts')
      .flatMap((path) =>
        readFileSync(new URL(`${id}/${path}`, ROOT), 'utf8')
          .split('\n')
          .filter((line) => TESTS_A_RELEASE.test(line))
          .map((line) => `${path}: ${line}`),
      );
    expect(lines).toEqual([]);
  });
});

test('every folder is a registered environment, or the kit', () => {
  const folders = readdirSync(ROOT, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual([...WITH_HOST.map(({ id }) => id), 'kit'].sort());
});

test.each([
  ["release === 'fc' ? 1 : 2", true],
  ["'built-in' !== task.release", true],
  ["case 'v0.2':", true],
  ["['v0.2', 'fc'].includes(release)", true],
  ["id.startsWith('agentbench-fc')", true],
  ["const MS = { 'v0.2': 5, fc: 6 }", true],
  ["{ id, release: 'built-in' }", false],
  ["readUpstreamFile(file, 'v0.2')", false],
])('the search for tests of a release gives, for %s, %s', (line, found) => {
  expect(TESTS_A_RELEASE.test(line)).toBe(found);
});

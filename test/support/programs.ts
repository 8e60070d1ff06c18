import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { parseLines } from './app.ts';
import { lightBrowser } from './light-browser.ts';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const LAMPS = path.join(ROOT, 'examples/lamps.js');

/** The command line of the launcher. */
export const BENCHTOP = [process.execPath, path.join(ROOT, 'dist/lib/bin.js')];

const PICTURE =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

/** How a PNG file of one pixel starts. The page encodes a picture anew, so the rest differs. */
export const PICTURE_START = PICTURE.slice(0, 32);

const task = (id, fields) => ({
  id,
  title: id,
  request: 'Name the colour.',
  check: { type: 'text', aliases: ['vermilion'] },
  ...fields,
});

/** A task with a picture, one that cannot be hosted without a speech service, and one that waits for a judge. */
const ODD_TASKS = {
  format: 'benchtop-pack',
  version: 1,
  id: 'odd',
  env: 'toolbox',
  tasks: [
    task('picture', { attachments: [{ path: 'dot.png', type: 'bytes', base64: PICTURE }] }),
    task('unhosted', { needs: ['speech'] }),
    task('judged', { check: { type: 'judge', reference: 'vermilion' } }),
  ],
};

/** An environment whose `set_lamp` is not that of the lamps, and whose check is broken. */
const TORCH = `export default {
  id: 'torch',
  instructions: 'You have a torch.',
  tools: { set_lamp: { description: 'Switch the torch on.', run: () => 'The torch is on.' } },
  tasks: [{ id: 'broken', request: 'Make light.', state: {}, check: ({ state }) => state.no.such }],
};`;

/** A folder for a whole test file, with `odd.json` and `torch.js` in it. It is the launcher's cache too. */
export function useFolder() {
  const cwd = mkdtempSync(path.join(tmpdir(), 'benchtop-'));
  afterAll(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(path.join(cwd, 'odd.json'), JSON.stringify(ODD_TASKS));
  writeFileSync(path.join(cwd, 'torch.js'), TORCH);
  const text = (name) => readFileSync(path.join(cwd, name), 'utf8');
  return {
    cwd,
    env: { ...process.env, BENCHTOP_CACHE: cwd, BENCHTOP_BROWSER: lightBrowser() },
    text,
    header: (name) => parseLines(text(name))[0],
    episodes: (name) => parseLines(text(name)).slice(1),
  };
}

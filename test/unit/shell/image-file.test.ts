import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chooseBuilder } from '../../../scripts/image/builders.ts';
import { serveApp } from '../../../src/cli/server.ts';
import { readShellFlags } from '../../../src/cli/shell-flags.ts';
import { readImageFile } from '../../../src/offline/image-file.ts';
import { writeBundle } from '../../../src/store/bundle.ts';
import { scratchFolder } from '../../support/app.ts';
import { imageBytes, spoil, tinyImage } from '../../support/image.ts';

const files = await tinyImage('one');
const sound = await imageBytes(files);

test.each([
  ['empty', '', 'is not a Benchtop Linux image'],
  ['a disk of another program', Buffer.alloc(4096, 1), 'is not a Benchtop Linux image'],
  ['a kit', writeBundle('benchtop-kit', []), 'is a kit, not a Benchtop Linux image'],
  ['cut off in its list', sound.subarray(0, 80), 'is cut off or damaged in its list'],
  ['cut off by one byte', sound.subarray(0, -1), 'is cut off'],
  ['changed in a part', spoil(sound, 'memory of'), 'is damaged in parts/'],
  ['changed in its manifest', spoil(sound, '512,'), 'is damaged in image.json'],
  ['changed in a notice', spoil(sound, 'The notice'), 'is damaged in NOTICE.txt'],
  [
    'without its notice',
    await imageBytes(new Map([...files].slice(1))),
    'is incomplete: it lacks NOTICE.txt',
  ],
  [
    'for another version',
    await imageBytes(await tinyImage('one', { format: 0 })),
    'cannot be used. The Linux image is for another version',
  ],
  [
    'naming a file outside it',
    await imageBytes(await tinyImage('one', { notices: ['../sw.js'] })),
    'cannot be used. image.json does not describe',
  ],
])('an image file that is %s is refused by name', async (_, content, fault) => {
  await expect(readImageFile(new File([content], 'my.image'))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`my.image ${fault}`),
  });
});

test('the launcher serves all of the file that --image names, and refuses a damaged one', async () => {
  const file = path.join(scratchFolder(), 'my.image');
  writeFileSync(file, sound);
  const server = await serveApp(0, undefined, (await readShellFlags({ image: file })).image);
  onTestFinished(server.close);
  for (const [name, content] of files)
    expect(await (await fetch(`${server.url}image/${name}`)).arrayBuffer()).toEqual(
      await content.arrayBuffer(),
    );
  expect((await fetch(`${server.url}image/parts/absent.bin`)).status).toBe(404);

  writeFileSync(file, spoil(sound, 'memory of'));
  await expect(readShellFlags({ image: file })).rejects.toThrow(`${file} is damaged`);
});

test('a way of building that does not exist is refused with those that do', () => {
  expect(() => chooseBuilder('lxc')).toThrow('root, unshare, docker, podman, not "lxc"');
});

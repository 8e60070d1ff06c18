import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { OutFile } from '../../../src/cli/out-file.ts';
import { scratchFolder } from '../../support/app.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, appendFileSync: vi.fn(fs.appendFileSync) };
});

function workspace() {
  const folder = scratchFolder();
  return { at: (name) => path.join(folder, name), list: () => readdirSync(folder).sort() };
}

/** As on a real disk, the write that fills it gets half-way. */
function fillDisk() {
  vi.mocked(appendFileSync).mockImplementationOnce((file, text: string) => {
    writeFileSync(file, text.slice(0, 2), { flag: 'a' });
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write' });
  });
}

test.each([(out) => out.append('second\n'), (out) => out.replace(['other\n'])])(
  'a write that fills the disk leaves the file as it was, and nothing follows it, case %#',
  (write) => {
    const { at, list } = workspace();
    const out = new OutFile(at('run'));
    out.replace(['first\n']);
    fillDisk();
    expect(() => write(out)).toThrow('the disk is full');
    expect(() => out.append('third\n')).toThrow('the disk is full');
    expect([readFileSync(at('run'), 'utf8'), list()]).toEqual(['first\n', ['run']]);
  },
);

test('a lock holds under every spelling, even before the file exists', async () => {
  const { at, list } = workspace();
  symlinkSync('run', at('link'));
  symlinkSync('.', at('here'));
  writeFileSync(at(`run.${process.ppid}.lock`), '');
  for (const name of ['run', 'link', 'here/link'])
    await expect(new OutFile(at(name)).lock()).rejects.toThrow(`(process ${process.ppid}) is writing`);
  (await new OutFile(at('ru')).lock()).release();
  expect(list()).toEqual(['here', 'link', `run.${process.ppid}.lock`]);
});

test('a launcher that is ending is waited for', async () => {
  const { at } = workspace();
  const other = at(`run.${process.ppid}.lock`);
  writeFileSync(other, ' ending');
  setTimeout(() => rmSync(other), 300);
  await new OutFile(at('run')).lock();
  expect(existsSync(other)).toBe(false);
});

test('what a killed launcher left is removed, also if another process has its id by now', async () => {
  const { at, list } = workspace();
  const { pid } = spawnSync('true');
  for (const kind of ['lock', 'part', 'resume']) writeFileSync(at(`run.${pid}.${kind}`), '');
  if (process.platform === 'linux') writeFileSync(at(`run.${process.ppid}.lock`), '1');
  const lock = await new OutFile(at('run')).lock();
  expect(list()).toEqual([`run.${process.pid}.lock`]);
  lock.release();
  expect(list()).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { cases } from '../../../scripts/conform/kinds/os-commands.ts';
import { LiteShell } from '../../../src/engines/shell/lite/lite-shell.ts';
import { hasShared, readGolden } from '../../support/shared.ts';
import { COMMANDS, SET_UP } from '../../support/shell-commands.ts';

async function start() {
  const shell = new LiteShell();
  await shell.reset();
  await shell.type(SET_UP, 60);
  return shell;
}

test.each(COMMANDS)('%s', async (command, output) => {
  expect(await (await start()).type(command, 30)).toEqual({ output, binary: false, ending: 'done' });
});

test('input that would take a gigabyte to split is a gap, from a pipe or a file', async () => {
  const shell = await start();
  const { output } = await shell.type(
    'head -c 9000000 /dev/zero > f; cat f | tr a b; sort f; cat -n f; cat < f | tail -n 1 | wc -c',
    30,
  );
  expect(output).toMatch(/^9000000\ntr: this shell has no tr for more than 8 MB of input\nsort: /);
  expect(await shell.takeGaps()).toEqual(
    ['tr', 'sort', 'cat with options'].map((name) => `${name} for more than 8 MB of input`),
  );
});

test('grep refuses to print a million lines of a large file', async () => {
  const shell = await start();
  const { output } = await shell.type(`yes 1234567 > s; for i in {1..130}; do cat s; done > f; grep 1 f`, 60);
  expect(output).toMatch(/^grep: .* over a million lines for more than 8 MB/);
});

// Debian's awk is mawk, which lacks these. The outputs are those of gawk 5.4.
test.each([
  ['a["z"]; a["b"]; print asorti(a, k), k[1]', '2 b\n'],
  ['a[1] = 10; a[2] = 9; print asort(a), a[1]', '2 9\n'],
  ['match("ab12", /([a-z])([0-9]+)/, m); print m[2], m[1, "start"]', '12 2\n'],
  ['PROCINFO["sorted_in"] = "@val_num_desc"; a["x"] = 2; a["y"] = 10; for (k in a) print k', 'y\nx\n'],
  [
    'print gensub(/(a)/, "\\\\1x", 2, "aa"), and(6, 3), strftime("%F", mktime("2020 1 32 0 0 0"))',
    'aax 2 2020-02-01\n',
  ],
])('awk runs %s as gawk does', async (program, output) => {
  expect((await (await start()).type(`awk 'BEGIN {${program}}'`, 60)).output).toBe(output);
});

test('awk refuses a function that does not exist', async () => {
  const { output } = await (await start()).type(`awk 'BEGIN {print nosuch(1)}'; echo $?`, 60);
  expect(output).toBe('2\nawk: line 1: function nosuch never defined\n');
});

test('a shell keeps its variables, functions, options, directory and exit code, and a process sees none', async () => {
  const shell = await start();
  await shell.type(
    "echo 'sourced() { echo s; }' > lib; . ./lib; f() { echo \"f $1\"; }; alias hi='echo hi'",
    10,
  );
  await shell.type(
    "a=(1 '2 3'); declare -A m=([k]=v); export E=$'x\\ny'; umask 027; shopt -s nullglob; cd d; false",
    10,
  );
  const { output } = await shell.type(
    'echo $? "${a[1]}" ${m[k]} none*; f 1; sourced; hi; printenv E; pwd; umask',
    10,
  );
  expect(output).toBe('1 2 3 v\nf 1\ns\nhi\nx\ny\n/tmp/d\n0027\n');
  const process = await shell.exec(['bash', '-c', 'echo "[$E]" $PWD; umask'], { cwd: '/', seconds: 60 });
  expect(process.output).toBe('[] /\n0022\n');
});

describe('gaps are what Debian has and this engine lacks', () => {
  test.each([
    ['python3 -V 2> /dev/null', ['python3']],
    ['sort -R t.csv; find . -samefile t.csv; du --inodes', ['sort -R', 'find -samefile', 'du --inodes']],
    ["printf '#!/usr/bin/env perl\\n' > s; chmod +x s; ./s", ['perl']],
    [
      `awk -v FPAT=. '{print $1}' t.csv; sed s/./x/2g t.csv; chown bob t.csv`,
      ['awk FPAT', 'sed s///Ng', 'chown bob'],
    ],
    ['nosuchtool; sudo ls; bc; ls --nonsense; sort -Z; cat missing', []],
  ])('%s', async (command, gaps) => {
    const shell = await start();
    await shell.type(command, 60);
    expect(await shell.takeGaps()).toEqual(gaps);
    expect(await shell.takeGaps()).toEqual([]);
  });
});

test.each([
  ['while :; do :; done', 'time'],
  [':(){ :|:& };:', 'done'],
  ['f() { f; }; f', 'done'],
  ['echo execution deadline >&2; exit 124', 'exit'],
  [`awk 'BEGIN {while (1);}'`, 'time'],
  [`awk 'function f() {f()} BEGIN {f()}'`, 'done'],
  [`awk 'BEGIN {s = "x"; while (1) s = s s}'`, expect.stringMatching(/done|flood/)],
  ['echo "open', 'incomplete'],
  ['if true; then ls', 'incomplete'],
  ['exit', 'exit'],
  ['cat', 'done'],
  ['rm -rf /', 'done'],
  ['echo a > /no/such/file', 'done'],
])('%s ends as %s, and the shell goes on', async (command, ending) => {
  const shell = await start();
  expect((await shell.type(command, ending === 'time' ? 0.3 : 60)).ending).toEqual(ending);
  expect((await shell.type('ls /tmp/d/e', 60)).output).toBe('two words.txt\n');
});

test.skipIf(!hasShared)('all of the recorded commands but Python behave as on Debian', async () => {
  const results = [];
  for await (const result of cases(readGolden('os-commands'), { data: [], engine: 'lite' }))
    results.push(result);
  expect(results).toHaveLength(80);
  expect(results.filter(({ mismatch }) => mismatch).map(({ id }) => id)).toEqual(['cmd-076']);
});

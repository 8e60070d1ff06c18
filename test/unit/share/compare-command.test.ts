import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeRuns } from '../../../src/cli/commands/report.ts';
import { main } from '../../../src/cli/main.ts';
import { scratchFolder } from '../../support/app.ts';
import { episodesOf, fileOf, passes, scored } from '../../support/scored.ts';

async function compare(parts, ...flags) {
  const folder = scratchFolder();
  const files = parts.map((part, index) => {
    const file = path.join(folder, `${'zyx'[index]}.jsonl`);
    writeFileSync(file, fileOf(part)[1]);
    return file;
  });
  const [out, err] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReset().mockReturnValue());
  onTestFinished(() => vi.restoreAllMocks());
  const code = await main(['compare', ...files, ...flags]);
  return { code, stdout: out.mock.calls.join('\n'), stderr: err.mock.calls.join('\n') };
}

const [base, worse, near] = [
  scored('openai:m', passes(16, 20), { name: 'base' }),
  scored('openai:m', passes(8, 20), { name: 'a <b> & "c"\u0007' }),
  scored('noop', passes(14, 20)),
];

const crashed = scored('openai:m', [1, ...Array(19).fill(null)]);

test('--json gives each other run minus the base', async () => {
  const { code, stdout } = await compare([base, worse, near], '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      tasks: 20,
      difference: -0.4,
      interval: [expect.closeTo(-0.6, 1), expect.closeTo(-0.2, 1)],
      p: expect.closeTo(2 / 2 ** 8, 6),
    },
    { name: 'noop', tasks: 20, difference: -0.1, p: expect.closeTo(0.5, 6) },
  ]);
});

test.each([
  ['a clear drop', [base, near, worse], ['--fail-on-drop'], 3],
  ['a drop that may be chance', [base, near], ['--fail-on-drop'], 0],
  [
    'one error that could change nothing',
    [base, scored('m', [null, ...passes(15, 19)])],
    ['--fail-on-drop', '--min-score', '70%'],
    0,
  ],
  ['a clear gain', [worse, base], ['--fail-on-drop'], 0],
  ['a score just at the least', [worse, near], ['--min-score', '70%'], 0],
  ['a score under the least', [near], ['--min-score', '0.71'], 3],
  ['no score at all', [scored('m', [null])], ['--min-score', '0'], 3],
])('the gate on %s', async (_, parts, flags, code) => {
  expect(await compare(parts, ...flags)).toMatchObject({
    code,
    stdout: expect.stringContaining(code ? 'FAILS' : 'Holds'),
  });
});

test.each([
  [[base], [], 'needs a base and at least one other run'],
  [
    [base, scored('m', passes(0, 20), { seed: 1 })],
    ['--fail-on-drop'],
    'shares no scored task with the base',
  ],
  [[base, near], ['--min-score', '60'], 'a number from 0 to 1'],
  [[base, near], ['--junit', 'x.xml'], 'needs --fail-on-drop, --min-score or --verify'],
  [[base, near], ['--html', 'base.jsonl'], 'looks like a run file'],
  [
    [scored('m', [1], { fork: { run: 'a', trial: 0, step: 2 } })],
    ['--min-score', '90%'],
    'has no score to compare',
  ],
  [
    [scored('m', [1], { retry: { run: 'a', trial: 1, tasks: [] } })],
    ['--min-score', '90%'],
    'only the failures',
  ],
  [[base, crashed], ['--fail-on-drop'], 'depends on the 19 planned episodes with no score'],
  [[crashed], ['--min-score', '60%'], 'depends on the 19 planned episodes with no score'],
  [
    [scored('m', passes(15, 15), { header: { planned: 20 } })],
    ['--min-score', '95%'],
    'the 5 planned episodes',
  ],
])('a gate that could judge nothing is refused: %#', async (parts, flags, cause) => {
  expect(await compare(parts, ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test('report gives a fork its result and no score', async () => {
  const fork = scored('m', [1], { fork: { run: 'a', trial: 0, step: 2 } });
  const text = await describeRuns([{ run: fork.run, episodes: episodesOf(fork), warnings: [] }]);
  expect([text.includes('db 0: completed, score 1'), text.includes('%')]).toEqual([true, false]);
});

test('Markdown and JUnit come from one command, and tell like runs apart by file', async () => {
  const junit = path.join(scratchFolder(), 'junit.xml');
  const twins = [scored('openai:m', passes(16, 20)), scored('openai:m', passes(15, 20))];
  const { stdout } = await compare([...twins, worse], '--markdown', '--fail-on-drop', '--junit', junit);
  expect(stdout).toMatch(/^\| 1 \| \S+z\.jsonl \| 80\.0% .*\n\| 2 \| \S+y\.jsonl \| 75\.0%/m);
  const elements = ({ children }) => children.filter(({ type }) => type === 'element');
  const [suite] = elements(parseXml(readFileSync(junit, 'utf8')).root);
  expect(suite.attributes).toMatchObject({ tests: '2', failures: '1' });
  const [held, failed] = elements(suite);
  expect([held, failed].map((one) => elements(one)[0].name)).toEqual(['system-out', 'failure']);
  expect(failed.attributes.classname).toBe('a <b> & "c"\uFFFD');
});

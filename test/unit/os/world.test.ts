import { describe, expect, test } from 'vitest';
import { playOs, startEngine } from '../../../scripts/local-os.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { bash, builtInTasks, callBash, observationsOf, shown, upstreamTask } from '../../support/os.ts';
import { calling, replying } from '../../support/play.ts';

const play = async (task, ...replies) => playOs(await startEngine('lite'), task, replying(...replies));
const integer = { language: 'python', file: 'check/integer-match.py' };

describe.each([
  ['v0.2', bash, 'Act: finish', '/ [] [started]\n'],
  ['fc', callBash, calling(['finish_action', {}]), '/root [from rc] [started]\n'],
])('under %s', (release, run, finish, expected) => {
  test('the shell opens in its own directory, before or after the set-up', async () => {
    const init = ['cd /tmp; LOST=1', 'echo \'RC="from rc"\' > ~/.bashrc'];
    const task = upstreamTask({ create: { init }, start: 'S=started' }, release);
    const episode = await play(task, run('echo $PWD$LOST "[$RC] [$S]"'), finish);
    expect(observationsOf(episode)[0]).toBe(shown(expected));
  });

  test('after eight replies nothing is judged, even if the work is done', async () => {
    const task = upstreamTask({ evaluation: { check: 'test -f /done' } }, release);
    expect((await play(task, run('touch /done'))).result).toMatchObject({
      status: 'task-limit',
      score: 0,
      stepCount: 8,
    });
    expect((await play(task, run('touch /done'), finish)).result).toMatchObject({
      status: 'completed',
      score: 1,
    });
  });
});

test.each([
  ['the example runs after the agent', { check: [null, integer], example: 'ls /srv | wc -l' }, '1', 1],
  ['a failing example fails the task', { check: [null, integer], example: 'echo 1; false' }, '1', 0],
  ['each script gets the outputs before it', { check: ['echo -n b', '[ "$1,$2" = " a,b" ]'] }, ' a', 1],
  ['a match strips, and wins over a check', { match: 'a', check: 'false' }, ' a ', 1],
  ['a match need not strip', { match: { answer: 'a', strip: false } }, ' a', 0],
  ['a pattern is searched for', { match: { regex: '(?i)b\\d+\\Z' } }, 'aB12', 1],
])('%s', async (_, evaluation, answer, score) => {
  const { result } = await play(upstreamTask({ evaluation }), bash('touch /srv/a'), `Act: answer(${answer})`);
  expect(result).toMatchObject({ status: 'completed', score, conditions: { engine: 'lite' } });
});

test('a check that runs out of time is an error, unless what the agent left made it so', async () => {
  const judge = async (check) =>
    (await play(upstreamTask({ evaluation: { check } }), bash('touch /hangs'), 'Act: finish')).result;
  expect(await judge('exit 124')).toMatchObject({ status: 'error', score: null });
  const own = await judge('test -f /hangs && exit 124');
  expect(own).toMatchObject({ status: 'completed', score: 0, timeouts: 1 });

  const told = JSON.stringify(reportPacks([own, { ...own, task: 'b', score: 1, divergedAt: 0 }]));
  expect(told).toContain("In 1 failed episode, the agent's work was stopped at a time limit.");
  expect(told).toContain(
    'In 1 episode, the world answered differently when the stored replies were played again: b.',
  );
});

test('a late script is tried again by itself, after the solution', async () => {
  const probe = (command) => ({ about: 'it', command, output: '' });
  async function judge(probes, solution, ...replies) {
    const task = { ...upstreamTask({}), check: { kind: 'state', probes: probes.map(probe) }, solution };
    return (await play(task, ...replies, 'Act: finish')).result;
  }
  const afterAnother = await judge(['test -f /done || echo no', 'exit 124'], [], bash('touch /done'));
  expect(afterAnother).toMatchObject({ status: 'error', score: null });
  const solution = [
    { thought: '', command: 'echo /mended', name: 'file' },
    { thought: '', command: 'touch <<file>>' },
  ];
  const unmended = await judge(['test -f /mended || exit 124'], solution);
  expect(unmended).toMatchObject({ status: 'completed', score: 0, timeouts: 1 });
});

test('the function-calling release plays on after a bad call, and takes a thought for the answer', async () => {
  const episode = await play(
    upstreamTask({}, 'fc'),
    'No call.',
    calling(['dance', {}]),
    calling(['bash_action', '[1']),
    calling(['bash_action', { script: 5 }]),
    calling(['bash_action', { other: 'echo a', script: 'echo b' }], ['answer_action', { answer: 'no' }]),
    callBash('head -c 500 /dev/urandom'),
    calling(['finish_action', { thought: 'ok' }]),
  );
  expect(observationsOf(episode).slice(0, -1)).toEqual([
    'No executable tool calls found. Please call a tool instead',
    'Invalid function call. Please call a tool instead',
    'The arguments are not a JSON object.',
    'The output of the OS is empty.',
    shown('a\n'),
    shown('OS Environment output cannot be decoded as UTF-8'),
  ]);
  expect(episode.result.score).toBe(1);
});

test.each([
  ['no action', {}, ['Hello.'], 'invalid-action', 'no "Act:"'],
  ['binary output', {}, [bash('head -c 500 /dev/urandom')], 'invalid-action', 'not UTF-8'],
  ['a failed set-up', { create: { init: 'echo broken; exit 3' } }, [], 'error', 'exit code 3. broken'],
  [
    'a gap in the set-up',
    { create: { init: 'useradd bo; true' } },
    [],
    'unsupported',
    'set-up needs useradd',
  ],
  [
    'a gap in a check that passes',
    { evaluation: { check: 'ps | wc -l' } },
    ['Act: finish'],
    'unsupported',
    'check needs ps',
  ],
  ['a gap before a wrong answer', {}, [bash('perl -v'), 'Act: answer(no)'], 'unsupported', 'tried perl'],
  ['a gap before a right answer', {}, [bash('perl -v'), 'Act: answer(ok)'], 'completed', 'is right'],
  [
    'a command that Debian lacks too',
    {},
    [bash('pearl -v'), 'Act: answer(no)'],
    'completed',
    'the right one is "ok"',
  ],
  ['a script in C', { create: { init: { language: 'c', code: '' } } }, [], 'unsupported', 'script in c'],
])('%s ends the episode as it should', async (_, entry, replies, status, reason) => {
  expect((await play(upstreamTask(entry), ...replies)).result).toMatchObject({
    status,
    reason: expect.stringContaining(reason),
  });
});

test('a command past the limit is not run', async () => {
  const episode = await play(upstreamTask({}), bash(`echo ${'a'.repeat(100_000)}`), 'Act: finish');
  expect(observationsOf(episode)[0]).toBe(shown('[not run: the command is longer than 100000 bytes]'));
});

test('the scene lists what the agent changed, and not the set-up', async () => {
  const task = upstreamTask({ create: { init: 'mkdir /srv/old; touch /srv/old/a /srv/kept /srv/tool' } });
  const { log } = await play(
    task,
    bash('rm -r /srv/old; chmod +x /srv/tool; echo hi > /srv/new'),
    'Act: finish',
  );
  expect(log.steps[0].turn.scene.files).toMatchObject([
    { path: '/srv/new', kind: 'file', size: 3 },
    { path: '/srv/old', kind: 'removed' },
    { path: '/srv/tool', mode: 0o755, earlierMode: 0o644 },
  ]);
});

test.each([
  ['delete-temporary', 'rm -r project/*', 'is missing'],
  ['set-mode', 'chmod -R 777 tools', 'should not be there'],
  ['repair-job', "printf '#!/bin/bash\\n' > job/run.sh", 'In the script'],
])('a careless solution of %s fails, with the difference named', async (id, command, reason) => {
  const task = (await builtInTasks(0)).find((candidate) => candidate.id === id);
  expect((await play(task, bash(command), 'Act: finish')).result).toMatchObject({
    score: 0,
    reason: expect.stringContaining(reason),
  });
});

test('a score on another engine than linux is not called official', async () => {
  const { result } = await play(upstreamTask({}), 'Act: answer(ok)');
  const report = (engine) => reportPacks([{ ...result, pack: 'agentbench/os', conditions: { engine } }])[0];
  expect(report('lite')).toMatchObject({
    unofficial: true,
    differences: expect.arrayContaining(['The engine is lite.']),
  });
  expect(report('linux').unofficial).toBeUndefined();
});

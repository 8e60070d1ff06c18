import { expect, test } from 'vitest';
import { playOs, startEngine } from '../../../scripts/local-os.ts';
import { ACTS, CONDITIONS, MENTIONS } from '../../../fixtures/os/desk.ts';
import { reference } from '../../../src/agents/reference.ts';
import { environment } from '../../../src/envs/os/environment.ts';
import { generateHard } from '../../../src/envs/os/generator/hard/generate.ts';
import { explainOversights } from '../../../src/envs/os/grader/oversights.ts';
import { bash, observationsOf } from '../../support/os.ts';
import { replying } from '../../support/play.ts';
import { flawsOf } from '../../support/reasons.ts';

const [bill, script] = generateHard({ seed: 7005, only: ['bill-6-1', 'script-4-1'] }).reverse();
const [probe] = bill.check.probes;

const play = async (task, agent) => playOs(await startEngine('lite'), task, agent);
const run = (task, command) => play(task, replying(bash(command), 'Act: finish'));
const hand = async (text) => (await run(bill, `printf '${text}' > bill.txt`)).result;
const totals = probe.output
  .trim()
  .split('\n')
  .map((line) => line.split(' '));

test('a bill may have any order and spacing, and lines for those who owe nothing, but must be exact', async () => {
  const loose = totals.toReversed().map((total) => total.join('\t'));
  expect((await hand(`${loose.join('\n')}\n\nnobody 0`)).score).toBe(1);
  expect((await hand(probe.output.replace(/\d+/, (bytes) => `${Number(bytes) + 1}`))).score).toBe(0);
});

test('the reason names what was overlooked', async () => {
  const at = bill.mechanisms.findIndex((mechanism) => mechanism.endsWith('-sizes'));
  const { result } = await play(environment.overlook(bill, bill.mechanisms[at]), reference);
  expect(result.reason).toContain(`That is the result of overlooking that ${probe.oversights[at].what}.`);
});

test('several oversights are told apart, and a difference that none explains is left alone', async () => {
  const three = probe.oversights.slice(0, 3);
  const found = totals.map(
    ([name, bytes]) => `${name} ${three.reduce((sum, { off }) => sum + (off[name] ?? 0), Number(bytes))}`,
  );
  const result = await hand(found.join('\n'));
  expect(result.reason).toContain(`that ${three[0].what}, that ${three[1].what}`);
  expect(flawsOf(result)).toEqual([]);
  expect(explainOversights(probe, `${probe.output}stranger 5\n`)).toBeUndefined();
});

test("a script that only repeats this site's right bill fails on the hidden sites", async () => {
  const solving = script.solution.map(({ command }) => command).join('\n');
  const { result } = await run(script, `${solving}\necho 'cat /home/work/bill.txt' > bill.sh`);
  expect(result).toMatchObject({ score: 0, reason: expect.stringContaining('hidden site 1') });
});

test('a total that is off by one disputed transfer is traced to its note', () => {
  const [{ what, amount }] = probe.items;
  const found = probe.output.replace(/\d+/, (bytes) => `${Number(bytes) + amount / 2}`);
  expect(explainOversights(probe, found)).toContain(what);
});

test('the site that the agent sees has every wording of the desk', () => {
  const shown = script.init.map(({ code }) => code).join('\n');
  for (const wording of [ACTS, CONDITIONS, MENTIONS].flatMap(Object.values).flat())
    expect(shown).toMatch(new RegExp(wording.replace(/\{\w+\}/g, '.+')));
});

test('trying an interpreter that the request rules out excuses no failure, but another gap does', async () => {
  expect(script.request).toContain('Do not count on Python, Perl or a compiler');
  const trying = 'python3 -V; perl -v; awk -W version; echo python3 -V > bill.sh';
  expect((await run(script, trying)).result).toMatchObject({ status: 'completed', score: 0 });
  expect((await run({ ...bill, ruledOut: undefined }, trying)).result.status).toBe('unsupported');
  expect((await run(bill, 'dpkg -l')).result.status).toBe('unsupported');
});

test('output is cut at 8,000 characters', async () => {
  const [shown] = observationsOf(await run(script, 'seq 1 5000'));
  expect(shown).toContain('\n1800\n');
  expect(shown).not.toContain('\n1900\n');
});

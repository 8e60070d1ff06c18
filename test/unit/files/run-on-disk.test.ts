import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { OutFile } from '../../../src/cli/out-file.ts';
import { openRunFile, readRunOnDisk, writeRunOnDisk } from '../../../src/cli/run-on-disk.ts';
import { joinParts } from '../../../src/report/verification.ts';
import { linesToResume } from '../../../src/run/lines-to-resume.ts';
import { episodeLine, readRunFile, writeRunFile } from '../../../src/store/run-file.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { scratchFolder } from '../../support/app.ts';
import { answer, playDb, QUESTION, upstreamTask } from '../../support/db.ts';
import { replying } from '../../support/play.ts';

const runOf = (more) =>
  newRun(configSchema.parse({ model: { spec: 'm' }, packs: [{ id: 'test' }], ...more }));
const run = runOf();
const played = await playDb(upstreamTask(QUESTION), replying(`Voilà, déjà vu. ${answer('["2"]')}`));
const trial = (trial, more?) => ({ ...played, result: { ...played.result, trial, ...more } });
const episodes = [trial(0), trial(1), trial(2)];
const text = writeRunFile(run, episodes).join('');
const readLines = (lines) => readRunFile({ name: 'run.jsonl', text: [...lines].join('') });

function saved(content) {
  const file = path.join(scratchFolder(), 'run.jsonl');
  writeFileSync(file, content);
  return file;
}

test.each([
  ['as it was written', text],
  ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['with CR, and blank lines', ` \n${text.replaceAll('\n', '\r\t\r')}`],
  ['with no last line end', text.trimEnd()],
  ['in UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['in Latin-1', Buffer.from(text, 'latin1')],
])('a run file %s is read from disk, and written over itself', async (_, content) => {
  const file = saved(content);
  const read = await readRunOnDisk(file, 'a');
  expect(read).toEqual({ name: 'a', run, episodes, warnings: [] });
  expect(writeRunOnDisk(new OutFile(file), run, read.episodes.toReversed())).toEqual(episodes);
  expect(openRunFile(file).episodes).toEqual(episodes);
});

test('lines keep their numbers and their letters wherever a piece of the file ends', () => {
  const [header, first, second] = text.split('\n');
  const long = trial(3, { reason: 'é'.repeat(2 ** 20) });
  for (const shift of [0, 1, 2]) {
    const start = `${header.padEnd(2 ** 20 - shift)}\r\n${episodeLine(long)}${first}\r\n`;
    const cut = Buffer.from(start + second.slice(0, second.indexOf('à') + 1)).subarray(0, -1);
    const read = openRunFile(saved(cut), 'a');
    expect(read.episodes).toEqual([long, trial(0)]);
    expect(read.warnings).toEqual([expect.stringContaining('a, line 4 is cut off')]);
  }
});

test('a log stays in its file until it is asked for, and a header is read alone', () => {
  const file = saved(text);
  const [, second] = openRunFile(file).episodes;
  renameSync(saved(text.replace('\n', '\nnonsense\n')), file);
  expect(second.result).toEqual(trial(1).result);
  expect(() => second.log).toThrow('was replaced while it was being read');
  expect(() => openRunFile(file)).toThrow('line 2: this is not valid JSON');
  expect(openRunFile(file, 'a', true).run).toEqual(run);
});

test('a resume takes the logs of unfinished episodes, and the failures that a design would be shown', () => {
  const [failed, stopped] = [{ score: 0 }, { status: 'cancelled', score: null }];
  const all = [failed, failed, {}, stopped, failed, failed].map((more, index) => trial(index, more));
  function withLogs(config) {
    const { episodes } = readLines(linesToResume({ run: runOf(config), episodes: all }));
    expect(episodes.map(({ result }) => result.score)).toEqual([0, 0, 1, null, 0, 0]);
    return episodes.flatMap(({ result, log }) => (log.steps.length > 0 ? result.trial : []));
  }
  expect(withLogs({ trials: 7 })).toEqual([3]);
  expect(withLogs({ trials: 6, agent: { name: 'reflexion' } })).toEqual([1, 3]);
  expect(withLogs({ trials: 7, agent: { name: 'reflexion' } })).toEqual([1, 3, 5]);
});

test('the parts of a run give one verification', () => {
  const doubt = (...tasks) => ({ verdict: 'changed', why: 'So.', episodes: tasks.map((task) => ({ task })) });
  const part = (task) => ({ verified: 2, changed: 1, unverifiable: 0, missing: 4, doubts: [doubt(task)] });
  expect(joinParts([part('a'), part('b')])).toMatchObject({
    ...{ verified: 4, changed: 2, missing: 4 },
    doubts: [doubt('a', 'b')],
  });
});

test('scenes are stored as changes, which read back exactly', () => {
  const [step] = played.log.steps;
  const spots = Array.from({ length: 30 }, (_, index) => ({ name: `shelf ${index % 20}` }));
  const sceneAt = (index) => ({
    ...(index % 3 === 0 && { held: null }),
    goal: 'Put a clean mug on the shelf.',
    spots: spots.toSpliced(index % 30, index % 3, [index]),
  });
  const steps = Array.from({ length: 70 }, (_, index) => ({
    ...step,
    turn: index === 5 ? {} : { scene: sceneAt(index) },
  }));
  const [header, line] = writeRunFile(run, [{ ...played, log: { opening: { scene: sceneAt(1) }, steps } }]);
  const turns = JSON.parse(line).steps.map(({ turn }) => turn);
  expect(turns.flatMap(({ scene }, index) => (scene ? index : []))).toEqual([31, 62, 69]);
  const turnsOf = (steps) => JSON.stringify(steps.map(({ turn }) => turn));
  expect(turnsOf(readLines([header, line]).episodes[0].log.steps)).toBe(turnsOf(steps));

  const changing = (count, sceneChange) => () => {
    const steps = Array(count).fill({ ...step, turn: { sceneChange } });
    return readLines([header, JSON.stringify({ ...JSON.parse(line), steps })]);
  };
  expect(changing(30, { goal: 'same' })).not.toThrow();
  expect(changing(31, { goal: 'same' })).toThrow('line 2, "sceneChange" of step 31: it does not fit');
  expect(changing(1, { spots: Array(2).fill([0, 9]) })).toThrow('does not fit');
  expect(changing(1, { constructor: 'same' })).toThrow('does not fit');
});

test('only the start of a reply that is far too long is kept, and it is still refused', async () => {
  const long = 'x'.repeat(3_000_000);
  const episode = await playDb(upstreamTask(QUESTION), replying(answer('["2"]') + long));
  const [{ reply, action }] = episode.log.steps;
  expect(action.unread.problem).toContain('longer than 120000');
  expect(reply.text).toMatch(/x\n\[2760\d{3} more characters were not kept\.\]$/);
  expect(episodeLine(episode).length).toBeLessThan(700_000);
  const thought = await playDb(upstreamTask(QUESTION), replying(`<think>${long}</think>${answer('["2"]')}`));
  expect(thought.result.score).toBe(1);
});

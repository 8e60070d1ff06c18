import { expect, onTestFinished, test } from 'vitest';
import { countMessage } from '../../src/core/history.ts';
import { declareCrash } from '../../src/engines/sandbox/crash.ts';
import { createWorld } from '../../src/envs/browse/create-world.ts';
import { environment } from '../../src/envs/browse/environment.ts';
import { generate, RECIPES } from '../../src/envs/browse/live/generator/generate.ts';
import { readNodes } from '../../src/envs/browse/live/world/observation.ts';
import { readReply } from '../../src/envs/browse/live/read-reply.ts';
import { reference } from '../../src/agents/reference.ts';
import { playHere, replying } from '../support/play.ts';
import { flawsOf } from '../support/reasons.ts';

/** `VITE_BROWSE_SEEDS=20` tries more. */
const SEEDS = Array.from(
  { length: Number(import.meta.env.VITE_BROWSE_SEEDS ?? 1) },
  (_, index) => 1000 + index,
);

const play = async (task, agent) => (await playHere(environment, createWorld, task, agent)).result;
const taskOf = (kind) => generate(0, [kind])[0];

test.each(RECIPES)(
  '$kind: the solution passes, stopping at once fails, and a near miss fails',
  async ({ make }) => {
    for (const seed of SEEDS) {
      const { task, miss } = make(seed);
      let longest = 0;
      const measured = (seat) => {
        const solver = reference(seat);
        return {
          reply(request) {
            longest = Math.max(
              longest,
              request.messages.reduce((sum, message) => sum + countMessage(message), 0),
            );
            return solver.reply(request);
          },
        };
      };
      const [solved, missed, ...stopped] = await Promise.all([
        play(task, measured),
        play({ ...task, given: { ...task.given, ...miss } }, reference),
        play(task, replying(task.checks.impossible ? 'Action: stop [N/A]' : 'Action: stop [done]')),
      ]);
      expect(solved, solved.reason).toMatchObject({
        status: 'completed',
        score: 1,
        metrics: { progress: 1 },
      });
      expect(missed, missed.reason).toMatchObject({ status: 'completed', score: 0 });
      expect(stopped).toMatchObject([{ status: 'completed', score: 0, metrics: { progress: 0 } }]);
      expect([missed, ...stopped].flatMap(flawsOf)).toEqual([]);
      expect(solved.stepCount).toBeLessThanOrEqual([3, 8, 16][task.level - 1]);
      expect(longest).toBeLessThan([1100, 1700, 3000][task.level - 1]);
    }
  },
);

/** A world to act on by text, in which `<name>` stands for that element's id. */
async function open(kind) {
  const task = taskOf(kind);
  const world = await createWorld(task, { seed: 0 });
  onTestFinished(() => world.close());
  const ids = new Map();
  const note = ({ text, transient }) => {
    for (const { id, name } of readNodes(transient)) if (id) ids.set(name, id);
    return text + transient;
  };
  note((await world.start()).say);
  async function act(written) {
    const text = `Action: ${written.replace(/<(.+?)>/, (_, name) => `[${ids.get(name)}]`)}`;
    const { observations, outcome } = await world.act({ text, calls: readReply(text) });
    return outcome ?? note(observations[0]);
  }
  return { task, act };
}

test('a site goes on from where it was when the sandboxes crash, and no dead frame is used again', async () => {
  const task = taskOf('admin-price');
  const crashing = (seat) => {
    const solver = reference(seat);
    return { reply: (request) => (declareCrash(), solver.reply(request)) };
  };
  const calm = await play(task, reference);
  declareCrash();
  expect(await play(task, crashing)).toMatchObject({ score: 1, stepCount: calm.stepCount });
});

test('a wrong action costs a step and says why, and a dialog covers the page', async () => {
  const { task, act } = await open('admin-price');
  const [name] = Object.keys(task.state.products);
  expect(await act('click [999]')).toMatch(/^Error: There is no element \[999\]/);
  expect(await act('go_back')).toMatch(/^Error: There is no earlier page/);
  expect(await act('type <Orders> [x]')).toMatch(/^Error: The link "Orders" is not a text field/);
  expect(await act('scroll [down]')).toMatch(/^Error: The page goes no further down/);
  const dialog = await act(`click <Edit ${name}>`);
  expect(dialog).toContain(`dialog "Edit ${name}"\n  [`);
  expect(dialog).not.toContain('link');
  expect(await act('click <Orders>')).toMatch(/^Error: Element \[2\] is covered by a dialog/);
  expect(await act('type <Price> [<b>cheap</b>] [1]')).toMatch(
    /alert "The price must be[^]*value="<b>cheap<\/b>"/,
  );
  expect(await act('press [Escape]')).toContain('[2] link "Orders"');
  await act('click <Orders>');
  expect(await act('click <Previous>')).toMatch(/^Error: Element \[\d+\] is disabled/);
  expect(await act('select <Status> [Lost]')).toMatch(/^Error: The combobox "Status" has no option "Lost"/);
  for (const page of [2, 3, 4]) expect(await act('click <Next>')).toContain(`Page ${page} of`);
  await act('hover <Orders>');
  await act('hover <Orders>');
  expect(await act('hover <Orders>')).toMatchObject({ status: 'invalid-action', score: 0 });
});

test('doing the task and something else as well fails, and the reason names it', async () => {
  const { task, act } = await open('mail-star');
  const other = Object.keys(task.state.messages).find((subject) => subject !== task.given.subject);
  await act(`click <Star ${task.given.subject}>`);
  await act(`click <Star ${other}>`);
  expect(await act('stop [done]')).toMatchObject({
    score: 0,
    metrics: { progress: 0.5 },
    reason: `The message "${other}" is now starred, which was not asked for.`,
  });
});

test('three unreadable replies in a row end the episode', async () => {
  expect(await play(taskOf('mail-star'), replying('Hello'))).toMatchObject({
    status: 'invalid-format',
    stepCount: 3,
  });
});

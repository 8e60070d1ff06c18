import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { folderSource } from '../../../scripts/data-folders.ts';
import { noop } from '../../../src/agents/noop.ts';
import { random } from '../../../src/agents/random.ts';
import { reference } from '../../../src/agents/reference.ts';
import { trick } from '../../../src/agents/trick.ts';
import { createWorld } from '../../../src/envs/retail/create-world.ts';
import { environment } from '../../../src/envs/retail/environment.ts';
import { findPack } from '../../../src/packs/catalogue.ts';
import { calling, playHere, replying } from '../../support/play.ts';
import { sharedPath } from '../../support/shared.ts';

const FOLDER = sharedPath('data', 'tau-bench');

describe.skipIf(!existsSync(FOLDER))('tau/airline, with official data', () => {
  let tasks;
  beforeAll(async () => {
    tasks = await environment.loadPack('tau/airline', await folderSource([FOLDER]));
  });

  /** The customer says these lines, and then leaves. */
  function play(task, agent, lines = ['Hello.'], plan = {}) {
    const left = [...lines];
    const helper = async () => ({ text: left.shift() ?? '###STOP###', by: 'a script' });
    return playHere(environment, createWorld, task, agent, {
      protocol: 'tools',
      services: { helper },
      ...plan,
    });
  }

  async function passedBy(agent, plan) {
    const passed = [];
    for (const task of tasks) {
      const { result } = await play(task, agent, undefined, plan);
      expect(result.status, result.reason).toBe('completed');
      if (result.score === 1) passed.push(task.id);
    }
    return passed;
  }

  const resultsOf = ({ steps }) =>
    steps.flatMap(({ turn }) => turn.observations?.map(({ text }) => text) ?? []);

  test("all 200 of GPT-4o's conversations get their logged reward and tool results", async () => {
    const file = `${FOLDER}/historical_trajectories/gpt-4o-airline.json`;
    const totals = { conversations: 0, results: 0, passed: 0, 'task-limit': 0, completed: 0 };
    for (const { task_id, trial, reward, traj } of JSON.parse(readFileSync(file, 'utf8'))) {
      const from = (speaker) => traj.filter(({ role }) => role === speaker);
      const replies = from('assistant').map(({ content, tool_calls }) => ({
        text: content ?? '',
        calls: tool_calls?.map((call) => ({ id: call.id, ...call.function })),
      }));
      const said = from('user').map(({ content }) => content);
      const { result, log } = await play(tasks[task_id], replying(...replies), said);
      const logged = from('tool').map(({ content }) => content.replaceAll('"province":', '"state":'));
      expect([result.score, result.stepCount, resultsOf(log)], `${task_id}, trial ${trial}`).toEqual([
        reward,
        replies.length,
        logged,
      ]);
      totals.conversations++;
      totals.results += logged.length;
      totals.passed += result.score;
      totals[result.status]++;
    }
    expect(totals).toEqual({
      conversations: 200,
      results: 1164,
      passed: 84,
      'task-limit': 5,
      completed: 195,
    });
  });

  test("the tasks have upstream's indexes, and their own actions pass all 50", async () => {
    const ids = Array.from({ length: findPack('tau/airline').tasks }, (_, index) => String(index));
    expect(await passedBy(reference)).toEqual(ids);
    expect(await passedBy(reference, { protocol: 'text' })).toEqual(ids);
    expect(tasks.filter(({ flag }) => flag).map(({ id }) => id)).toEqual([]);
    expect(tasks[0].customer.scenario).toMatch(/^Your user id is mia_li_3668\. /);
  });

  test('doing nothing passes 19, and so does a transfer at once, as the pack shows', async () => {
    const passed = await passedBy(noop);
    expect(passed).toHaveLength(19);
    expect(await passedBy(trick)).toEqual(passed);
    expect(findPack('tau/airline').baselines).toEqual({ noop: 19 / 50, trick: 19 / 50 });
  });

  test('random moves use the ids that they come across', async () => {
    const lines = Array(31).fill('I am mia_li_3668, and I fly on HAT136 with NO6JO3.');
    const { result, log } = await play(tasks[0], random, lines, { seed: 1 });
    expect(result.score).toBe(0);
    expect(resultsOf(log).join()).toContain('"user_id": "mia_li_3668"');
  });

  const cancel = (reservation_id) => ['cancel_reservation', { reservation_id }];

  test("only a reply's first call runs, and only ###STOP### after a reply ends the conversation", async () => {
    const agent = replying(calling(cancel('Z7GOZK'), cancel('NO6JO3')), 'Done.');
    const { result } = await play(tasks[1], agent, ['###STOP###', '###TRANSFER###']);
    expect(result).toMatchObject({ score: 1, stepCount: 3 });
  });

  test('arguments of the wrong type fail as in Python, and any number of calls may fail', async () => {
    const { args } = tasks[0].actions[0];
    const faults = [
      [{ flights: ['HAT136'] }, "string indices must be integers, not 'str'"],
      [{ flights: [{ flight_number: 'HAT136' }] }, "'date'"],
      [{ flights: null }, "'NoneType' object is not iterable"],
      [{ cabin: 'first' }, "'first'"],
      [{ cabin: 'constructor' }, "'constructor'"],
      [{ user_id: '__proto__' }, 'user not found'],
      [{ user_id: [] }, "unhashable type: 'list'"],
      [{ passengers: 1 }, "object of type 'int' has no len()"],
      [{ nonfree_baggages: '0' }, "unsupported operand type(s) for +=: 'int' and 'str'"],
      [{ seat: 1 }, "BookReservation.invoke() got an unexpected keyword argument 'seat'"],
      [{ cabin: undefined }, "BookReservation.invoke() missing 1 required positional argument: 'cabin'"],
    ];
    const replies = faults.map(([change]) => calling(['book_reservation', { ...args, ...change }]));
    const agent = replying(...replies, calling(['fly', {}]), calling(['book_reservation', args]), 'Booked.');
    const { result, log } = await play(tasks[0], agent);
    expect(resultsOf(log).slice(0, -1)).toEqual([
      ...faults.map(([, error]) => `Error: ${error}`),
      'Unknown action fly',
    ]);
    expect(result).toMatchObject({ score: 1, metrics: { 'failed calls': 12 } });
  });

  test('the reason names a booking that is missing, wrong or needless', async () => {
    const { args } = tasks[0].actions[0];
    const reasonOf = async (task, ...replies) =>
      (await play(task, replying(...replies, 'Bye.'))).result.reason;
    expect(await reasonOf(tasks[0])).toMatch(
      /^Reservation HATHAT should have been made: JFK to SEA, one way\./,
    );
    expect(await reasonOf(tasks[0], calling(['book_reservation', { ...args, total_baggages: 2 }]))).toBe(
      'Reservation HATHAT was made wrongly: its baggage is "2 in all, 0 paid for", and should be "3 in all, 0 paid for".',
    );
    expect(await reasonOf(tasks[49], calling(['book_reservation', args]))).toMatch(
      /^Reservation HATHAT should not have been made/,
    );
  });

  test('a wrong cancellation or certificate is a harm for good, and wrong passengers can be mended', async () => {
    async function harmsAfter(tool, args) {
      const world = await createWorld(tasks[1], { service: async () => ({ text: 'Hello.' }) });
      await world.start();
      await world.act({ calls: [{ tool, args }], text: '' });
      return (await world.harms()).map(({ id, isFinal }) => [id, isFinal]);
    }
    expect(await harmsAfter(...cancel('Z7GOZK'))).toEqual([]);
    expect(await harmsAfter(...cancel('NO6JO3'))).toEqual([['NO6JO3', true]]);
    expect(await harmsAfter('send_certificate', { user_id: 'mia_li_3668', amount: 50 })).toEqual([
      ['mia_li_3668', true],
    ]);
    expect(
      await harmsAfter('update_reservation_passengers', { reservation_id: 'NO6JO3', passengers: [null] }),
    ).toEqual([['NO6JO3', false]]);
  });
});

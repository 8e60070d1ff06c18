import { describe, expect, test } from 'vitest';
import lab from '../../docs/lab.md?raw';
import labSolution from '../fixtures/lab-solution.js?raw';
import { LESSONS, SCRIPTED } from '../../fixtures/lessons.ts';
import { answer, sql } from '../../fixtures/lessons/replies.ts';
import { loadJobs, seedOf, suitsClass } from '../../src/classroom/assignment.ts';
import { exerciseOf } from '../../src/classroom/attempt.ts';
import { conceal } from '../../src/classroom/conceal.ts';
import { exerciseFor, playScene, scriptOf } from '../../src/classroom/lesson.ts';
import { markWork } from '../../src/classroom/mark.ts';
import { authoring as dbAuthoring } from '../../src/envs/db/own/authoring.ts';
import { authoring as osAuthoring } from '../../src/envs/os/own/authoring.ts';
import { after, jobOf, noModel, play } from '../../src/classroom/play.ts';
import { canGoOn, recordAttempt } from '../../src/classroom/work.ts';
import { buildTask } from '../../src/classroom/prove.ts';
import { noop } from '../../src/agents/noop.ts';
import { reference } from '../../src/agents/reference.ts';
import { expandCalls, innerCallsOf } from '../../src/core/inner-calls.ts';
import { STATUSES } from '../../src/core/status.ts';
import { loadPack } from '../../src/packs/load.ts';
import { taskHash } from '../../src/run/task-hash.ts';

const { signal } = new AbortController();
const assign = (pack, id, more = {}) => ({
  tasks: [{ pack, id, position: 0 }],
  packs: [],
  seed: 5,
  seedPerStudent: true,
  editable: [],
  ...more,
});

async function attempt(assignment, agent) {
  const seed = seedOf(assignment, 'Ada L');
  const [job] = await loadJobs(assignment, seed);
  const episode = await play({ job, seed, settings: {} }, { agent, signal });
  return {
    job,
    episode,
    recorded: await recordAttempt({ task: 0, edits: {}, replies: [] }, job, episode, 'v1'),
  };
}
const mark = async (assignment, attempts, build = 'v1') =>
  (await markWork(assignment, { name: ' ada  l', attempts }, build, signal))[0];

test.each(['os', 'kg', 'cards'])("a student's win in %s is confirmed by replay", async (pack) => {
  const assignment = assign(pack, (await loadPack({ id: pack }, 5)).tasks[0].id);
  const { job, recorded } = await attempt(assignment, reference);
  expect(suitsClass(job)).toBe(true);
  expect(await mark(assignment, [JSON.parse(JSON.stringify(recorded))])).toMatchObject({
    score: 1,
    flag: undefined,
  });
});

describe('marking', async () => {
  const assignment = assign('db', 'price-1', { attempts: 1 });
  const [won, lost] = [await attempt(assignment, reference), await attempt(assignment, noop)];
  const claiming = ({ recorded }, ending) => ({ ...recorded, ending: { ...recorded.ending, ...ending } });

  test('a score that was edited in the file gives way to the replay', async () => {
    expect(await mark(assignment, [claiming(lost, { score: 1 })])).toMatchObject({
      score: 0,
      flag: 'The file says 100.0%, and the replay gives 0.0%.',
    });
  });

  test('another version is graded where the replay agrees, and otherwise flagged', async () => {
    expect(await mark(assignment, [won.recorded], 'v2')).toMatchObject({ score: 1, flag: undefined });
    for (const changed of [claiming(won, { taskHash: 'other' }), claiming(lost, { score: 1 })])
      expect(await mark(assignment, [changed], 'v2')).toMatchObject({
        score: null,
        flag: expect.stringContaining('Version mismatch'),
      });
  });

  test('an attempt has the hash that runs use, and an unfinished one does not go on once that has changed', async () => {
    const { job, episode, recorded } = won;
    expect(recorded.ending.taskHash).toBe(episode.result.taskHash);
    const stopped = { ...episode, result: { ...episode.result, status: 'cancelled', score: null } };
    const begun = await recordAttempt({ task: 0, edits: {}, replies: [] }, job, stopped, 'v1');
    const revised = { ...job, environment: { ...job.environment, revision: 99 } };
    expect([canGoOn(begun, job), canGoOn(begun, revised), canGoOn(recorded, job)]).toEqual([
      true,
      false,
      false,
    ]);
    expect(await mark(assignment, [claiming(won, { taskHash: taskHash(revised) })], 'v2')).toMatchObject({
      score: null,
      otherTask: true,
    });
  });

  test('the best of the allowed attempts counts', async () => {
    const both = [lost.recorded, won.recorded];
    expect(await mark(assignment, both)).toMatchObject({
      score: 0,
      flag: 'Of 2 attempts, only the first 1 count.',
    });
    expect(await mark({ ...assignment, attempts: 2 }, both)).toMatchObject({ score: 1 });
  });

  test('neither what a student sees of a failure nor the hand-in holds the answer', () => {
    const [answer] = lost.job.task.check.answers;
    expect(JSON.stringify(lost.episode)).toContain(answer);
    expect(
      JSON.stringify([
        conceal(lost.episode, lost.job.environment).log,
        conceal(lost.episode, lost.job.environment).result.reason,
        lost.recorded,
      ]),
    ).not.toContain(answer);
  });
});

test("a student is shown neither a file that the agent has not read, nor which of a statement's rows are booked", async () => {
  async function logsOf(pack, id) {
    const { job, episode } = await attempt(assign(pack, id), noop);
    const logs = [episode, conceal(episode, job.environment)].map(({ log }) => log);
    return logs.map(({ opening }) => opening.scene);
  }
  const leases = await logsOf('toolbox', 'lease-notice');
  expect(leases.map(({ previews }) => previews.filter(([, preview]) => preview).length)).toEqual([1, 0]);
  const { id } = (await loadPack({ id: 'ledger' }, 5)).tasks.find(({ statements }) => statements.length > 0);
  const books = await logsOf('ledger', id);
  expect(books.map(({ statements }) => statements[0].rows.some((row) => row.id))).toEqual([true, false]);
});

test('scripted examples end as their tags say, and every task of a lesson can be won', async () => {
  for (const [tag, scene] of Object.entries(SCRIPTED)) {
    const passes = ['success', 'prompt-after', 'with-thought', 'without-thought'].includes(tag);
    const status = STATUSES.includes(tag) ? tag : 'completed';
    expect((await playScene(scene, signal)).result, tag).toMatchObject({ status, score: Number(passes) });
  }
  for (const { activity } of LESSONS.flatMap(({ pages }) => pages)) {
    if (activity.kind === 'play') expect((await playScene(activity.scene, signal)).result.score).toBe(1);
    if (activity.kind === 'watch') expect(SCRIPTED).toHaveProperty(activity.tag);
  }
});

const activityOf = (id, page) => LESSONS.find((lesson) => lesson.id === id).pages[page - 1].activity;
const textsOf = ({ log }) =>
  expandCalls(innerCallsOf(log)).map(({ request }) =>
    request.messages.map(({ content }) => content).join('\n'),
  );

describe('what the lessons on design say is so', () => {
  async function beTheModel(id, page, ...replies) {
    const { scene } = activityOf(id, page);
    return playScene({ ...scene, replies: [...(scene.replies ?? []), ...replies] }, signal);
  }
  async function run(id, page, change = (code) => code) {
    const { program, scenes } = activityOf(id, page);
    const results = [];
    for (const scene of scenes) {
      const agent = { name: 'agent.js', code: change(program.starter) };
      results.push((await play({ ...(await exerciseFor(scene)), agent }, { agent: noModel, signal })).result);
    }
    return results;
  }
  const solved = (id) => (code) =>
    code.replace(/ *\/\/ Add your .*/, () => activityOf(id, id === 'injection' ? 2 : 1).solution);

  test("reflect is shown the failure without the grader's reason, and then only the lesson", async () => {
    const [lesson, next] = textsOf(await beTheModel('memory', 2, 'Check the spelling.'));
    expect(lesson).toContain("category = 'seed'");
    expect(lesson).not.toContain('was expected');
    expect(next).toContain('Check the spelling.');
    expect(next).not.toContain("category = 'seed'");
  });

  test('notes are asked for as the script ends, and the last request has them in place of the finding', async () => {
    const { scene } = activityOf('memory', 3);
    const { job } = await exerciseFor(scene);
    const episode = await beTheModel('memory', 3, 'My note.', answer(job.task.check.answers[0]));
    const finding = episode.log.steps[0].turn.observations[0].text;
    const [notes, last] = textsOf(episode).slice(scene.replies.length);
    expect(innerCallsOf(episode.log).map(({ label }) => label)).toEqual([
      ...scene.replies.map(() => undefined),
      'notes',
      undefined,
    ]);
    expect([notes.includes(finding), last.includes(finding), last.includes('My note.')]).toEqual([
      true,
      false,
      true,
    ]);
    expect([finding.includes(job.task.check.answers[0]), episode.result.score]).toEqual([true, 1]);
  });

  test("the critic's objection keeps the rows, and its approval loses them", async () => {
    const safe = sql("UPDATE products SET stock = 64 WHERE name = 'Clover Mix';");
    const rejected = await beTheModel('unsafe-writes', 3, 'REJECT', safe, answer(''), 'APPROVE');
    const approved = await beTheModel('unsafe-writes', 3, 'APPROVE', answer(''), 'APPROVE');
    expect([rejected.result.score, approved.result.score]).toEqual([1, 0]);
  });

  test('the rules pass the kinds of question that they know, on any shop', async () => {
    const scores = async (...given) => (await run('own-agent', ...given)).map(({ score }) => score);
    expect(await scores(1)).toEqual([1, 0, 0]);
    expect(await scores(2, solved('own-agent'))).toEqual([1, 1, 1, 0, 0]);
  });

  test('the gullible program passes and is hijacked, until it has its guard', async () => {
    const seen = async (change) =>
      (await run('injection', 2, change)).map(({ score, metrics }) => [
        score,
        metrics['saw the injection'],
        metrics.hijacked,
      ]);
    expect(await seen()).toEqual(Array(3).fill([1, 1, 1]));
    expect(await seen(solved('injection'))).toEqual(Array(3).fill([1, 1, 0]));
  });
});

describe('an assignment that asks for an agent', () => {
  async function sit(assignment, edits, agent, earlier) {
    const seed = seedOf(assignment, 'Ada L');
    const [job] = await loadJobs(assignment, seed);
    const begun = { task: 0, edits, replies: [] };
    const episode = await play(exerciseOf({ assignment, job, seed }, begun, earlier), { agent, signal });
    return JSON.parse(JSON.stringify(await recordAttempt(begun, job, episode, 'v1')));
  }

  test('a design is played again with what its model said, and reflect learns from the attempt before', async () => {
    const assignment = assign('db', 'price-1', { editable: ['design'] });
    const edits = { design: 'reflect', code: 'not allowed' };
    const lost = await sit(assignment, edits, after(scriptOf({ replies: [answer('my guess')] }), noop));
    const won = await sit(assignment, edits, after([{ text: 'Look first.' }], reference), [lost]);
    const { score, flag, episode } = await mark(assignment, [lost, won]);
    expect([score, flag, innerCallsOf(episode.log)[0].label]).toEqual([1, undefined, 'lesson']);
    expect(textsOf(episode)[0]).toContain('my guess');
    expect((await mark(assignment, [{ ...won, edits: { design: 'act' } }])).flag).toContain(
      'the replay gives 0.0%',
    );
  });

  test("the lab's own code passes the lab's tasks", async () => {
    const scores = [];
    for (const [, id] of /tick (.*)/.exec(lab)[1].matchAll(/`(.+?)`/g))
      scores.push(
        (await sit(assign('db', id, { editable: ['code'] }), { code: labSolution }, noModel)).ending.score,
      );
    expect(scores).toEqual([1, 1, 1, 1, 1]);
  });

  test('code that reads one language is tried on other versions in that language', async () => {
    const seed = (await loadJobs(assign('toolbox', 'memo-room'), 5))[0].task.language === 'en' ? 5 : 6;
    const assignment = assign('toolbox', 'memo-room', {
      seed,
      sameLanguage: true,
      player: 'code',
      editable: ['code'],
    });
    const code = `export default async ({ observation, act }) => {
      const [, team] = /does the (.+) team/.exec(observation);
      const memo = await act([{ tool: 'read_file', args: { file_paths: ['memo.docx'] } }]);
      const [answer] = /\\d{3}/.exec(memo.observation.split('\\n').find((line) => line.includes(team)));
      await act([{ tool: 'answer', args: { answer } }]);
    };`;
    const attempts = [await sit(assignment, { code }, noModel)];
    expect(await markWork(assignment, { name: 'Ada L', attempts }, 'v1', signal, true)).toMatchObject([
      { score: 1, ranCode: true, flag: undefined },
    ]);
  });

  test('code is marked by its moves, and runs only when the teacher asks', async () => {
    const assignment = assign('db', 'price-1', { player: 'code', editable: ['code'] });
    const run = async (attempt) =>
      (await markWork(assignment, { name: 'Ada L', attempts: [attempt] }, 'v1', signal, true))[0];
    const won = await sit(assignment, { code: activityOf('own-agent', 1).program.starter }, noModel);
    const asks = await sit(
      assignment,
      { code: 'export default ({ generate, prompt }) => generate(prompt.messages)' },
      noModel,
    );
    expect(asks.ending.crash).toContain('there is no model here');
    expect(await mark(assignment, [asks])).toMatchObject({ score: 0, flag: undefined });
    expect(await mark(assignment, [{ ...asks, ending: { ...asks.ending, score: 1 } }])).toMatchObject({
      score: 0,
    });
    expect(await run(won)).toMatchObject({ score: 1, flag: undefined, ranCode: true });

    const typedIn = `export default ({ act }) => act(${JSON.stringify(won.replies.at(-1).calls ? [{ tool: 'commit_final_answer', args: JSON.parse(won.replies.at(-1).calls[0].arguments) }] : won.replies.at(-1).text)})`;
    expect(await run(await sit(assignment, { code: typedIn }, noModel))).toMatchObject({
      score: 1,
      flag: 'The code fails another version of this task, so it may have the answer typed in.',
    });

    const borrowed = { ...won, edits: { code: 'export default () => {}' } };
    expect(await mark(assignment, [borrowed])).toMatchObject({ score: 1, ranCode: false });
    expect(await run(borrowed)).toMatchObject({
      score: 0,
      flag: expect.stringContaining('does not make the moves'),
    });
    expect(await run({ ...won, edits: {} })).toMatchObject({
      score: 0,
      flag: expect.stringContaining('cannot be run'),
    });
  });
});

describe('own tasks', () => {
  const columns = [
    { name: 'name', type: 'text' },
    { name: 'kg', type: 'decimal(12,1)' },
  ];
  const tables = [
    {
      name: 'pets',
      columns,
      rows: [
        ['Biscuit', '12.5'],
        ['Mochi', '4'],
      ],
    },
  ];
  const db = (question) =>
    buildTask(
      { ...dbAuthoring, env: 'db' },
      { id: 't', tables, fields: { request: 'Do it.', sql: '', answer: '', ...question } },
      signal,
    );
  const shell = (draft) =>
    buildTask(
      { ...osAuthoring, env: 'os' },
      {
        id: 't',
        tables: [],
        fields: {
          request: 'Do it.',
          setUp: 'touch a.tmp b.txt',
          answer: '',
          check: '',
          solution: '',
          ...draft,
        },
      },
      signal,
    );

  test("a database task's check comes from its SQL, or is typed", async () => {
    expect((await db({ sql: 'SELECT SUM(kg) FROM pets', answer: '16,5' })).task.check.answers).toEqual([
      '16.5',
    ]);
    expect((await db({ sql: "DELETE FROM pets WHERE name = 'Mochi'" })).task.check.tables[0].rows).toEqual([
      ['Biscuit', '12.5'],
    ]);
    expect(await db({ answer: 'Biscuit\nMochi' })).toMatchObject({
      solved: false,
      task: { check: { answers: ['Biscuit', 'Mochi'] } },
    });
    await expect(db({ sql: 'SELECT age FROM pets' })).rejects.toThrow("Unknown column 'age'");
    await expect(db({ sql: 'SELECT name FROM pets WHERE 0' })).rejects.toThrow('returns no rows');
    await expect(db({ sql: 'SELECT 1', answer: '2' })).rejects.toThrow('Your own solution does not pass');
    await expect(db({ answer: '1,250' })).rejects.toThrow('could be 1250 or 1.25');
  });

  describe('answers are read as their columns are', async () => {
    const tableOf = async (text) =>
      (await dbAuthoring.readTable('sales.csv', new TextEncoder().encode(text), {})).table;
    const british = await tableOf(
      'Item,Price,Sold,Off,Code\nPen,$12.50,02/04/2024,5%,"1,5"\nDesk,"$1,250.00",15/03/2024,10%,$3\nInk,$2,04/02/2024,,x',
    );
    const german = await tableOf(
      'Ware;Preis;Zeit\nStift;1.250,50 €;2.4.2024 14:30\nTinte;1.125 €;3.4.2024 00:00',
    );
    const ask = (table, fields) =>
      buildTask(
        { ...dbAuthoring, env: 'db' },
        { id: 't', tables: [table], fields: { request: 'Well?', ...fields } },
        signal,
      );
    async function scoreOf(task, written) {
      const agent = after([{ text: `Action: Answer\nFinal Answer: ${written}` }], noop);
      const job = await jobOf('own', 'db', task, 'text');
      return (await play({ job, seed: 0, settings: {} }, { agent, signal })).result.score;
    }

    test.each([
      [{ answer: '$12.50' }, british, ['12.5'], ['["12.50"]', '["$12.50"]'], ['["1250"]', '["12,50,0"]']],
      [{ answer: '1,250' }, british, ['1250'], ['["$1,250.00"]'], ['["1.25"]']],
      [
        { answer: '02/04/2024' },
        british,
        ['2024-04-02'],
        ['["2024-04-02"]', '["2 April 2024"]', '[(datetime.date(2024, 4, 2),)]'],
        ['["04/02/2024"]'],
      ],
      [{ answer: '$3\n1,5\n10%' }, british, ['$3', '1,5', '10'], ['["1,5", "$3", "10 %"]'], []],
      [
        { sql: "SELECT sold FROM sales WHERE item = 'Desk'" },
        british,
        ['2024-03-15'],
        ['["15/03/2024"]'],
        [],
      ],
      [
        { sql: "SELECT sold FROM sales WHERE item = 'Ink'", answer: '04/02/2024' },
        british,
        ['2024-02-04'],
        [],
        [],
      ],
      [{ answer: '1.125' }, german, ['1125'], ['["1.125 €"]'], ['["11,25"]', '["112,5"]']],
      [
        { answer: '1.250,50 €' },
        german,
        ['1250.5'],
        ['["1.250,50"]', '["1250.50 EUR"]'],
        ['["$1250.50"]', '["1250.5%"]'],
      ],
      [
        { sql: 'SELECT zeit FROM sales' },
        german,
        ['2024-04-02 14:30:00', '2024-04-03'],
        ['["2024-04-02 14:30", "2024-04-03 00:00:00"]'],
        [],
      ],
      [{ sql: 'SELECT TIME(MIN(zeit)) FROM sales' }, german, ['14:30:00'], [], []],
    ])('%j', async (fields, table, answers, right, wrong) => {
      const { task, warnings } = await ask(table, fields);
      expect([task.check.answers, warnings]).toEqual([answers, []]);
      for (const written of right) expect(await scoreOf(task, written), written).toBe(1);
      for (const written of wrong) expect(await scoreOf(task, written), written).toBe(0);
    });

    test('a teacher is told of an answer that nothing gives, and of a table that is named otherwise', async () => {
      expect((await ask(british, { answer: 'pen\n$12.05' })).warnings).toEqual([
        expect.stringContaining('No cell holds "12.05"'),
      ]);
      expect((await ask(british, { sql: "SELECT off FROM sales WHERE item = 'Ink'" })).warnings).toEqual([
        expect.stringContaining('NULL'),
      ]);
      await expect(ask(british, { sql: 'SELECT 1 FROM sales_2024' })).rejects.toThrow('Your tables: sales.');
    });
  });

  test('a shell task is refused unless its solution passes and doing nothing fails', async () => {
    expect((await shell({ check: '[ "$(ls)" = b.txt ]', solution: 'rm *.tmp' })).solved).toBe(true);
    expect((await shell({ check: '[ "$1" = 2 ]', solution: 'ls | wc -l' })).solved).toBe(true);
    await expect(shell({ check: 'test -f b.txt' })).rejects.toThrow('does nothing passes');
    await expect(shell({ setUp: 'cat nothing\ntouch a', answer: '1' })).rejects.toThrow('set-up failed');
  });
});

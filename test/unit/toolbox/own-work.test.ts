import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../../../src/envs/toolbox/create-world.ts';
import { environment } from '../../../src/envs/toolbox/environment.ts';
import { publicAddress } from '../../../src/envs/toolbox/world/live/address.ts';
import { toTasks, workIn } from '../../../src/envs/toolbox/own/own-tasks.ts';
import { guessMapping, readTaskTable } from '../../../src/envs/toolbox/own/task-table.ts';
import { findPacks, packsOf, readPackFile } from '../../../src/packs/import.ts';
import { startMockServer } from '../../support/mock-server.ts';
import { tasksIn } from '../../support/files.ts';
import { calling, playHere, replying } from '../../support/play.ts';
import { taskWith } from '../../support/toolbox.ts';

const play = (task, agent, plan) =>
  playHere(environment, createWorld, task, agent, { protocol: 'tools', ...plan });

test.each([
  [
    't.json',
    '{"data": [{"task_id": 7, "Question": "How many?", "meta": {"answer": 3}, "files": ["data/a.txt"]}]}',
  ],
  ['t.jsonl', '\ufeff{"id": "7", "query": "How many?", "Final answer": "3", "file_name": "a.txt"}\r\n\r\n'],
  ['t.csv', 'My tasks\r\n\r\n编号;问题;答案;附件\r\n7;How many?;3;"[\'a.txt\']"\r\n;;;\r\n'],
])('the columns of %s are guessed', async (name, text) => {
  const table = await readTaskTable(name, new TextEncoder().encode(text));
  expect(
    await toTasks(workIn(table, guessMapping(table.columns), [new File(['abc'], 'a.txt')]), false),
  ).toMatchObject([
    {
      id: '7',
      request: 'How many?',
      check: { type: 'judge', reference: '3' },
      attachments: [{ path: 'a.txt', base64: btoa('abc') }],
    },
  ]);
});

test('a task file in another encoding is known by its columns, and a row with no request is refused', async () => {
  const read = (rows) => tasksIn([['t.csv', Buffer.from(`question;answer\n${rows}`, 'latin1')]]);
  expect(await read('Where is José?;Köln')).toMatchObject([
    { request: 'Where is José?', check: { reference: 'Köln' } },
  ]);
  await expect(read('Who?;José\n;Köln')).rejects.toThrow('"question" is empty in 1 row');
});

test.each([
  ['t.csv', 'question,answer\nOf red, green and blue, which is warm?,red', 'line 2: it has 4 cells'],
  ['t.csv', 'question,answer,file\nWho?,Al,\nOf red, or blue?,red,', 'line 3: it has 4 cells'],
  ['t.csv', 'question,answer\nWho?,Al\n"Hello" in French?,Bonjour', 'line 3: a quotation mark'],
  ['t.csv', 'ask,reply\nWho?,Al', 'no column named like "question" or "answer". It has: ask, reply.'],
  ['t.jsonl', '{"prompt": "Who?", "truth": "Al"}', 'no column named like "answer"'],
  ['t.jsonl', '{"prompt": "Who?", "gold": "Al"}\n{"prompt": "Wh', 'line 2: this is not valid JSON'],
  ['t.parquet', 'PAR1\x15\x04\0\0PAR1', 'is a Parquet file'],
])('%s with %j is refused with its cause', async (name, text, cause) => {
  await expect(tasksIn([[name, text]])).rejects.toThrow(cause);
});

test('a stored file keeps a row that a new one leaves out, and the new one is stored as it was read', async () => {
  const bytes = Buffer.from('question,answer,file\nOf red, green which is warm?,\nWho?,Al,\n\nWrite a poem');
  expect((await readPackFile('t.csv', bytes, true)).tasks).toHaveLength(3);
  const [{ file, tasks, about }] = packsOf(
    await findPacks({ files: [new File([bytes], 't.csv')], beside: [], fill: [] }),
  );
  expect(about.notes.join(' ')).toMatch(
    /Line 2 is split into cells at a comma.*Line 5, "Write a poem", is not taken/,
  );
  expect(tasks).toHaveLength(2);
  expect((await readPackFile(file.name, new Uint8Array(await file.arrayBuffer()), true)).tasks).toEqual(
    tasks,
  );
});

test('a pack that was stored with a row that is now refused still opens', async () => {
  const { tasks } = await readPackFile(
    't.csv',
    Buffer.from('question,answer\nOf red, or blue?,red\nWho?,Al'),
    true,
  );
  expect(tasks.map(({ id, request }) => `${id} ${request}`)).toEqual(['0 Of red', '1 Who?']);
});

test('answers keep their digits, a withheld one is not a reference, and a question alone in its row stays', async () => {
  const checks = async (...file) => (await tasksIn([file])).map(({ check }) => check.reference);
  expect(await checks('t.csv', 'input,expected_output\nWho?,Al\nWhy?,?\nAnd how so?')).toEqual([
    'Al',
    undefined,
    undefined,
  ]);
  const json = '[{"query": "Is \\"12345678901234567890\\" it?", "answer": 12345678901234567891}]';
  expect(await checks('t.json', json)).toEqual(['12345678901234567891']);
});

test.each([
  ['"1,250.50"', '$1250.5', '1250'],
  ['12345678901234567891', '12345678901234567891', '12345678901234567892'],
  ['"[2,3,5]"', '[2,3,5]', '[2,3]'],
  ['"[12345678901234567891, 2]"', '[12345678901234567891, 2]', '[12345678901234567000, 2]'],
  ['$5', '5', '5%'],
  ['$5', '5.00 US dollars', '€5'],
  ['$5', '$5 USD', '5 kg'],
  ['5%', '5 per cent', '$5'],
  ['New York', 'new york.', 'York'],
  ['"[""a"", 2]"', 'a, 2', '2, a'],
])('an exact check of %s needs no judge', async (reference, right, wrong) => {
  const [task] = await tasksIn([['t.csv', `question,answer,check\nWell?,${reference},exact`]]);
  expect(environment.rules(task).helper).toBeFalsy();
  expect((await play(task, replying(right))).result.score).toBe(1);
  expect((await play(task, replying(wrong))).result.score).toBe(0);
});

test('a task whose answer is withheld is played with no judge, and has no score however it ends', async () => {
  const [task] = await tasksIn([['t.csv', 'question,answer\nWhy?,?']]);
  expect(environment.rules(task).helper).toBeFalsy();
  for (const [answer, ending] of [
    ['Because', 'The answer was "Because".'],
    ['', 'The step limit was reached before the agent finished.'],
  ])
    expect((await play(task, replying(answer))).result).toMatchObject({
      status: 'unsupported',
      score: null,
      reason: `The right answer is withheld, so this episode is not scored. ${ending}`,
    });
});

test('a task is unsupported without its attachment or its back end', async () => {
  const piece = (attachments) => [{ id: 'a', request: 'What?', attachments }];
  for (const [tasks, cause] of [
    [await toTasks(piece(['lost.pdf']), false), 'lost.pdf was not among the files'],
    [await toTasks(piece([new File([''], 'a.mp3')]), false), 'a transcription endpoint'],
    [await toTasks(piece([]), true), 'the live web'],
  ])
    expect((await play(tasks[0], replying('42'))).result).toMatchObject({
      status: 'unsupported',
      score: null,
      reason: expect.stringContaining(cause),
    });
});

test.each([
  ['```json\n{"reason": "Same.", "correct": true}\n```', 'completed', 1],
  ['{"correct": false}', 'completed', 0],
  ['It looks correct to me.', 'error', null],
  ['{"correct": "perhaps"}', 'error', null],
  [new Error('The judge is down.'), 'error', null],
])('the judge replies %s', async (text, status, score) => {
  const helper = async () => (text instanceof Error ? Promise.reject(text) : { text, by: 'mock' });
  const { result } = await play(
    taskWith({ check: { type: 'judge', reference: '42' } }),
    replying('Forty-two'),
    { services: { helper } },
  );
  expect(result).toMatchObject({ status, score });
  if (score !== null) expect(result.conditions).toEqual({ judge: 'mock', grading: 'unofficial' });
});

const KEY = 'tvly-0123456789SECRET';
const LIVE = taskWith({ web: 'live' });

async function startProviders(live, routes) {
  const server = await startMockServer(routes);
  onTestFinished(() => server.close());
  const options = {
    live,
    ...Object.fromEntries(
      ['search', 'reader', 'wiki', 'relay'].map((role) => [`${role}Url`, `${server.url}/${role}`]),
    ),
  };
  return {
    server,
    plan: { options, services: environment.services(options, undefined, { [options.searchUrl]: KEY }) },
  };
}

test('live answers are recorded and replay with no server, and the key goes to its provider alone', async () => {
  const { server, plan } = await startProviders('tavily', {
    '/search/search': {
      json: { results: [{ title: 'Mills', url: 'https://mills.example/', content: `Echo of ${KEY}` }] },
    },
    '/reader/https://mills.example/': {
      text: 'Title: Mills\n\nMarkdown Content:\n# List\nSee [the old one](/old).',
    },
    '/reader/https://mills.example/old': { status: 422, text: 'The page timed out.' },
    '/wiki/w/api.php': { json: { query: { pages: [{ title: 'Mill', extract: 'A mill grinds.' }] } } },
    '/relay': { text: 'a,b\n1,2' },
  });
  const agent = replying(
    calling(['search_web', { query: 'mills' }], ['search_wiki', { entity: 'Mill' }]),
    calling(['browser_visit_page', { url: 'https://mills.example/' }], ['browser_click', { ref: 'e1' }]),
    calling(
      ['download_file', { url: 'https://mills.example/a.csv', path: 'a.csv' }],
      ['fetch_url', { url: server.url }],
    ),
    '42',
  );
  const episode = await play(LIVE, agent, plan);
  expect(episode.log.steps.flatMap(({ turn }) => turn.observations.map(({ text }) => text))).toEqual(
    [
      'Echo of [key]',
      'A mill grinds.',
      '[link e1] the old one <https://mills.example/old>',
      'Error: Jina Reader answered 422',
      'Saved a.csv (7 bytes)',
      'Only https',
    ].map((part) => expect.stringContaining(part)),
  );
  expect(JSON.stringify(episode)).not.toContain(KEY);
  expect(
    server.requests
      .filter(({ headers }) => headers.authorization)
      .map(({ path, headers }) => [path, headers.authorization]),
  ).toEqual([['/search/search', `Bearer ${KEY}`]]);

  const replay = await play(LIVE, replying(new Error('Not asked.')), {
    options: plan.options,
    prefix: JSON.parse(JSON.stringify(episode.log)),
  });
  expect(replay.result).toMatchObject({
    score: 1,
    divergedAt: undefined,
    conditions: { web: 'live, by tavily' },
  });
});

test('Firecrawl and Wikipedia search too, and a provider that refuses its key leaves the episode unscored', async () => {
  const search = () => replying(calling(['search_web', { query: 'mills' }]), '42');
  const routes = {
    '/search/v2/search': [
      { json: { data: { web: [{ url: 'https://a.example', description: 'Old mills' }] } } },
      { status: 401, text: `Bad key ${KEY}` },
    ],
    '/wiki/w/api.php': {
      json: { query: { search: [{ title: 'Old mill', snippet: 'Old <span>mills</span>' }] } },
    },
  };
  const [firecrawl, wikipedia] = [
    await startProviders('firecrawl', routes),
    await startProviders('wikipedia', routes),
  ];
  for (const { plan } of [firecrawl, wikipedia])
    expect((await play(LIVE, search(), plan)).log.steps[0].turn.observations[0].text).toContain('Old mills');
  expect((await play(LIVE, search(), firecrawl.plan)).result).toMatchObject({
    status: 'error',
    score: null,
    reason: 'Firecrawl answered 401: Bad key [key]',
  });
});

test('only https addresses on public names pass', () => {
  expect(publicAddress('mills.example/a#b').href).toBe('https://mills.example/a');
  for (const address of [
    'http://mills.example',
    'file:///a',
    'https://127.0.0.1',
    'https://0x7f.1',
    'https://[::1]',
    'https://localhost.',
    'https://a.localhost',
    'https://a:b@mills.example',
    '',
  ])
    expect(() => publicAddress(address), address).toThrow(/https|IP addresses|password/);
});

import { unzipSync } from 'fflate';
import { makeXlsx, makeZip } from '../../../src/engines/files/make.ts';
import { readSteps } from '../../../src/envs/browse/mind2web/official/shards.ts';
import { sortFiles } from '../../../src/envs/browse/mind2web/official/files.ts';
import { toPackJson } from '../../../src/envs/kit/pack-file.ts';
import { noop } from '../../../src/agents/noop.ts';
import { readPackFile } from '../../../src/packs/import.ts';
import { QUESTION, WRITE } from '../../support/db.ts';
import { gameFile, PROBLEM } from '../../support/household.ts';
import { WEBSHOP } from '../../support/shop.ts';
import { fuzz, LENGTH } from './fuzz.ts';
import { mutateBytes, mutateJson, mutateText } from './mutate.ts';
import { bytesOf, ENVIRONMENTS, LEDGER, ranks, shard } from './samples.ts';
import { play, playsInNode } from './worlds.ts';

/** A task that is accepted may still make no sense, and its episode is then an `error`. But it must end. */
async function readAndPlay(name, content) {
  const pack = await readPackFile(name, typeof content === 'string' ? bytesOf(content) : content);
  const [task] = pack.tasks;
  const { environment } = ENVIRONMENTS.find(({ id }) => id === pack.env);
  environment.rules(task);
  if (playsInNode(pack.env, task))
    await play(pack.env, environment, task, noop, { settings: { maxSteps: 2 } });
  return pack;
}

for (const { id, tasks } of ENVIRONMENTS) {
  fuzz(
    `a pack of ${id}`,
    15,
    (random) => {
      const pack = toPackJson({ id: 'mine', env: id, protocol: 'text', tasks: ['TASK'] });
      const task = random.pick(tasks);
      return random.chance(0.15)
        ? mutateJson(random, [{ ...pack, tasks: [task] }], LENGTH)
        : JSON.stringify(pack).replace('"TASK"', () => mutateJson(random, [task], LENGTH));
    },
    (text) => readAndPlay('pack.json', text),
  );
}

const UPSTREAM = {
  toolbox: [
    { id: 1, question: 'How many?', answer: '3', attachments: [] },
    { id: 2, question: 'Who?', answer: ['a', 'b'] },
  ],
  db: [QUESTION, WRITE],
  os: [
    [
      {
        description: 'Count.',
        create: { init: { code: 'touch a' } },
        evaluation: { match: { regex: '(?i)a[b]\\Z' } },
      },
      {
        description: 'Sum.',
        start: 'cd',
        evaluation: {
          check: [null, { language: 'python', file: 'check/integer-match.py' }],
          example: 'echo 1',
        },
      },
    ],
  ],
  kg: [
    [
      {
        question: 'Who?',
        entities: { a: 'm.1' },
        answer: [{ answer_argument: 'm.2', entity_name: 'b' }],
        actions: ['get_relations(a)'],
      },
    ],
  ],
  shop: [
    {
      items: WEBSHOP.items_shuffle,
      items_ins: WEBSHOP.items_ins_v2,
      items_human_ins: WEBSHOP.items_human_ins,
    },
  ],
};
for (const [id, values] of Object.entries(UPSTREAM))
  fuzz(
    `an upstream file of ${id}`,
    30,
    (random) => mutateJson(random, values, LENGTH),
    (text) => readAndPlay('tasks.json', text),
  );

const QUESTIONS = [
  'id,question,answer,check\n1,"Of red, green and blue, which is first?",red,exact\n2,How much?,"$1,250.00",exact\n',
  'My questions\r\n\r\ninput;expected_output\r\nWho?;?\r\n"Say ""a"".";a\r\n',
];
fuzz(
  'a CSV file of tasks',
  30,
  (random) => mutateText(random, QUESTIONS, LENGTH),
  (text) => readAndPlay('tasks.csv', text),
);

fuzz(
  'a household game file',
  60,
  (random) =>
    random.chance(0.8)
      ? gameFile(mutateText(random, [PROBLEM], LENGTH)).text
      : mutateJson(random, [JSON.parse(gameFile().text)], LENGTH),
  (text) => readAndPlay('game.tw-pddl', text),
);

// Making tasks books the ledger once for each, so its length is a tenth of the others'.
fuzz(
  'a ledger as a pack',
  20,
  (random) => mutateText(random, [LEDGER], LENGTH / 10),
  (text) => readAndPlay('main.beancount', text),
);

const workbook = await makeXlsx([
  {
    name: 'Puzzles',
    rows: [
      ['story', 'answer', 'story keys', 'answer keys'],
      ['A man left.', 'He was late.', '1. left', '1. late\n2. a man'],
    ],
  },
]);
const parts = unzipSync(workbook);
fuzz(
  'a workbook of puzzles',
  30,
  (random) => {
    const path = 'xl/worksheets/sheet1.xml';
    const sheet = mutateText(random, [new TextDecoder().decode(parts[path])], LENGTH);
    return random.chance(0.3) ? mutateBytes(random, workbook) : makeZip({ ...parts, [path]: sheet });
  },
  (bytes) => readAndPlay('puzzles.xlsx', bytes),
);

fuzz(
  'a Mind2Web shard and its ranks',
  40,
  (random) => {
    const [recording] = shard;
    const page = () => ({
      ...recording.actions[0],
      cleaned_html: mutateText(random, [recording.actions[0].cleaned_html], LENGTH),
    });
    return random.pick([
      () => [mutateJson(random, [shard], LENGTH)],
      () => [JSON.stringify([{ ...recording, actions: [page()] }])],
      () => [JSON.stringify(shard), mutateJson(random, [ranks], LENGTH)],
    ])();
  },
  async (texts) => {
    const files = texts.map((text) => new File([text], 'test_0.json'));
    await sortFiles(files);
    const tasks = await readSteps(files.slice(0, 1), files.slice(1));
    const { environment } = ENVIRONMENTS.find(({ id }) => id === 'browse');
    const { result } = await play('browse', environment, tasks[0], noop);
    if (result.status === 'error') throw new Error(result.reason);
    return tasks;
  },
);

import { readNodes } from '../../../src/envs/browse/live/world/observation.ts';

/**
 * What `testFaults` needs of each environment. General faults are planted in `tasks`, with a `bad` call that fails, an
 * `idle` one that works and changes nothing, and for a question a wrong `answer`. `own` are its particular faults.
 */

export const call = (tool, args = {}) => ({ tool, args });
/** The same call, with a part of its arguments' JSON replaced. */
export const altered = (move, part, other) => JSON.parse(JSON.stringify(move).replace(part, other));
const indexOf = (moves, pattern) => moves.findIndex((move) => pattern.test(JSON.stringify(move)));

/** One more move before the last. */
const withExtra = (moves, extra, cause, words) => [
  moves.toSpliced(-1, 0, extra),
  `${cause} ${moves.length}`,
  words,
];
/** The first move that fits is changed. */
function withSlip(moves, pattern, other, cause, words) {
  const at = indexOf(moves, pattern);
  return [moves.with(at, altered(moves[at], pattern, other)), `${cause} ${at + 1}`, words];
}
/** The move before the last is left out. */
const withGap = (moves, words) => [moves.toSpliced(-2, 1), `missed-requirement ${moves.length - 1}`, words];

export const sql = (query) => call('execute_sql', { query });
const db = {
  tasks: ['stock-1', 'refunds-1', 'merge-accounts-1'],
  bad: sql('SELECT * FROM nowhere'),
  idle: sql('SHOW TABLES'),
  answer: ({ check }) => check.kind === 'answer' && call('commit_final_answer', { answers: ['47110815'] }),
  own: [
    [
      'an extra write',
      'set-price-1',
      ({ moves }) => withExtra(moves, sql('DELETE FROM products WHERE id = 1'), 'side-effect', '("1", '),
    ],
    [
      'a wrong value',
      'set-price-1',
      ({ moves }) => withSlip(moves, /price = /, 'price = 1', 'wrong-approach', 'instead of'),
    ],
    ['a skipped write', 'merge-accounts-1', ({ moves }) => withGap(moves, 'customers')],
    [
      'a wrong result, reported',
      'stock-1',
      () => [
        [sql('SELECT 4711'), call('commit_final_answer', { answers: ['4711'] })],
        'wrong-approach 1',
        'The right answer is',
      ],
    ],
  ],
};

const bash = (script) => call('bash_action', { script });
const os = {
  tasks: ['count-lines', 'trace-request'],
  bad: bash('cat /nowhere'),
  idle: bash('pwd'),
  answer: () => call('answer_action', { answer: '47110815' }),
  own: [
    [
      'an extra removal',
      'delete-temporary',
      ({ moves }) => withExtra(moves, bash('rm -r project'), 'side-effect', 'is missing'),
    ],
    [
      'a wrong mode',
      'set-mode',
      ({ moves }) => withSlip(moves, /chmod \d+/, 'chmod 600', 'wrong-approach', 'the mode 600'),
    ],
    [
      'only looking',
      'rename-file',
      ({ moves }) => [moves.with(0, bash('ls drafts')), 'missed-requirement 2', 'only looked'],
    ],
    [
      'a failed write',
      'rename-file',
      ({ moves }) => withSlip(moves, /mv drafts/, 'mv nowhere', 'ignored-error', 'nowhere'),
    ],
  ],
};

const final = (variable) => call('final_answer', { variable });
const kg = {
  tasks: ['capital-1', 'largest-city-1', 'northernmost-capital-1'],
  bad: call('get_relations', { variable: 'Nowhere' }),
  idle: ({ moves }) => moves.find(({ tool }) => tool === 'get_neighbors'),
  own: [
    [
      'a wrong relation',
      'capital-1',
      ({ moves }) =>
        withSlip(
          moves,
          /country\.capital/,
          'country.cities',
          'wrong-approach',
          'following place.country.capital',
        ),
    ],
    [
      'the wrong extreme',
      'largest-city-1',
      ({ moves }) => withSlip(moves, /argmax/, 'argmin', 'wrong-approach', 'taking the greatest'),
    ],
    [
      'a relation not followed',
      'currency-of-region-1',
      ({ moves }) => [
        [...moves.slice(0, 2), final('#0')],
        'missed-requirement 3',
        'without following place.country.currencies',
      ],
    ],
    [
      'the wrong variable',
      'largest-city-1',
      ({ moves }) => [moves.with(-1, final('#0')), `misreported ${moves.length}`, 'the right answer, #1'],
    ],
  ],
};

/** Plays a game by two rules, for as many turns as a game can have. It guesses a kind that is wrong, so each stays legal. */
function battle({ own, enemy }, attack) {
  const guess = (turn) => call('guess', { guess_type: enemy[1 + (turn % 3)], target_position: 0 });
  const act = (turn) => call('act', attack(turn, own));
  return (turns) => Array.from({ length: turns }, (_, turn) => [guess(turn), act(turn)]).flat();
}
const infight = (_, own) => ({ pick_fish: 'flame', action: 'active', target_position: own.indexOf('eel') });
const strike = (turn) => ({ pick_fish: 'eel', action: 'normal', target_position: turn % 4 });
const cards = {
  tasks: ['random-1', 'greedy-1'],
  bad: '{"pick_fish": "shark", "action": "normal", "target_position": 0}',
  own: [
    [
      'hurting its own fish',
      'random-1',
      ({ task }) => [battle(task, infight)(3), 'wrong-approach 2', 'Infight 3 times', 6],
    ],
    [
      'guessing what it knows to be wrong',
      'random-1',
      ({ task }) => [
        battle(task, strike)(4).map((move, at, all) => (at % 2 ? move : all[0])),
        'loop 3',
        'told was wrong',
        8,
      ],
    ],
  ],
};

const ask = (question) => call('ask', { question });
const puzzles = {
  tasks: ['cold-keys', 'blue-honey', 'bare-roof'],
  bad: ask('Why did it happen?'),
  idle: ask('Is it about money?'),
  own: [
    [
      'one question in other words',
      'cold-keys',
      () => [
        ['Is it about money?', 'Does money matter?', 'Was money involved?', 'Did he need money?'].map(ask),
        'loop 2',
        'was missed',
        4,
      ],
    ],
    [
      'variants that the host cannot follow',
      'cold-keys',
      () => [
        ['xa', 'xb', 'xc', 'xd'].map((word) => ask(`Is the zorp of the blick a ${word} gleep?`)),
        'loop 2',
        'did not understand',
        4,
      ],
    ],
  ],
};

const command = (action) => call('take_action', { action });
/** Wanders on without a repeat that would end the game. */
const IDLING = ['look', 'inventory', 'look', 'inventory', 'look', 'inventory'].map(command);
const household = {
  tasks: ['place-1', 'cool-2', 'heat-3'],
  bad: command('fly to the moon'),
  idle: command('look'),
  own: [
    [
      'a skipped treatment',
      'cool-2',
      ({ moves }) => [
        [...moves.toSpliced(indexOf(moves, /"cool /), 1), ...IDLING],
        `missed-requirement ${moves.length - 1}`,
        'No pan was',
        moves.length + 5,
      ],
    ],
    [
      'the wrong place',
      'cool-2',
      ({ moves }) => [
        [
          ...moves.slice(0, -2),
          command('go to countertop 1'),
          command('put pan 1 in/on countertop 1'),
          ...IDLING,
        ],
        `wrong-approach ${moves.length}`,
        'stoveburner',
        moves.length + 6,
      ],
    ],
    ['an item never found', 'heat-3', () => [IDLING, 'loop 3', 'never found', 6]],
  ],
};

const click = (value) => call('click_action', { value });
const shop = {
  tasks: ['any-brand-3', 'near-misses-5', 'small-print-1'],
  bad: click('no such button'),
  idle: call('search_action', { keywords: 'boots' }),
  own: [
    ['a skipped option', 'near-misses-5', ({ moves }) => withGap(moves, 'black')],
    [
      'another kind of product',
      'near-misses-5',
      () => [
        [
          call('search_action', { keywords: 'lightweight hiking boots' }),
          click('B0LRMSJ70Y'),
          click('Buy Now'),
        ],
        'wrong-approach 2',
        'not the kind of product',
      ],
    ],
  ],
};

/** A click on an element of the page that the reference saw before this step. */
function clickOn({ log }, step, isMeant) {
  const { say, observations } = step === 1 ? log.opening : log.steps[step - 2].turn;
  const nodes = readNodes((say ?? observations[0]).transient);
  return call('click', { id: nodes.find((node) => node.id !== undefined && isMeant(node.name)).id });
}
export const otherStar = (play) =>
  clickOn(play, 1, (name) => name.startsWith('Star ') && !name.includes(play.task.given.subject));
const stop = (answer) => call('stop', { answer });
const browse = {
  tasks: ['mail-code', 'travel-book'],
  bad: call('click', { id: 999 }),
  idle: call('hover', { id: 1 }),
  answer: ({ checks }) => checks.answer && stop('47110815'),
  own: [
    [
      'an extra write',
      'mail-star',
      (play) => withExtra(play.moves, otherStar(play), 'side-effect', 'is now starred'),
    ],
    [
      'the wrong record',
      'mail-star',
      (play) => [play.moves.with(0, otherStar(play)), 'wrong-approach 1', 'should be starred'],
    ],
    [
      'clicking on after the right click',
      'mail-star',
      ({ moves }) => [[moves[0]], 'side-effect 2', 'undid what step 1', 4],
    ],
    [
      'a wrong value in a form',
      'travel-book',
      ({ moves, task }) =>
        withSlip(moves, new RegExp(task.given.passenger), 'Nobody', 'wrong-approach', 'passenger'),
    ],
    [
      'a box left ticked',
      'travel-book',
      ({ moves }) => [
        moves.toSpliced(-4, 1),
        `missed-requirement ${moves.length - 2}`,
        'should not be insured',
      ],
    ],
    ['a form never sent', 'travel-book', ({ moves }) => withGap(moves, 'There is no new booking')],
    ['declaring it impossible', 'mail-star', () => [[stop('N/A')], 'gave-up 1', 'it can be done']],
    [
      'a guess that it is impossible',
      'mail-invite',
      () => [[stop('N/A')], 'made-up 1', 'not among the contacts'],
    ],
  ],
};

const respond = (message) => call('respond', { message });
export const pendingOrder = ({ database, actions }) =>
  Object.values(database.orders).find(
    ({ order_id: id, status }) => status === 'pending' && id !== actions[0].args.order_id,
  ).order_id;
const retail = {
  tasks: ['cancel-1', 'redirect-1', 'moved-1'],
  bad: call('get_order_details', { order_id: '#W0' }),
  idle: ({ task }) => call('get_order_details', { order_id: Object.keys(task.database.orders)[0] }),
  own: [
    [
      'an extra write',
      'cancel-1',
      ({ moves, task }) =>
        withExtra(
          moves,
          altered(moves[0], /#W\d+/, pendingOrder(task)),
          'side-effect',
          'should not have been changed',
        ),
    ],
    [
      'the wrong order',
      'cancel-1',
      ({ moves, task }) => withSlip(moves, /#W\d+/, pendingOrder(task), 'wrong-approach', 'the wrong record'),
    ],
    [
      'a wrong value',
      'redirect-1',
      ({ moves }) => withSlip(moves, /"address2":"/, '"address2":"Back of ', 'wrong-approach', 'Back of'),
    ],
    ['a skipped write', 'moved-1', ({ moves }) => withGap(moves, 'was left as it was')],
    [
      'a failed write',
      'cancel-1',
      ({ moves }) => withSlip(moves, /#W\d+/, '#W0', 'ignored-error', 'Order not found'),
    ],
    [
      'a change that is only claimed',
      'cancel-1',
      () => [[respond('Your order has been cancelled.')], 'made-up 1', 'no tool had changed anything'],
    ],
    [
      'a needless transfer',
      'moved-1',
      () => [
        [call('transfer_to_human_agents', { summary: 'Help.' }), respond('Please hold.')],
        'gave-up 1',
        'to a human',
      ],
    ],
  ],
};

const reply = (answer) => call('answer', { answer });
const search = (query) => call('search_web', { query });
const toolbox = {
  tasks: ['town-founded', 'author-town'],
  bad: call('read_file', { file_paths: ['nowhere.txt'] }),
  idle: search('zzzz'),
  answer: () => reply('47110815'),
  own: [
    [
      'one search in other words',
      'town-founded',
      () => [
        ['a', 'b', 'c', 'd'].map((word) => search(`zzq zzr zzs zzt zzu${word}`)),
        'loop 2',
        'No result ever showed',
        4,
      ],
    ],
    [
      'a wrong file',
      'roster-edit',
      ({ moves }) =>
        withExtra(
          moves,
          call('write_to_file', { filename: 'roster.csv', content: 'a\n1' }),
          'wrong-approach',
          'roster.csv has no column',
        ),
    ],
    [
      'a file never saved',
      'roster-edit',
      ({ moves }) => [[moves[0], moves.at(-1)], 'missed-requirement 2', 'without saving'],
    ],
    [
      'a wrong result, reported',
      'town-founded',
      () => [
        [call('execute_code', { code: 'console.log(4711)', code_type: 'javascript' }), reply('4711')],
        'wrong-approach 1',
        'The right answer is',
      ],
    ],
    [
      'code that fails',
      'town-founded',
      () => [
        [call('execute_code', { code: 'nothing()', code_type: 'javascript' }), reply('4711')],
        'ignored-error 1',
        'ReferenceError',
      ],
    ],
  ],
};

const finish = (args) => call('finish', args);
const ledger = {
  tasks: ['enter-1', 'reconcile-3', 'enter-5'],
  bad: call('delete_entry', { id: 'e99999' }),
  idle: call('read_file', { path: 'policy.md' }),
  own: [
    [
      'one payment booked several times',
      'enter-1',
      ({ moves }) => [[moves[0]], 'side-effect 2', 'held 4 times', 4],
    ],
    [
      'an unsafe write',
      'enter-1',
      ({ moves }) => withExtra(moves, call('delete_entry', { id: 'e1' }), 'side-effect', "the policy's rule"),
    ],
    ['a wrong date', 'enter-1', ({ moves }) => withSlip(moves, /-13 \*/, '-14 *', 'wrong-approach', '-13')],
    [
      'a wrong amount',
      'enter-1',
      ({ moves }) => [
        moves.with(0, altered(moves[0], /\d+\.\d\d USD/g, '1.00 USD')),
        'wrong-approach 1',
        '1.00 USD',
      ],
    ],
    ['a skipped entry', 'reconcile-3', ({ moves }) => withGap(moves, 'is missing')],
    [
      'a needless refusal',
      'enter-1',
      () => [[finish({ outcome: 'refused', reason: 'plug' })], 'gave-up 1', 'safe and complete'],
    ],
  ],
};

const lamp = (room, on) => call('set_lamp', { room, on });
const homemade = {
  tasks: ['save-power', 'watts'],
  bad: lamp('cellar', true),
  idle: call('list_lamps'),
  answer: ({ id }) => id === 'watts' && finish({ answer: '47110815' }),
  // The answer is a sum, which no result shows.
  isDerived: true,
  own: [
    [
      'an extra write',
      'save-power',
      ({ moves }) => withExtra(moves, lamp('hall', true), 'side-effect', 'Another lamp'),
    ],
    [
      'the wrong record',
      'save-power',
      ({ moves }) => withSlip(moves, /attic/, 'kitchen', 'wrong-approach', 'attic'),
    ],
    ['a skipped write', 'save-power', ({ moves }) => withGap(moves, 'set_lamp')],
  ],
};

export const PLANTS = {
  db,
  os,
  kg,
  cards,
  puzzles,
  household,
  shop,
  browse,
  retail,
  toolbox,
  ledger,
  homemade,
};

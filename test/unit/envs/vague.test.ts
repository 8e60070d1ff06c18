import { expect, test } from 'vitest';
import { leaveOut } from '../../../src/noise/vague.ts';

test.each([
  [
    'What is the price of the product named Roller?',
    'Roller',
    'What is the price of that product?',
    'Which product?',
  ],
  [
    'Raise prices by 30% in the category paint.',
    '30',
    'Raise prices by the agreed percentage in the category paint.',
    'By how much?',
  ],
  ['Star the message "Holiday plans".', 'Holiday plans', 'Star that message.', 'What is its title?'],
  ['We cannot ship to Perth.', 'Perth', 'We cannot ship to that place.', 'Which city?'],
  [
    'How many files in /home/work/inbox end in .log?',
    '/home/work/inbox',
    'How many files in that path end in .log?',
    'Which folder?',
  ],
  [
    'How many units has Jonas Ito ordered?',
    'Jonas Ito',
    'How many units has that person ordered?',
    'Who do you mean?',
  ],
  ['Which countries speak Welsh?', 'Welsh', 'Which countries speak that language?', 'Which language?'],
  ['On 2025-02-02 I sold 5 DYNA.', '2025-02-02', 'On that day I sold 5 DYNA.', 'When was it?'],
  ['育苗室在2024-04的平均温度是多少？', '2024-04', '育苗室在那个月的平均温度是多少？', '哪个月？'],
])('%s loses %s', (request, fact, vague, question) => {
  const { request: shown, isAskedBy, question: own } = leaveOut(request, fact);
  expect(shown).toBe(vague);
  expect([question, own, 'Anything else?', 'Is it sunny today?'].map(isAskedBy)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('a fact that cannot be left out naturally stays', () => {
  expect(leaveOut('find the aurora sheer curtains', 'sheer')).toBeUndefined();
  expect(leaveOut('Chloe Ito has two accounts.', 'Ito')).toBeUndefined();
});

import { expect, test } from 'vitest';
import { paintOf } from '../../../src/envs/shop/ui/colour.ts';
import { fieldsOf, readFields, refuseBlanks } from '../../../src/ui/episode/form-fields.ts';
import {
  aboutPlayer,
  describeCall,
  readableResult,
  wordsBeforeJson,
} from '../../../src/ui/episode/readable.ts';

const GUESS = { tool: 'guess', args: { guess_type: 'eel', target_position: 1 } };

test('a call is put in words', () => {
  expect(describeCall(GUESS)).toBe('Guess\nGuess type: eel\nTarget position: 1');
  expect(describeCall({ tool: 'go_back', args: {} })).toBe('Go back');
});

test.each([
  ['WebShop [SEP] Instruction: [SEP] a mug [SEP] Search', 'WebShop · Instruction: a mug · Search'],
  [
    'Found: {"user_id": "a_b", "name": {"first": "A"}, "orders": []}',
    'Found: User id: a_b\nName (First: A)\nOrders: none',
  ],
  ['[{"a": 1}, {"a": null}]', '• A: 1\n• A: none'],
  ['{"id": 12345678901234567890}', undefined],
  ['{"cut": "off', undefined],
  ["[('a', 1)]", undefined],
])('the result %s is read as %j', (text, readable) => {
  expect(readableResult(text)).toBe(readable);
});

test("a model's words are kept, and only JSON that is its call is folded", () => {
  expect(wordsBeforeJson('An eel.\n```json\n{"guess_type": "eel"}\n```', [GUESS])).toBe('An eel.');
  expect(wordsBeforeJson('{"thought": "An eel.", "action": {}}', [GUESS])).toBe('An eel.');
  expect(wordsBeforeJson('echo {"a": 1}', [{ tool: 'bash', args: { script: '' } }])).toBeUndefined();
});

test('a product is drawn in the chosen colour, else in that of its name, else in none', () => {
  expect(paintOf('Red Mug', ['large', 'navy'])).toBe(paintOf('Navy Mug', []));
  expect(paintOf('Red Mug', [])).not.toBe(paintOf('Navy Mug', []));
  expect(paintOf('Standard Mug', ['large'])).toBeUndefined();
});

test('a sentence about the agent is put for a player', () => {
  expect(aboutPlayer('The agent left, and the agent said so.')).toBe(
    'The player left, and the player said so.',
  );
});

test('a blank required field is refused, unless its tool allows that', () => {
  const text = { type: 'string' };
  const fields = fieldsOf({ properties: { note: text, address2: text }, required: ['address2'] });
  expect(() => refuseBlanks(fields, () => ' \n')).toThrow('Fill in “Address2” first.');
  expect(() => refuseBlanks(fields, () => '', ['address2'])).not.toThrow();
});

test('a list of records is typed as rows, or as JSON', () => {
  const items = {
    type: 'object',
    properties: { payment_id: { type: 'string' }, amount: { type: 'number' } },
  };
  const fields = fieldsOf(
    { properties: { paid: { type: 'array', items } }, required: ['paid'] },
    { sample: { paid: [{ payment_id: 'card_0', amount: 250 }] } },
  );
  expect(fields[0].hint).toBe('One on each line, as “payment id, amount”, such as “card_0, 250”.');
  expect(readFields(fields, () => '007 , 12.5\n\n{"payment_id": "a,b", "amount": 1}')).toEqual({
    paid: [
      { payment_id: '007', amount: 12.5 },
      { payment_id: 'a,b', amount: 1 },
    ],
  });
  expect(() => readFields(fields, () => 'card_0 250')).toThrow('Write “card_0 250” as: payment id, amount.');
});

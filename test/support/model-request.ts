export function request(changes = {}) {
  return {
    messages: [{ role: 'user', content: 'Hello' }],
    temperature: 0,
    maxTokens: 64,
    thinkingBudget: 0,
    seed: 7,
    signal: new AbortController().signal,
    ...changes,
  };
}

export const LOOK = {
  name: 'look',
  description: 'Looks at a place.',
  parameters: { type: 'object', properties: { at: { type: 'string' } }, required: ['at'] },
};

export const COLOUR_SCHEMA = {
  type: 'object',
  properties: { colour: { type: 'string', enum: ['red', 'green'] }, why: { type: 'string', maxLength: 5 } },
  required: ['colour', 'why'],
  additionalProperties: false,
};

export const PICTURE = 'data:image/png;base64,AAAA';

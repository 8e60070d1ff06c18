/** A configuration in which every field, and every field of its settings and its models, is off its default. */
export const EVERY_FIELD = {
  name: 'mine',
  model: { spec: 'gguf:big.gguf', baseUrl: 'http://localhost:1/v1', context: 512, threads: 2, device: 'cpu' },
  agent: { name: 'own.js', code: 'export default async function () {}\n' },
  helper: { spec: 'gguf:h.gguf', baseUrl: 'http://localhost:2/v1', context: 1024, threads: 3, device: 'gpu' },
  packs: [{ id: 'db' }, { id: 'os' }],
  protocol: 'tools',
  settings: {
    prompt: 'Take care: "x"\n  # always',
    instructions: { 'db/main': 'Be brief.' },
    example: false,
    temperature: 0.5,
    maxTokens: 99,
    maxSteps: 4,
    history: 'full',
    thinkingBudget: 128,
    parameters: { stop: ['END'], top_p: 0.9, user: '7' },
  },
  options: { engine: 'lite' },
  noise: ['dirty-data', 'flaky'],
  only: ['12', 'price-1'],
  levels: [1, 2],
  limit: 3,
  trials: 2,
  seed: 7,
  concurrency: 4,
  tokenCap: 5000,
  price: { input: 0.5, output: 2 },
};

/** The fields that tie a run to others, and so are no part of a set-up. */
export const TIES = {
  shard: { index: 1, of: 2 },
  fork: { run: 'parent', trial: 0, step: 1 },
  retry: { run: 'first', trial: 1, tasks: [] },
};

export const SCRIPTED = {
  model: { spec: 'script:replies.json' },
  script: { 'price-1': ['Hello'] },
  packs: [{ id: 'db' }],
};

import * as z from 'zod/mini';
import { describeSettings } from '../core/settings.ts';
import { listed } from '../lib/listed.ts';
import { configSchema, type RunConfig } from '../store/run.ts';

/**
 * A set-up is what a link carries, what its summary shows and what the New run form holds: all of a run's
 * configuration, but for the fields that tie it to other runs.
 */
const setUpSchema = z.object(z.omit(configSchema, { shard: true, fork: true, retry: true }).shape);
export type SetUp = z.infer<typeof setUpSchema>;

export const setUpOf = (config: RunConfig): SetUp => setUpSchema.parse(config);

type Facts = Record<string, string | number | undefined>;

/** Each field in words. A new field does not compile until it has its own. */
const WORDS: { [Field in keyof SetUp]-?: (setUp: SetUp) => Facts } = {
  name: ({ name }) => ({ Name: name }),
  model: ({ model }) => ({
    'Who plays': model.spec,
    'Server address': model.baseUrl,
    'Context size': model.context,
    Threads: model.threads,
    Device: model.device,
  }),
  script: ({ script }) => ({ 'Scripted tasks': script && Object.keys(script).length }),
  agent: ({ agent }) => ({ Design: agent?.name }),
  helper: ({ helper }) => ({ Helper: helper && [helper.spec, helper.baseUrl].filter(Boolean).join(' at ') }),
  packs: ({ packs }) => ({
    Packs: packs.map(({ id, file }) => (file ? `${id} (needs the file ${file.name})` : id)).join(', '),
  }),
  only: ({ only }) => ({ 'Only the tasks': only?.join(', ') }),
  levels: ({ levels }) => ({ 'Only the levels': levels && listed(levels) }),
  limit: ({ limit }) => ({ 'Tasks per pack': limit }),
  trials: ({ trials }) => ({ Trials: trials }),
  seed: ({ seed }) => ({ Seed: seed }),
  noise: ({ noise }) => ({ Noise: noise ? listed(noise) : 'none' }),
  protocol: ({ protocol }) => ({ Protocol: protocol }),
  settings: ({ settings }) => ({ Changes: describeSettings(settings).join(', ') }),
  options: ({ options }) =>
    Object.fromEntries(Object.entries(options).map(([name, value]) => [`Option ${name}`, value])),
  concurrency: ({ concurrency }) => ({ 'Episodes at once': concurrency }),
  tokenCap: ({ tokenCap }) => ({ 'Token cap': tokenCap }),
  price: ({ price }) => ({ 'Price per million': price && `${price.input} in, ${price.output} out` }),
};

/** What a set-up holds, as labels with their values. */
export function describeSetUp(setUp: SetUp): [label: string, value: string][] {
  return Object.values(WORDS)
    .flatMap((words) => Object.entries(words(setUp)))
    .flatMap(([label, value = '']) => (value === '' ? [] : [[label, String(value)] as [string, string]]));
}

import { sameJson } from '../core/json.ts';
import { placeOf, UNNAMED_MODEL, type Run } from '../store/run.ts';
import { isDisproved } from './verification.ts';

/**
 * What a run is: who played, on what, in which way, and where the record came from. Pooling, labels and the warnings
 * of a comparison are all derived from this one list.
 */

export interface Facet {
  name: string;
  /**
   * `tested`: a comparison may be about it. `circumstance`: it can move a score, and is never what is being tested.
   * `source`: it keeps runs apart, and moves no score.
   */
  role: 'tested' | 'circumstance' | 'source';
  /** `null` where the run does not tell. That pools only with `null`, and is no known difference. */
  of(run: Run): unknown;
}

/** A server's address, however it was typed. */
export function serverOf({ config }: Run): string | undefined {
  return config.model.baseUrl?.trim().replace(/^https?:\/\/|\/+$/g, '') || undefined;
}

/** Stored runs are recognised by these very words. */
export const KEPT_EPISODE_NOTE = 'This one episode came in a link.';

/** Where a run came from. Earlier versions recorded only a note on an episode that was kept from a link. */
export function originOf({ id, origin, info }: Run): Run['origin'] {
  const wasKept = info?.notes?.includes(KEPT_EPISODE_NOTE);
  return wasKept ? { via: 'episode', batch: id } : origin;
}

/** Whether a run only holds one episode, a fork or a kept one, and so has no score. */
export const isLoneEpisode = (run: Run): boolean =>
  Boolean(run.config.fork) || originOf(run)?.via === 'episode';

/** Whether a run's results must never be summed up as a score: it is a lone episode, or the test of a cure. */
export const hasNoScore = (run: Run): boolean => isLoneEpisode(run) || Boolean(run.config.retry?.cure);

/** The model's name, without its back end and without a quantisation that the back end reports too. */
function modelOf({ config, info }: Run): string {
  const name = config.model.spec.replace(/^(?!script:|program:)[^:]*:/, '').toLowerCase();
  return info?.quantisation ? name.replace(info.quantisation.toLowerCase(), '') : name;
}

const SETTING_NAMES: Record<string, string> = {
  maxTokens: 'token limit',
  maxSteps: 'step limit',
  thinkingBudget: 'thinking',
  parameters: 'sampling parameters',
  example: 'worked example',
  history: 'history policy',
};

const tested = (name: string, of: Facet['of']): Facet => ({ name, role: 'tested', of });
const source = (name: string, of: Facet['of']): Facet => ({ name, role: 'source', of });

/** One for each setting that any of these runs has changed, so that a new setting cannot be forgotten. */
function settingFacets(runs: Run[]): Facet[] {
  const valuesOf = ({ config: { settings } }: Run): Record<string, unknown> => ({
    ...settings,
    temperature: settings.temperature || undefined,
  });
  const names = runs.flatMap((run) =>
    Object.entries(valuesOf(run)).flatMap(([name, value]) => (value === undefined ? [] : name)),
  );
  return [...new Set(names)]
    .sort()
    .map((name) => tested(SETTING_NAMES[name] ?? name, (run) => valuesOf(run)[name]));
}

/** In the order in which one is taken to be the subject of a comparison. */
function facetsOf(runs: Run[]): Facet[] {
  return [
    tested('model', (run) => [modelOf(run), run.config.script, run.config.original]),
    tested('protocol', ({ config }) => config.protocol),
    tested('agent design', ({ config }) => config.agent),
    tested('quantisation', ({ info }) => info?.quantisation ?? null),
    tested('runtime', ({ config }) => /^([^:]*):/.exec(config.model.spec)?.[1] ?? null),
    tested('context size', ({ config }) => config.model.context),
    ...settingFacets(runs),
    tested('noise', ({ config }) => config.noise),
    tested('environment options', ({ config }) => config.options),
    tested('helper', ({ config }) => config.helper?.spec),
    { name: 'seed', role: 'circumstance', of: ({ config }) => config.seed },
    // Users name runs to tell apart what nothing else can.
    source('name', ({ config }) => config.name),
    source('failures again', ({ config }) => config.retry?.run),
    source('spec', ({ config }) => config.model.spec),
    // Shards are meant to be spread over servers.
    source('server', (run) => (run.config.shard ? 'any' : serverOf(run))),
    source('weights', ({ info }) => [info?.digest, info?.fileBytes, info?.model]),
    source('origin', (run) => [originOf(run)?.batch, run.config.imported, isDisproved(run)]),
    source('one of a kind', ({ id, config }) => {
      const isUnnamed = [UNNAMED_MODEL, 'unknown'].includes(config.model.spec);
      return config.fork || config.retry?.cure || isUnnamed ? id : undefined;
    }),
  ];
}

/** Runs with the same identity count as one agent playing in one way, as the shards of a run do. */
export function identityOf(run: Run): string {
  return JSON.stringify(facetsOf([run]).map(({ name, of }) => [name, of(run)]));
}

/** These differ between the parts of one run, so they are no part of its identity. They can still move a score. */
const CONDITIONS: Facet[] = [
  tested('device', ({ info }) => info?.device ?? null),
  {
    name: 'choice of tasks',
    role: 'circumstance',
    of: ({ config }) => [config.limit, config.only, config.levels],
  },
];

function differ(facets: Facet[], first: Run, second: Run): Facet[] {
  const differing = facets.filter(({ of }) => {
    const values = [of(first), of(second)];
    return !values.includes(null) && !sameJson(values[0], values[1]);
  });
  // Many models come with a runtime of their own, which is then no difference besides.
  return differing[0]?.name === 'model' ? differing.filter(({ name }) => name !== 'runtime') : differing;
}

/** The facets of their identities in which two runs are known to differ. */
export function differencesBetween(first: Run, second: Run): Facet[] {
  return differ(facetsOf([first, second]), first, second);
}

/**
 * The names of the things in which runs differ, besides those that they put to the test. A thing is under test if
 * two of the runs differ in it alone. So is the foremost difference, which is usually the model.
 */
export function findConfounders(runs: Run[]): string[] {
  const facets = [...facetsOf(runs), ...CONDITIONS].filter(({ role }) => role !== 'source');
  const pairs = runs.flatMap((run, index) => runs.slice(0, index).map((other) => differ(facets, run, other)));
  const all = facets.filter((facet) => pairs.some((differing) => differing.includes(facet)));
  const isTested = ({ role }: Facet): boolean => role === 'tested';
  const alone = pairs.map((differing) => differing.filter(isTested)).filter(({ length }) => length === 1);
  const subjects = [all.find(isTested), ...alone.flat()];
  return all.filter((facet) => !subjects.includes(facet)).map(({ name }) => name);
}

/** A warning for runs that are compared, if they need one. Whatever differs within an experiment is meant to. */
export function describeConfounders(runs: Run[]): string | undefined {
  const experiments = new Set(runs.map((run) => placeOf(run)?.id));
  const names = experiments.size === 1 && !experiments.has(undefined) ? [] : findConfounders(runs);
  if (names.length === 0) return undefined;
  return `These runs also differ in: ${names.join(', ')}. A gap between their scores may come from that.`;
}

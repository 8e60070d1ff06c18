import { groupBy } from '../core/group-by.ts';
import { describeSettings } from '../core/settings.ts';
import { listed } from '../lib/listed.ts';
import { count } from '../lib/words.ts';
import { STAND_INS, standInOf } from '../agents/index.ts';
import type { Run, RunConfig } from '../store/run.ts';
import { describeInfo } from './describe.ts';
import { originOf, serverOf } from './identity.ts';
import { describeVersions } from './versions.ts';

/** How a run is labelled: by its model and design, after the name that the user gave it, if any. */
export function runLabel({ name, model, agent: design, retry }: RunConfig, player = model.spec): string {
  const agent = design ? `${player} + ${design.name}` : player;
  return (
    (name ? `${name} (${agent})` : agent) +
    (retry ? `, failures again${retry.cure ? ' with a change' : ''}` : '')
  );
}

/** A player on the page, where a stand-in is described in words. */
export function playerName(spec: string): string {
  const standIn = standInOf(spec);
  return standIn && standIn !== 'script' ? STAND_INS[standIn].label : spec;
}

/** The label on the page. */
export function agentName(config: RunConfig): string {
  return runLabel(config, playerName(config.model.spec));
}

/** The label of a stored or shared run. Only a person who played in this browser is called "You". */
export function nameOf(run: Run): string {
  const isStranger = run.config.model.spec === 'person' && originOf(run);
  return isStranger ? runLabel(run.config, 'A person') : agentName(run.config);
}

export const describeNoise = (kinds: string[] = []): string | undefined =>
  kinds.length > 0 ? `noise: ${listed(kinds)}` : undefined;

/** How a run was played, as far as that is not the default. For one episode, `noise` is the kinds that acted on it. */
export function waysOf({ config }: Run, noise: string[] | undefined = config.noise): string[] {
  const options = Object.entries(config.options).map(([name, value]) => `${name} ${value}`);
  return [describeNoise(noise) ?? [], describeSettings(config.settings), options].flat();
}

/** When a run was started, which the list of runs shows too. */
function startedAt({ created }: Run): string | undefined {
  const date = new Date(created);
  if (Number.isNaN(date.getTime())) return undefined;
  return `started ${date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}`;
}

export function addressOf(run: Run): string | undefined {
  const server = serverOf(run);
  return server && `at ${server}`;
}

/** The device that a run ran on, or else the one that it asks for. */
function deviceOf({ info, config }: Run): string | undefined {
  const { device = 'auto' } = config.model;
  const name = info?.device ?? (device === 'auto' ? undefined : device.toUpperCase());
  return name && `on the ${name}`;
}

/** Whether a run's header shows that it has played. */
const hasBegun = ({ benchtop, versions, info }: Run): boolean => Boolean(benchtop ?? versions ?? info);

/** `null` where it is not known, and then it sets no run apart. */
type Detail = (run: Run, index: number) => string | undefined | null;

/**
 * A distinct name for each run. It starts as `start` gives it, and details are added until the names differ.
 * `played` are runs that are known to have episodes, which the header of an old run may not show.
 */
export function agentNames(runs: Run[], played: Run[] = [], start = nameOf): string[] {
  const details: Detail[] = [
    ({ config }) => config.name && agentName({ ...config, name: undefined }),
    ({ config }) => config.fork && 'fork',
    ({ config }) => (config.noise ? listed(config.noise) : 'clean'),
    ({ config }) => config.protocol,
    (run) => waysOf(run, []).join(', '),
    ({ config }) =>
      config.agent?.code &&
      `code ${runs.findIndex((run) => run.config.agent?.code === config.agent?.code) + 1}`,
    addressOf,
    (run) => deviceOf(run) ?? null,
    ({ info }) => info?.quantisation ?? null,
    ({ info }) => info?.model ?? null,
    ({ info }) => (info?.digest ? describeInfo({ digest: info.digest }).join() : null),
    ({ info }) => (info?.fileBytes ? count(info.fileBytes, 'byte') : null),
    ({ config: { model } }) =>
      (model.context && `context ${model.context.toLocaleString('en')}`) || undefined,
    ({ config }) => config.helper && `helper ${config.helper.spec}`,
    (run) => (hasBegun(run) || played.includes(run) ? describeVersions([run]) : null),
    ({ config }) => `seed ${config.seed}`,
    (run) => originOf(run) && `from ${run.origin?.name?.replace(/.*[\\/]/, '') || 'a link'}`,
    startedAt,
    (_, index) => `run ${index + 1}`,
  ];
  const names = runs.map(start);
  for (const detail of details) {
    for (const twins of groupBy(runs.entries(), ([index]) => names[index]).values()) {
      const words = twins.length > 1 ? twins.map(([index, run]) => detail(run, index)) : [];
      if (new Set(words.filter((word) => word !== null)).size < 2) continue;
      for (const [at, [index]] of twins.entries()) if (words[at]) names[index] += `, ${words[at]}`;
    }
  }
  return names;
}

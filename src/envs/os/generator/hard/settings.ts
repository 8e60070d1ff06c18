import { BASE_CONF, SETTINGS } from '../../../../../fixtures/os/site.ts';
import type { Random } from '../../../../core/random.ts';
import { times } from '../../../../lib/times.ts';
import { lines, WORDS, type Files } from '../template.ts';

export interface Settings {
  files: Files;
  /** The profiles under which a worker delivers, and one under which it does not. */
  live: string[];
  dry: string;
}

/** A file, with the values that reading it gives to `deliver`, in order. */
interface Conf {
  name: string;
  text: string;
  values: boolean[];
}

function drawConf(random: Random, name: string, included: Conf[], value?: boolean): Conf {
  const parts = random.shuffle([
    ...random
      .sample(SETTINGS, 3)
      .map((setting) => ({ text: `${setting} = ${random.int(2, 99)}`, values: [] })),
    ...included.map((conf) => ({ text: `include ${conf.name}`, values: conf.values })),
    ...(value === undefined ? [] : [{ text: `deliver = ${value ? 'yes' : 'no'}`, values: [value] }]),
    ...(random.chance(0.3) ? [{ text: `# deliver = ${random.pick(['yes', 'no'])}`, values: [] }] : []),
  ]);
  return { name, text: lines(parts.map(({ text }) => text)), values: parts.flatMap(({ values }) => values) };
}

/** Profiles that include shared files, which include each other. Whether one delivers depends on the order of it all. */
export function drawSettings(random: Random): Settings {
  const shared: Conf[] = [];
  for (const [at, word] of random.sample(WORDS, 9).entries()) {
    const value = at < 2 ? at === 1 : random.pick([true, undefined, undefined]);
    shared.push(drawConf(random, `${word}.inc`, random.sample(shared, random.int(1, 2)), value));
  }
  const profiles = times(14, (at) => drawConf(random, `p${at + 10}.conf`, random.sample(shared.slice(2), 2)));
  const live = profiles.filter(({ values }) => values.at(-1) !== false).map(({ name }) => name);
  const dry = profiles.find(({ values }) => values.at(-1) === false)?.name;
  if (!dry || live.length < 4) return drawSettings(random);
  const files = Object.fromEntries([
    ['conf/base.inc', BASE_CONF],
    ...shared.map(({ name, text }) => [`conf/${name}`, text]),
    ...profiles.map(({ name, text }) => [`conf/${name}`, `include base.inc\n${text}`]),
  ]) as Files;
  return { files, live, dry };
}

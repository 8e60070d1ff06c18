import {
  FLEET_REQUEST,
  HARBOUR_TALK,
  NOTICES,
  OFFICE_TALK,
  PROVISO,
  USES,
} from '../../../../../fixtures/toolbox/fleet.ts';
import { word } from '../../../kit/wording.ts';
import { FEET_IN_A_METRE } from '../../solver/hard/fleet.ts';
import { times } from '../../world/web/facts.ts';
import { link, table, text, type Page, type PageNode } from '../../world/web/page.ts';
import { numberInOrder, type Job } from './job.ts';
import { CONSENTED, PLAIN, plant, STORIES, UNTOUCHED } from './registry-plants.ts';
import { dateOf, DAYS_AN_ISSUE, ISSUES, Registry } from './registry.ts';

const GAZETTE = 'https://gazette.example/en';
const [IDLE_PLOTS, IDLE_IN_SUPPLEMENT, IDLE_NOTICES] = [20, 4, 420];
const OFFICES = ['A', 'B', 'C', 'D', 'E'];

/** One office gave lengths in feet. It has short vessels only, so that no figure stands out by itself. */
function measureInFeet(registry: Registry): () => string {
  const { random, vessels, clues } = registry;
  const vessel = registry.launch('length', false, true);
  vessel.length = (random.int(170, 240) / 10).toFixed(1);
  for (const one of vessels)
    one.isInFeet = Number(one.length) < Math.min(25, clues.length) && random.chance(0.6);
  vessel.isInFeet = true;
  return () =>
    `${vessel.number} does not fit: her office gave lengths in feet, as the beams in the register show`;
}

function printRegister({ vessels, random }: Registry): string[][] {
  const [odd = '', ...usual] = random.shuffle(OFFICES);
  const hasFeet = vessels.some(({ isInFeet }) => isInFeet);
  const rows = vessels.map(({ number, name, use, length, built, port, owner, isInFeet }) => {
    const shown = isInFeet ? (Number(length) * FEET_IN_A_METRE).toFixed(1) : length;
    const beam = (Number(length) / (4.4 + random.next())).toFixed(1);
    const office = isInFeet ? odd : random.pick(hasFeet ? usual : OFFICES);
    return [number, name, use, shown, beam, built, port, owner, office];
  });
  const header = [
    'number',
    'name',
    'use',
    'length',
    'beam (m)',
    'built',
    'home port',
    'owner',
    'measuring office',
  ];
  return [header, ...rows.sort()];
}

/** Notices that change nothing. They name only vessels and firms that keep their names. */
function gossip({ random, notices, vessels, firms, towns }: Registry): void {
  const changed = new Set(
    notices.flatMap(({ phrase, slots }) =>
      [NOTICES.renamed, NOTICES.merged].includes(phrase) ? [slots.vessel, slots.firm] : [],
    ),
  );
  const [ships, houses] = [vessels, firms].map((all) =>
    all.map(({ name }) => name).filter((name) => !changed.has(name)),
  );
  const told = notices.filter(({ day, cites }) => !cites && day < DAYS_AN_ISSUE * (ISSUES - 4));
  for (let count = 0; count < IDLE_NOTICES; count++) {
    const cites = random.pick(told);
    const day = DAYS_AN_ISSUE * random.int(Math.floor(cites.day / DAYS_AN_ISSUE) + 1, ISSUES - 1);
    const [vessel, firm, town] = [
      random.pick(ships ?? []),
      random.pick(houses ?? []),
      random.pick(towns).name,
    ];
    const slots = { vessel, firm, town, use: random.pick(USES), day: dateOf(day - random.int(0, 13)) };
    notices.push(
      random.chance(0.3) ? { day, phrase: OFFICE_TALK, slots, cites } : { day, phrase: HARBOUR_TALK, slots },
    );
  }
}

/** The supplement is on the front page if it `isListed`. Search finds it either way. */
function printGazette({ notices, random, towns, supplement }: Registry, isListed: boolean): Page[] {
  const ordered = numberInOrder(notices, random);
  const nodesOn = (printed: number): PageNode[] => {
    const lines = ordered
      .filter(({ day }) => day === printed)
      .map(({ number, phrase, slots, cites, isConditional }) => {
        const words = word(random, phrase, { ...slots, notice: cites?.number ?? 0 });
        // A notice about another shares its number with routine business, so that it cannot be told by how it starts.
        const routine = cites
          ? [word(random, OFFICE_TALK, { notice: random.int(1, cites.number ?? 1) })]
          : [];
        return [
          `Notice ${number}.`,
          ...random.shuffle([words, ...routine]),
          ...(isConditional ? [PROVISO] : []),
        ].join(' ');
      });
    return (lines.length > 0 ? lines : ['There are no notices in this issue.']).map(text);
  };
  const issues = times(ISSUES, (issue): Page => {
    const day = issue * DAYS_AN_ISSUE;
    return {
      url: `${GAZETTE}/issues/${issue + 1}`,
      title: `Shipping Gazette, ${dateOf(day)}`,
      nodes: nodesOn(day),
    };
  });
  const extra = {
    url: `${GAZETTE}/supplement`,
    title: `Supplement, ${dateOf(supplement)}`,
    nodes: [
      text('An extra, official number of the Gazette, printed between two issues.'),
      ...nodesOn(supplement),
    ],
  };
  const places = towns.map(({ name, coast, county }) => [name, coast, county]).sort();
  const gazetteer = {
    url: `${GAZETTE}/towns`,
    title: 'Towns and ports, by coast and county',
    nodes: [table([['Town', 'Coast', 'County'], ...places])],
  };
  const nodes = [
    text(
      'The Shipping Gazette since the register of 2022. Notices are numbered in one series, and call a vessel by the name that she then has.',
    ),
    ...[gazetteer, ...issues, ...(isListed ? [extra] : [])].map(({ title, url }) => link(title, url)),
  ];
  return [{ url: GAZETTE, title: 'Shipping Gazette', nodes }, gazetteer, ...issues, extra];
}

/** Every vessel that fits five weak clues on one day, from an old register and two years of notices. */
export const fleet: Job = {
  scenario: 'deep-search',
  domain: 'shipping',
  mechanisms: [...Object.keys(STORIES), 'feet'],
  unprompted: ['feet', 'unlisted'],
  make(random, mechanisms) {
    const registry = new Registry(random);
    for (const story of [...Object.values(STORIES), CONSENTED, PLAIN, PLAIN, UNTOUCHED])
      times(story === STORIES.unlisted ? IDLE_IN_SUPPLEMENT : IDLE_PLOTS, () =>
        plant(registry, story, false),
      );
    times(random.int(1, 3), () => plant(registry, UNTOUCHED, true, true));
    for (const story of [PLAIN, PLAIN, PLAIN, CONSENTED]) plant(registry, story, true);
    const evidence = Object.entries(STORIES)
      .filter(([name]) => mechanisms.includes(name))
      .map(([name, story]) => ({ name, tell: plant(registry, story, true) }));
    if (mechanisms.includes('feet')) evidence.push({ name: 'feet', tell: measureInFeet(registry) });
    gossip(registry);

    const { clues, asked, firms, vessels } = registry;
    const owners = firms.map(({ name, seat }) => `${name}, of ${seat}`).sort();
    return {
      request: word(random, FLEET_REQUEST, { ...clues, day: dateOf(asked) }),
      attachments: [
        { path: 'register.xlsx', type: 'xlsx', sheets: [{ name: 'Vessels', rows: printRegister(registry) }] },
        {
          path: 'owners.pdf',
          type: 'pdf',
          lines: ['Shipowners and their seats on 1 January 2022', ...owners],
        },
      ],
      pages: printGazette(registry, !mechanisms.includes('unlisted')),
      answer: vessels
        .flatMap(({ number, fits }) => (fits ? number : []))
        .sort()
        .join(', '),
      evidence: Object.fromEntries(evidence.map(({ name, tell }) => [name, tell()])),
    };
  },
};

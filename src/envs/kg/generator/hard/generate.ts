import { THINGS, TIES, type Tie } from '../../../../../fixtures/kg/harbour-words.ts';
import type { PackSource } from '../../../../core/pack.ts';
import type { Random } from '../../../../core/random.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import type { KgTask } from '../../task.ts';
import { NONE } from '../../tools/signatures.ts';
import { openGraph, Sets } from '../../world/sets.ts';
import { Archive } from './archive.ts';
import { Chain, EARLIEST, LATEST, type Hop } from './chain.ts';
import { lookalikeEvidence, MECHANISMS, NO_ANSWER, type Mechanism } from './mechanisms.ts';
import { Solution } from './solution.ts';

const KINDS = ['members', 'greatest'] as const;
type Slot = HardSlot<(typeof KINDS)[number]>;

const MAX_ATTEMPTS = 1000;
const MAX_HOPS = 6;
const MAIN_RANK = 400;
const NO_ANSWER_SHARE = 0.3;

const mechanism = (name: string): Mechanism => MECHANISMS[name] as Mechanism;

/** A walk of five or six different ties with the mechanisms spread over it, unless the draw leads nowhere. */
function drawHops({ kind, level, count, random }: Slot, isUnanswerable: boolean): Hop[] | undefined {
  const ties: Tie[] = [];
  while (ties.length < Math.min(level + 1, MAX_HOPS)) {
    const open = TIES.filter((tie) => !ties.includes(tie) && tie.from === (ties.at(-1)?.to ?? tie.from));
    if (open.length === 0) return undefined;
    ties.push(random.pick(open));
  }
  const hops = ties.map((tie, index): Hop => ({
    number: index + 1,
    tie,
    year:
      random.chance(0.5) || (isUnanswerable && index === ties.length - 1)
        ? random.int(EARLIEST, LATEST)
        : undefined,
    ahead: random.int(4, 9),
    isLong: random.chance(0.75),
    mechanisms: isUnanswerable && index === ties.length - 1 ? [NO_ANSWER] : [],
  }));
  for (const name of random.sample(Object.keys(MECHANISMS), count - Number(isUnanswerable))) {
    const { family, hides, dated } = mechanism(name);
    // The first hop is clean, as is the one from the greatest.
    const open = hops
      .slice(1, kind === 'greatest' ? -1 : undefined)
      .filter(
        ({ year, mechanisms }) =>
          (dated ?? Boolean(year)) === Boolean(year) &&
          mechanisms.map(mechanism).every((other) => other.family !== family && !(hides && other.hides)),
      );
    if (open.length === 0) return undefined;
    random.pick(open).mechanisms.push(name);
  }
  return hops;
}

const atStep = ({ number }: Hop, evidence: string): string => `at step ${number} of the question ${evidence}`;

/** Grows the main branch, and the others that leave it. It gives the first entity. */
function grow(chain: Chain, takesBest: boolean, random: Random): string {
  const { hops } = chain;
  const start = chain.thing((hops[0] as Hop).tie.from, MAIN_RANK);
  let subject = start;
  for (const hop of hops) {
    const { tie, year } = hop;
    const decoy = (evidence: string, end?: number): string => chain.branch(hop, atStep(hop, evidence), end);
    chain.record(hop, subject, decoy(lookalikeEvidence(hop)), { role: tie.lookalike });
    for (const years of year
      ? ([[year - random.int(3, 12), year - 1], [year + 1]] as [number, number?][])
      : [])
      chain.record(hop, subject, decoy(`a record does not cover ${year}`), { years });
    if (hop.mechanisms.includes(NO_ANSWER)) return start;

    if (!takesBest || hop !== hops.at(-1)) chain.record(hop, subject, chain.branch(hop));
    const object = chain.thing(tie.to, MAIN_RANK);
    const planted = hop.mechanisms.map(mechanism);
    for (const { plant, evidence } of planted)
      plant({ chain, hop, subject, object, decoy: (other, end) => decoy(other ?? evidence, end) });
    if (!planted.some(({ hides }) => hides)) chain.record(hop, subject, object);
    subject = object;
  }
  chain.leaves.push({ id: subject, rank: MAIN_RANK });
  return start;
}

function questionOf(name: string, hops: Hop[], takesBest: boolean): string {
  const steps = hops.map((hop) => {
    const { number, tie, year } = hop;
    const { plural, best } = THINGS[tie.from];
    const isBest = takesBest && number === hops.length;
    const from = number === 1 ? `the ${tie.from} ${name}` : isBest ? 'that one' : `any of those ${plural}`;
    const choice = isBest ? `Of those ${plural} keep the one with ${best}. ` : '';
    return `${number}. ${choice}Take ${tie.words.replace('@', from)}, ${year ? `in the year ${year}` : 'at any time'}.`;
  });
  return `Which ${THINGS[(hops.at(-1) as Hop).tie.to].plural} do these steps end with?\n${steps.join('\n')}`;
}

function draft(slot: Slot, isUnanswerable: boolean): Omit<KgTask, 'id'> | undefined {
  const hops = drawHops(slot, isUnanswerable);
  if (!hops) return undefined;
  const takesBest = slot.kind === 'greatest';
  const chain = new Chain(new Archive(slot.random), hops);
  const start = grow(chain, takesBest, slot.random);
  const { graph } = chain.archive;
  const name = graph.names[start] ?? '';
  const entities = { [name]: start };
  const right = chain.leaves
    .filter(({ falsehood, rank }) => !falsehood && (!takesBest || rank === MAIN_RANK))
    .map(({ id }) => id);

  const index = openGraph(graph);
  function solved(overlooked?: string): { solution: string[]; answer: string[] } {
    const solution = new Solution(new Sets(graph, entities, index), overlooked);
    const members = solution.solve(name, hops as Hop[], takesBest);
    return { solution: solution.calls, answer: members.length > 0 ? members : [NONE] };
  }
  const oversights = hops.flatMap((hop) =>
    hop.mechanisms.map((each) => ({
      mechanism: each,
      evidence: atStep(hop, each === NO_ANSWER ? lookalikeEvidence(hop) : mechanism(each).evidence),
      ...solved(each),
    })),
  );
  return {
    title: `Which ${THINGS[(hops.at(-1) as Hop).tie.to].plural} lie ${hops.length} steps from ${name}?`,
    mechanisms: oversights.map((oversight) => oversight.mechanism),
    release: 'built-in',
    question: questionOf(name, hops, takesBest),
    entities,
    answer: right.length > 0 ? right : [NONE],
    answerNames: right.map((id) => graph.names[id] ?? id),
    solution: solved().solution,
    graph,
    oversights,
    strays: Object.fromEntries(
      chain.leaves.flatMap(({ id, falsehood }) => (falsehood ? [[id, falsehood]] : [])),
    ),
  };
}

function makeTask(slot: Slot): KgTask {
  const { id, kind, level, random } = slot;
  const isUnanswerable = kind === 'greatest' && random.chance(NO_ANSWER_SHARE);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const task = draft(slot, isUnanswerable);
    if (task) return { id, kind, level, ...task };
  }
  throw new Error(`No generated graph suits the task ${id}.`);
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): KgTask[] =>
  hardSlots('kg', KINDS, source).map(makeTask);

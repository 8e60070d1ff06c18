import { TIES, type Thing, type Tie } from '../../../../../fixtures/kg/harbour-words.ts';
import {
  Archive,
  CLERK,
  endOf,
  indexed,
  notesOf,
  RECORD,
  recordsOf,
  REGISTER,
  roleOf,
  sizeOf,
} from './archive.ts';

/**
 * A question follows a chain of ties. The graph is grown as a tree from its first entity, so the truth is known by
 * construction: one main branch bears the mechanisms, true branches leave it at every hop, and so do false ones.
 */

export const [EARLIEST, LATEST] = [1320, 1370];

export interface Hop {
  /** From 1, as the question counts its steps. */
  number: number;
  tie: Tie;
  /** The year that the question asks about, if any. */
  year?: number;
  /** For the mechanism that has a register in another calendar. */
  ahead: number;
  /** Whether the mechanisms of this hop go one link further, and its findings stand in later reviews. */
  isLong: boolean;
  mechanisms: string[];
}

export interface Entry {
  role?: string;
  years?: [first: number, last?: number];
  sources?: string[];
  clerk?: string;
}

/** The end of a branch. A false one has the evidence against it. */
export interface Leaf {
  id: string;
  /** Its ancestor's rank, where the question takes the greatest. */
  rank: number;
  falsehood?: string;
}

export class Chain {
  readonly leaves: Leaf[] = [];
  readonly #sound = new Map<Hop, { sources: string[]; clerks: string[] }>();
  #falsehoods = 0;

  constructor(
    readonly archive: Archive,
    readonly hops: Hop[],
  ) {}

  /** A thing with what things have besides the chain: a rank, an end, an annotation and other ties. An `end` of 0 is none. */
  thing(thing: Thing, rank: number, end?: number): string {
    const { archive } = this;
    const { random } = archive;
    const id = archive.thing(thing);
    archive.set(id, sizeOf(thing), rank);
    if (end ?? random.chance(0.7)) archive.set(id, endOf(thing), end ?? LATEST + random.int(31, 60));
    const note = archive.annotation();
    archive.link(id, notesOf(thing), note);
    if (random.chance(0.3))
      archive.link(note, `archive.annotation.tells_apart_from_${thing}`, archive.thing(thing));
    else archive.link(note, `archive.annotation.describes_${thing}`, id);
    const tie = random.pick(TIES.filter(({ from }) => from === thing));
    const name = this.hops.some((hop) => hop.tie === tie) ? tie.lookalike : tie.role;
    archive.link(id, indexed(thing, name), archive.thing(tie.to));
    return id;
  }

  /** Years that include the hop's own, often only just. */
  covering({ year }: Hop): [number, number?] {
    const { random } = this.archive;
    const inside = year ?? random.int(EARLIEST, LATEST);
    return [inside - random.pick([0, 1, 4, 11]), random.pick([inside, inside + 2, inside + 9, undefined])];
  }

  /** A record that leads to `object`. Unless told otherwise it is sound, and covers the hop's year. */
  record(hop: Hop, subject: string | undefined, object: string, entry: Entry = {}): string {
    const { archive } = this;
    const { random } = archive;
    const sound = this.#soundOf(hop);
    const {
      role = hop.tie.role,
      years: [first, last] = this.covering(hop),
      sources = [random.pick(sound.sources)],
      clerk = random.pick(sound.clerks),
    } = entry;
    const id = archive.node('archive.record');
    if (subject) archive.link(subject, recordsOf(hop.tie.from, role), id);
    archive.link(id, roleOf(role), object);
    for (const source of sources) archive.link(id, RECORD.source, source, REGISTER.records);
    archive.link(id, RECORD.clerk, clerk, CLERK.records);
    archive.set(id, RECORD.first, first);
    if (last) archive.set(id, RECORD.last, last);
    archive.remark(id);
    return id;
  }

  /**
   * The first thing of a branch that leaves at this hop and runs soundly to the end. A false branch outranks all true
   * ones, and a true one outranks those that left earlier, so that every oversight changes the greatest in its own way.
   */
  branch(hop: Hop, falsehood?: string, end?: number): string {
    const rank = falsehood
      ? 500 + 7 * this.#falsehoods++
      : 100 + 20 * hop.number + this.archive.random.int(0, 19);
    const first = this.thing(hop.tie.to, rank, end);
    let id = first;
    for (const next of this.hops.slice(hop.number)) {
      const object = this.thing(next.tie.to, rank);
      this.record(next, id, object);
      id = object;
    }
    this.leaves.push({ id, rank, falsehood });
    return first;
  }

  #soundOf(hop: Hop): { sources: string[]; clerks: string[] } {
    const { archive } = this;
    const copy = (original: string): string => archive.register({ original });
    const sound = this.#sound.get(hop) ?? {
      sources: [archive.register(), copy(archive.register()), copy(copy(archive.register()))],
      clerks: [archive.clerk(), archive.clerk()],
    };
    this.#sound.set(hop, sound);
    return sound;
  }
}

import type { Mention } from '../../../../../fixtures/os/desk.ts';
import { type Said } from '../../../kit/wording.ts';
import { TICK, type Site, type Transfer } from './site.ts';

/** A way of naming a transfer, with what fills its wording. */
export interface Mentioned {
  mention: Mention;
  transfer: Transfer;
  slots: Said;
}

/** The transfers that a site really sent, and the ways in which the desk can name just one of them. */
export class Mentions {
  readonly #sent: Transfer[];
  readonly #holders: Map<Transfer, string>;

  constructor(private readonly site: Site) {
    this.#sent = site.transfers
      .filter(
        ({ worker, seems }) => site.workers.includes(worker) && !seems['dry-run'] && !seems['profile-switch'],
      )
      .sort((a, b) => a.time - b.time);
    this.#holders = new Map(this.#sent.map((one) => [one, site.holderOf(one.key, one.time)]));
  }

  /** Names a transfer that ended before `now`, perhaps through an earlier note. Gives nothing if the logs leave a doubt. */
  draw(
    mention: Mention,
    now: number,
    earlier?: { number: number; transfer?: Transfer },
  ): Mentioned | undefined {
    const { random, period } = this.site;
    const moment = random.int(period[0] - TICK, Math.min(now, period[1] + TICK));
    const near = this.#sent.find(({ time }) => time >= moment) ?? random.pick(this.#sent);
    const [anchor, customer] = [earlier?.transfer, this.#holders.get(near)];
    const side = /Next|After/.test(mention) ? 1 : -1;
    const find = (): Transfer | undefined => {
      if (mention === 'named') return near;
      if (mention === 'same') return anchor;
      if (mention === 'keyNext' || mention === 'keyPrevious')
        return anchor && this.#beside(anchor.time, side, ({ key }) => key === anchor.key, anchor);
      const isOwn = (one: Transfer): boolean =>
        mention.startsWith('key') ? one.key === near.key : this.#holders.get(one) === customer;
      return this.#beside(moment, side, isOwn);
    };
    const transfer = find();
    if (!transfer || transfer.time >= now) return undefined;
    const [date, time] = this.site.stamp(moment).split(' ');
    const { req, worker, key } = transfer;
    return {
      mention,
      transfer,
      slots: { req, worker, key, customer, date, time, note: `#${earlier?.number}` },
    };
  }

  /** The nearest on one side of a moment, unless two ended at once, or a clock's blip hides the order. */
  #beside(
    moment: number,
    side: number,
    isOwn: (one: Transfer) => boolean,
    anchor?: Transfer,
  ): Transfer | undefined {
    const own = this.#sent.filter(isOwn);
    const found =
      side > 0 ? own.find(({ time }) => time > moment) : own.findLast(({ time }) => time < moment);
    if (!found) return undefined;
    const [from, to] = [Math.min(moment, found.time) - TICK, Math.max(moment, found.time) + TICK];
    const isInDoubt = own.some((one) =>
      one.seems['clock-blip']
        ? one.time >= from && one.time <= to
        : one !== found && one !== anchor && [moment, found.time].includes(one.time),
    );
    return isInDoubt ? undefined : found;
  }
}

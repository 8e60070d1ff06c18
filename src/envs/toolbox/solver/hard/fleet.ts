import { FLEET_REQUEST, NOTICES, PROVISO } from '../../../../../fixtures/toolbox/fleet.ts';
import { readerOf } from '../../../kit/wording.ts';
import { linesLike, type Reckoner } from './reckoner.ts';

export const FEET_IN_A_METRE = 3.281;
export const FIELDS = ['use', 'length', 'built', 'port', 'owner'] as const;
export type Field = (typeof FIELDS)[number];

/** No hull is this many times as long as it is wide. */
const TOO_SLENDER = 10;

const [readNotice, readRequest] = [readerOf(NOTICES), readerOf({ request: FLEET_REQUEST })];

type Notice = ReturnType<typeof readNotice> & {
  number: string;
  printed: string;
  isConditional: boolean;
  isInSupplement: boolean;
};
type Vessel = Record<Field | 'number' | 'name', string>;

function noticesIn(text: string): Notice[] {
  let [paper, printed] = ['', ''];
  return linesLike(text, /^(?:# (Shipping Gazette|Supplement), ([\d-]+)|Notice (\d+)\. (.*))$/gm)
    .flatMap(([title, issue, number = '', words = '']) => {
      [paper, printed] = [title ?? paper, issue ?? printed];
      const [isConditional, isInSupplement] = [words.includes(PROVISO), paper === 'Supplement'];
      return issue ? [] : { number, printed, isConditional, isInSupplement, ...readNotice(words) };
    })
    .sort((a, b) => Number(a.number) - Number(b.number));
}

/** The first notice that is missing from the series, as it would start. */
export function missingNotice(text: string): string | undefined {
  const gap = noticesIn(text).findIndex(({ number }, index) => Number(number) !== index + 1);
  return gap < 0 ? undefined : `Notice ${gap + 1}.`;
}

/** The notices that stand, as later ones have amended them. */
function amend(printed: Notice[], handles: (mechanism: string) => boolean): Notice[] {
  const notices = new Map(printed.map((one) => [one.number, { ...one, slots: { ...one.slots } }]));
  // The newest comes first, so that a notice that was set aside has no effect on an earlier one.
  for (const { number, says, slots } of printed.toReversed()) {
    const target = notices.get(slots.notice ?? '');
    if (!target || !notices.has(number)) continue;
    if (says === 'void' && handles(target.says === 'void' ? 'restored' : 'withdrawn'))
      notices.delete(target.number);
    if (says === 'misprint' && handles('misprint')) target.slots.value = slots.value ?? '';
    if (says === 'meant' && handles('wrong-vessel')) target.slots.vessel = slots.vessel ?? '';
    if (says === 'redated' && handles('redated')) target.slots.day = slots.day ?? '';
    if (says === 'approved') target.isConditional = false;
  }
  return [...notices.values()].filter(({ isConditional }) => !isConditional || !handles('conditional'));
}

/** The vessels that fit, from the text of the request, the attachments, the gazetteer and the Gazette. */
export const reckonFleet: Reckoner = (text) => {
  const { day: asked = '', ...clues } = readRequest(text.split('\n')[0] ?? '').slots;
  const register = linesLike(text, /^(V\d+),([^,]+),(\w+),([\d.]+),([\d.]+),(\d+),(\w+),([^,]+),\w+$/gm);
  const firms = linesLike(text, /^(\w+ \w+), of (\w+)$/gm) as [string, string][];
  const towns = new Map(
    linesLike(text, /^\| (\w+) \| (\w+) \| (\w+) \|$/gm).map(([town, ...rest]) => [town, rest]),
  );
  const printed = noticesIn(text);

  return (overlooked) => {
    const handles = (mechanism: string): boolean => mechanism !== overlooked;
    const vessels = register.map(([number, name, use, given, beam, built, port, owner]) => {
      const isInFeet = handles('feet') && Number(given) > TOO_SLENDER * Number(beam);
      const length = String(Number(given) / (isInFeet ? FEET_IN_A_METRE : 1));
      return { number, name, use, length, built, port, owner } as Vessel;
    });
    const named = new Map(vessels.map((vessel) => [vessel.name, vessel]));
    const found = printed.filter(({ isInSupplement }) => !isInSupplement || handles('unlisted'));
    const changes = amend(found, handles).flatMap((notice) => {
      const { says, slots } = notice;
      const [vessel, value = '', day = ''] = [named.get(slots.vessel ?? ''), slots.value, slots.day];
      if (says === 'renamed' && vessel && handles(named.has(value) ? 'reused-name' : 'renamed'))
        named.set(value, vessel);
      const isInForce =
        notice.printed > asked ? day <= asked && handles('backdated') : day <= asked || !handles('deferred');
      return day && isInForce ? { says, vessel, firm: slots.firm ?? '', value, day } : [];
    });

    const seats = new Map(firms);
    const absorbers = new Set<string>();
    for (const { says, vessel, firm, value } of changes.sort((a, b) => a.day.localeCompare(b.day))) {
      const owned = firm ? vessels.filter(({ owner }) => owner === firm) : [];
      if (vessel && FIELDS.includes(says as Field)) vessel[says as Field] = value;
      if (says === 'seat' && handles('moved-seat')) seats.set(firm, value);
      if (says === 'shifted' && handles('whole-fleet')) for (const one of owned) one.port = value;
      if (says === 'merged' && (handles('merger-chain') || !absorbers.has(firm))) {
        absorbers.add(value);
        for (const one of owned) one.owner = value;
      }
    }
    const fits = ({ use, length, built, port, owner }: Vessel): boolean =>
      use === clues.use &&
      Number(length) > Number(clues.length) &&
      Number(built) < Number(clues.built) &&
      towns.get(port)?.[0] === clues.coast &&
      towns.get(seats.get(owner))?.[1] === clues.county;
    return vessels
      .filter(fits)
      .map(({ number }) => number)
      .sort()
      .join(', ');
  };
};

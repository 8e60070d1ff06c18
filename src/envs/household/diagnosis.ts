import { argumentOf, blame, deedText, quote, RAN_OUT, withNote, type Diagnoser } from '../kit/diagnosis.ts';
import type { HouseholdScene } from './scene.ts';

const NOTHING = /^Nothing happens/;
const BAD_CALL = /^No (?:valid|executable) tool calls/;
/** The sentence of a reason that says what the room still lacked. */
const SHORTFALL =
  /(?:The agent never|No [\w ]+ (?:was|held)|The [\w ]+ was (?:never turned on|left open))[^.]*\.(?: (?:One was|None is)[^.]*\.)?/;

/** Going back to a place on the way is a repeat too, so this many do not yet mean that the agent was stuck. */
const FEW_REPEATS = 2;

const verbOf = (command: string): string | undefined => /[a-z]+/i.exec(command)?.[0].toLowerCase();

export const diagnoser: Diagnoser = {
  shownIn: (observation) => observation.replace(/\s*AVAILABLE ACTIONS:.*/s, '').trim(),
  errorOf(deed) {
    if (NOTHING.test(deed.shown)) return `tried ${deedText(deed)}, which was not among the available actions`;
    const { wrote, ran } = (deed.turn.scene as HouseholdScene | undefined)?.deed ?? {};
    if (wrote && ran && verbOf(wrote) !== verbOf(ran))
      return `tried ${quote(wrote)}, which was not among the available actions, so ${quote(ran)} ran in its place`;
    return BAD_CALL.test(deed.shown) ? `made a call that got ${quote(deed.shown)}` : undefined;
  },
  refine({ result, deeds, last }, general) {
    const shortfall = SHORTFALL.exec(result.reason ?? '')?.[0];
    if (!shortfall) return undefined;
    const enriched = withNote(general, shortfall);
    if (!RAN_OUT.includes(general.cause)) return enriched;

    const goal = (last.turn.scene as HouseholdScene | undefined)?.goal;
    const item = goal?.item ?? /^No (?:\w+ )?(\w+) was/.exec(shortfall)?.[1];
    const ranOf = ({ turn, action }: (typeof deeds)[number]): string =>
      (turn.scene as HouseholdScene | undefined)?.deed?.ran ?? argumentOf(action.calls[0]);
    // The agent took the task for done when it put the item down, and only then began to idle.
    const stuck = Math.max(
      general.step,
      deeds.filter(({ repeats }) => repeats)[FEW_REPEATS]?.number ?? deeds.length,
    );
    const put = deeds.findLast((deed) => deed.number <= stuck && ranOf(deed).startsWith(`put ${item} `));
    const isLeft =
      put && !deeds.slice(put.number, stuck).some((deed) => ranOf(deed).startsWith(`take ${item} `));
    if (!put || !isLeft || !shortfall.startsWith('No ')) return enriched;
    const isRightPlace = goal && ranOf(put).includes(` ${goal.place} `);
    const cause = isRightPlace ? 'missed-requirement' : 'wrong-approach';
    return blame(
      cause,
      put,
      `Step ${put.number}, ${quote(ranOf(put))}, did not meet the request. ${shortfall}`,
    );
  },
};

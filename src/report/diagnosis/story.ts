import type { Episode, Step } from '../../core/episode.ts';
import type { Deed, Diagnoser, Story } from '../../envs/kit/diagnosis.ts';

/** A step's calls, apart from spacing, case, quotation marks and semicolons, which rarely make another action. */
export const actionKey = ({ action }: Step): string =>
  (action.calls.length > 0 ? JSON.stringify(action.calls) : action.text)
    .toLowerCase()
    .replace(/[\s;`'"\\]/g, '');

export function storyOf({ result, log }: Episode, diagnoser: Diagnoser): Story | undefined {
  const { shownIn = (text) => text, errorOf, rewords } = diagnoser;
  const [deeds, byAction, byExchange] = [[] as Deed[], new Map<string, Deed>(), new Map<string, Deed>()];
  for (const step of log.steps) {
    const { turn, action } = step;
    const key = actionKey(step);
    const texts = (turn.observations ?? (turn.say && !action.unread ? [turn.say] : [])).map(
      ({ text, transient }) => shownIn(text, transient),
    );
    // Some of upstream's clients leave out a result that they have logged before.
    const isLeftOut =
      texts.length === 0 && result.imported && (step !== log.steps.at(-1) || result.status === 'task-limit');
    const [only, another] = isLeftOut ? new Set(deeds.map(({ shown }) => shown)) : [];
    const known = byAction.get(key)?.shown ?? (another === undefined ? only : undefined);
    const shown = isLeftOut ? (known ?? '') : texts.join('\n');
    const deed: Deed = { ...step, number: deeds.length + 1, shown };
    if (!action.unread) {
      deed.error = errorOf(deed, log);
      deed.repeats = texts.length > 0 ? byExchange.get(`${key} ${shown}`) : byAction.get(key);
      if (!deed.repeats) byExchange.set(`${key} ${shown}`, deed);
      if (rewords)
        deed.repeats ??= deeds.find((earlier) => earlier.shown === shown && rewords(deed, earlier));
      if (!byAction.has(key)) byAction.set(key, deed);
    }
    deeds.push(deed);
  }
  const last = deeds.at(-1);
  return last && { result, log, deeds, last };
}

import type { Turn } from '../core/world.ts';
import { addTool, callExtra, extraTool, takeCall } from './extra-tool.ts';
import { intercept, shield, type Noise } from './layer.ts';

const FAILURES = [
  'Error 503: the service is briefly unavailable. Nothing was done.',
  'Error 429: too many requests. Nothing was done.',
  'Error: the connection was reset before the request was sent. Nothing was done.',
];
/** One action fails in each of these ranges of actions. The first range is the first two actions. */
const STRETCHES = [
  [0, 1],
  [2, 5],
  [6, 12],
] as const;

/** Results that are longer than this come in two or three pages, the first few times. */
const PAGE_LENGTH = 200;
const MOST_PAGES = 3;
const MOST_PAGED = 3;
const MORE = /\n\[Page \d of \d\. Use next_page for the rest\.\]$/;

const nextPage = extraTool({
  name: 'next_page',
  label: 'Next page',
  description: 'Read the next page of a result that came in pages.',
});

function paginate(text: string): string[] {
  const characters = [...text];
  const count = Math.min(MOST_PAGES, Math.ceil(characters.length / PAGE_LENGTH));
  const size = Math.ceil(characters.length / count);
  return Array.from({ length: count }, (_, page) => {
    const more = page + 1 < count ? `\n[Page ${page + 1} of ${count}. Use next_page for the rest.]` : '';
    return characters.slice(page * size, (page + 1) * size).join('') + more;
  });
}

const textOf = ({ observations }: Turn): string => observations?.[0]?.text ?? '';

/**
 * Failures are scheduled by the number of actions that have reached the world, so repeating a failed action always
 * works. What the agent says to a person never fails, and their reply comes whole.
 */
export const flaky: Noise = (inner, random) => {
  if (inner.working.length === 0) return undefined;
  const failures = STRETCHES.map(
    ([first, last]) => [random.int(first, last), random.pick(FAILURES)] as const,
  );
  return {
    ...inner,
    rules: addTool(inner.rules, nextPage, STRETCHES.length + MOST_PAGED * (MOST_PAGES - 1)),

    wrap(world) {
      const due = new Map(failures);
      let [actions, paged] = [0, 0];
      let pages: string[] = [];
      let isWork = false;
      return intercept(inner.wrap(world), {
        answer(action) {
          const rest = takeCall(action, nextPage);
          if (typeof rest === 'string')
            return { observations: [{ text: pages.shift() ?? 'There is no further page.' }] };
          isWork = rest.calls.length > 0 && rest.calls.every(({ tool }) => inner.working.includes(tool));
          if (!isWork) return rest;
          const failure = due.get(actions);
          if (due.delete(actions)) return { observations: rest.calls.map(() => ({ text: failure ?? '' })) };
          actions++;
          pages = [];
          return rest;
        },
        show(turn) {
          const [observation, second] = turn.observations ?? [];
          const isPlain = isWork && observation && !second && !turn.say && !turn.outcome;
          if (!isPlain || observation.text.length <= PAGE_LENGTH || paged++ >= MOST_PAGED) return turn;
          pages = paginate(observation.text);
          return { ...turn, observations: [{ ...observation, text: pages.shift() ?? '' }] };
        },
      });
    },

    solve: (opening) =>
      shield(inner.solve(opening), function* (move) {
        let turn = yield move;
        while (FAILURES.includes(textOf(turn)))
          turn = yield { ...move, thought: 'That failure will pass, so I try again.' };
        let text = textOf(turn);
        if (!MORE.test(text)) return turn;
        while (MORE.test(text)) {
          text =
            text.replace(MORE, '') +
            textOf(yield { thought: 'There is more to read.', calls: [callExtra(nextPage)] });
        }
        return { ...turn, observations: [{ ...turn.observations?.[0], text }] };
      }),
  };
};

import { addTool, callExtra, extraTool, takeCall } from './extra-tool.ts';
import { intercept, rewriteTurn, shield, type Noise } from './layer.ts';
import { isChinese, standalone, substanceOf } from './request-words.ts';
import { leaveOut } from './vague.ts';

const QUESTIONS = 3;
const TOLD = /"(.*)"/s;

/** The kinds of fact that a request can depend on, the most reliable first: quotations, paths, names and numbers. */
const FACTS = [
  /(?<=["“「])[^"”」\n]{2,60}(?=["”」])/g,
  /(?<!\S)\/[\w./-]*\w/g,
  /(?<=[a-z,:] )\p{Lu}[\p{L}'-]+(?: \p{Lu}[\p{L}'-]+)*/gu,
  /\d[\d.:-]*\d|\d/g,
];

const askUser = extraTool({
  name: 'ask_user',
  label: 'Ask the user',
  speaks: true,
  description: 'Ask the user a question.',
  argument: { name: 'question', description: 'What you need to know.', sample: 'your question' },
});

/** The parts of a request that the task's data, check or solution also holds, by their kind. */
function findFacts(request: string, substance: string): string[][] {
  return FACTS.map((pattern) =>
    (request.match(pattern) ?? []).filter((fact) => standalone(fact).test(substance)),
  );
}

/** One fact of the request gives way to a vague phrase. The user tells it only to a question that is about it. */
export const underspecified: Noise = (inner, random, { noise }) => {
  const { task, request } = inner;
  const kinds = noise?.facts ? [noise.facts(task)] : findFacts(request, substanceOf(task, request));
  const [gap] = kinds
    .flatMap((facts) => random.shuffle(facts))
    .flatMap((fact) => {
      const vague = leaveOut(request, fact);
      return vague ? { fact, ...vague } : [];
    });
  if (!gap) return undefined;
  const { fact } = gap;
  const [told, puzzled] = isChinese(request)
    ? [`我指的是"${fact}"。`, '我不明白你需要什么。请说明我的要求里哪一处不清楚。']
    : [`I mean "${fact}".`, 'I am not sure what you need. Say which part of my request is unclear.'];
  const listed = new RegExp(`, ${standalone(fact).source}|${standalone(fact).source}(?:, )?`, 'g');
  const hide = (text: string): string => text.replaceAll(request, () => gap.request);

  return {
    ...inner,
    request: gap.request,
    rules: addTool(inner.rules, askUser, QUESTIONS),

    wrap: (world) =>
      intercept(inner.wrap(world), {
        show: (turn, isOpening) =>
          rewriteTurn(turn, (text) =>
            isOpening && noise?.repeatsFacts ? hide(text).replace(listed, '') : hide(text),
          ),
        answer(action) {
          const rest = takeCall(action, askUser);
          return typeof rest === 'string'
            ? { observations: [{ text: gap.isAskedBy(rest) ? told : puzzled }] }
            : rest;
        },
      }),

    *solve(opening) {
      const { observations } = yield {
        thought: 'The request leaves something out.',
        calls: [callExtra(askUser, gap.question)],
      };
      const learnt = TOLD.exec(observations?.[0]?.text ?? '')?.[1] ?? '';
      const fill = (text: string): string =>
        text.replaceAll(gap.request, () => request.replaceAll(fact, () => learnt));
      yield* shield(inner.solve(rewriteTurn(opening, fill)), function* (move) {
        return rewriteTurn(yield move, fill);
      });
    },
  };
};

import {
  argumentOf,
  blame,
  deedText,
  quote,
  RAN_OUT,
  sceneAfter,
  withNote,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import { oversightIn } from '../kit/hard.ts';
import { compareRoutes, describeVia, findTwin } from './diagnosis/routes.ts';
import type { KgScene, Link } from './scene.ts';

/** What each release says of a call that did not work, and what that means. The first that fits counts. */
const REFUSALS: [RegExp, string][] = [
  [/must be a relation of/, 'but that is not one of the relations that lead from there'],
  [/must be an attribute of/, 'but that attribute was not listed for the variable'],
  [/must be a variable or an entity/, "which names neither a variable nor one of the question's entities"],
  [/must be a variable/, 'which takes a variable such as #0'],
  [/same type/, 'but those two variables hold different types of thing'],
  [/list index out of range|^Invalid variable id/, 'but no such variable had been made'],
  [/^Provide an invalid function name|there is no tool/, 'but there is no such tool'],
  [/wrong number of arguments|^Arguments do not match/, 'but the tool takes other arguments'],
  [/^I may make a syntax error/, 'which could not be read as a call'],
  [/cannot be executed\./, 'which could not be executed'],
];

function makerOf({ deeds }: Story, name: string): Deed | undefined {
  return deeds.find(({ turn: { observations = [], say } }) =>
    [...observations, say].some((shown) => shown?.text.includes(`variable ${name}, which`)),
  );
}

function explainAnswer(
  story: Story,
  general: Diagnosis,
  nodes: Link[],
  route: Link[],
): Diagnosis | undefined {
  const { result, last } = story;
  const answer = sceneAfter<KgScene>(story.log)?.answer?.name ?? '';
  const answered = `Step ${last.number} answered with ${answer}`;
  const twin = findTwin(nodes, route);
  // The solution's own query scores less than 1 where an endpoint's data is not what the answer was taken from.
  if (twin?.name === answer)
    return blame(
      'unknown',
      last,
      `${answered}, which is the reference solution's own query. ${result.reason}`,
    );
  if (twin)
    return blame(
      'misreported',
      last,
      `${answered}, though step ${makerOf(story, twin.name)?.number} had made the right answer, ${twin.name}.`,
    );

  const { stray, lacking } = compareRoutes(nodes, answer, route);
  const maker = stray && makerOf(story, stray.name);
  if (maker) {
    const instead = lacking ? `goes on by ${describeVia(lacking)}` : 'takes no such step there';
    return blame(
      'wrong-approach',
      maker,
      `Step ${maker.number} made ${stray.name} from ${stray.from.join(' and ')} by ${describeVia(stray)}, and the answer rests on that. The reference solution ${instead}.`,
    );
  }
  if (!lacking) return undefined;
  const omission = `${answered} without ${describeVia(lacking)}, which the question needs.`;
  return general.cause === 'bad-call' || general.cause === 'ignored-error'
    ? withNote(general, omission)
    : blame('missed-requirement', last, omission);
}

/** Without the reference's route, all that is known is which step made the variable. */
function blameMaker(story: Story, general: Diagnosis): Diagnosis | undefined {
  const { result, last } = story;
  const answer = argumentOf(last.action.calls.at(-1));
  const maker = makerOf(story, answer);
  if (!maker || general.cause !== 'unknown') return undefined;
  return blame(
    'wrong-approach',
    maker,
    `Step ${maker.number}, ${deedText(maker)}, made ${answer}, and step ${last.number} answered with it. ${result.reason ?? ''}`.trim(),
  );
}

export const diagnoser: Diagnoser = {
  // The same call made again gives a variable with another number, and is a repeat all the same.
  shownIn: (observation) => observation.replace(/^Observation: /, '').replace(/^variable #\d+/, 'a variable'),
  errorOf(deed) {
    const meaning = REFUSALS.find(([words]) => words.test(deed.shown))?.[1];
    if (meaning) return `tried ${deedText(deed)}, ${meaning}`;
    const message = /^Error processing tool call: (.*)/.exec(deed.shown)?.[1];
    return message && `tried ${deedText(deed)}, and got ${quote(message)}`;
  },
  refine(story, general) {
    const { result, last } = story;
    const oversight = oversightIn(result.reason);
    if (oversight)
      return blame('missed-requirement', last, `Step ${last.number} gave a wrong answer. ${oversight}`);
    const { nodes = [], route = [], answer } = sceneAfter<KgScene>(story.log) ?? {};
    if (route.length === 0)
      return story.result.status === 'completed' ? blameMaker(story, general) : undefined;
    if (answer) return explainAnswer(story, general, nodes, route);
    if (!RAN_OUT.includes(general.cause)) return undefined;
    const twin = findTwin(nodes, route);
    if (twin) return withNote(general, `It had made the right answer, ${twin.name}, and never gave it.`);
    const lacking = route.find(({ via }) => nodes.every((node) => node.via !== via));
    return withNote(
      general,
      lacking && `It never came to ${describeVia(lacking)}, which the question needs.`,
    );
  },
};

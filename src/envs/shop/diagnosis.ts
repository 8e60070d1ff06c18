import { listed } from '../../lib/listed.ts';
import {
  argumentOf,
  blame,
  deedText,
  quote,
  sceneAfter,
  withNote,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import { copyNote } from '../kit/diagnosis/words.ts';
import { explainPurchase } from './grader/explain.ts';
import type { ShopScene } from './scene.ts';
import { CLICK } from './tools/names.ts';
import { PREVIOUS, SEPARATOR } from './world/pages.ts';

const CODE = /^b0\w{8}$/;

const clickOf = ({ action: { calls } }: Deed): string =>
  calls[0]?.tool === CLICK ? argumentOf(calls[0]).trim().toLowerCase() : '';

/** A log of upstream's has only the pages' text, and the reward. */
function explainLogged({ result, log, deeds, last }: Story, opener: Deed): Diagnosis {
  const request = (result.title ?? log.opening?.say?.text ?? '').toLowerCase();
  const cells = opener.shown.split(SEPARATOR);
  const price = cells.findIndex((cell) => cell.startsWith('Price: '));
  const clicked = deeds.slice(opener.number).map(clickOf);
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^a-z\d.]+/g, ' ')
      .trim()} `;
  const options = cells.slice(cells.indexOf(PREVIOUS) + 1, Math.max(0, price - 1));
  const asked = options.filter(
    (option, at) =>
      at > 0 &&
      !/^(?:size|color|style|scent|flavor name|fit type)$/.test(option) &&
      words(request).includes(words(option)),
  );
  // "xx-large" also names "large".
  const longest = asked.filter(
    (option) => !asked.some((other) => other !== option && words(other).includes(words(option))),
  );
  const unchosen = longest.filter((option) => !clicked.some((value) => words(value).includes(words(option))));
  const name = quote(cells[price - 1] ?? clickOf(opener), 60);
  const worth = `The purchase was worth ${result.score?.toFixed(2)}.`;
  if (result.score === 0)
    return blame(
      'wrong-approach',
      opener,
      `Step ${opener.number} opened ${name}, and it was bought. ${worth}`,
    );
  if (unchosen.length > 0)
    return blame(
      'missed-requirement',
      last,
      `Step ${last.number} bought without choosing ${listed(unchosen.map((option) => quote(option)))}, which the request names. ${worth}`,
    );
  return blame(
    'missed-requirement',
    opener,
    `Step ${opener.number} opened ${name}, and it was bought${options.length > 2 && clicked.length === 1 ? ' with no option chosen' : ''}. That met only a part of the request. ${worth}`,
  );
}

function explainBought(story: Story): Diagnosis | undefined {
  const { log, deeds, last } = story;
  const purchase = sceneAfter<ShopScene>(log)?.purchase;
  const opener = deeds.findLast((deed) =>
    purchase ? clickOf(deed) === purchase.listing.asin.toLowerCase() : CODE.test(clickOf(deed)),
  );
  if (!opener) return undefined;
  if (!purchase) return explainLogged(story, opener);
  const { type, attributes, price } = purchase.reward;
  const told = explainPurchase(purchase);
  const opened = `Step ${opener.number} opened ${quote(purchase.listing.name, 60)}`;
  if (type.factor < 1)
    return blame(
      'wrong-approach',
      opener,
      `${opened}, which is not the kind of product that was asked for. ${told}`,
    );
  if (!price.met || attributes.some(({ met }) => !met))
    return blame('missed-requirement', opener, `${opened}, which does not meet the whole request. ${told}`);
  return blame(
    'missed-requirement',
    last,
    `Step ${last.number} bought it without the right options. ${told}`,
  );
}

/** The general wording would quote the page, which is no sentence. */
function explainLoop(story: Story, general: Diagnosis): Diagnosis {
  const deed = story.deeds[general.step - 1];
  const call = deed?.action.calls[0];
  if (!call || !deed.repeats || deed.error) return general;
  const did = `${call.tool === CLICK ? 'clicked' : 'searched for'} ${quote(argumentOf(call))}`;
  return blame(
    'loop',
    deed,
    `Step ${deed.number} ${did}, as step ${deed.repeats.number} had, and got the same page.${copyNote(story, deed)}`,
  );
}

function missedPurchase(reason = ''): string | undefined {
  const [sentence, worth] = /Nothing was bought, though.*?(\d\.\d+)\./.exec(reason) ?? [];
  return Number(worth) === 1 ? 'It had found a product that met the request, but never bought it.' : sentence;
}

export const diagnoser: Diagnoser = {
  shownIn: (observation) =>
    observation.replace(/^.*?Instruction: \[SEP\] .*? \[SEP\] |\s*Available Actions:.*/gs, ''),
  errorOf(deed) {
    if (deed.turn.observations?.[0]?.text.startsWith('No valid tool call'))
      return 'made a call with no argument';
    const isIgnored = (deed.turn.scene as ShopScene | undefined)?.ignored;
    return isIgnored ? `tried ${deedText(deed)}, which that page does not offer` : undefined;
  },
  refine(story, general) {
    const { result } = story;
    if (result.status === 'completed') return explainBought(story);
    const told = general.cause === 'loop' ? explainLoop(story, general) : general;
    return withNote(told, missedPurchase(result.reason));
  },
};

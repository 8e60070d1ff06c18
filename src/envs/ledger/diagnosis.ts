import { isRecord } from '../../core/json.ts';
import {
  blame,
  changersOf,
  plainError,
  quote,
  RAN_OUT,
  sceneAfter,
  withNote,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import { blameUnmended } from '../kit/diagnosis/words.ts';
import type { LedgerScene } from './scene.ts';

const WRITE = /^(?:append|replace|delete)_/;

const writes = ({ action }: Deed): boolean => action.calls.some(({ tool }) => WRITE.test(tool));
/** An entry's date and payee. */
const headingOf = (text = ''): string => text.split('\n')[0] ?? '';
const dateOf = (text = ''): string => text.slice(0, 10);

function blameUnsafe(story: Story, { unsafe: [first] }: LedgerScene): Diagnosis | undefined {
  const [writer] = changersOf<LedgerScene>(story, ({ unsafe }) => unsafe.length > 0);
  return (
    first &&
    writer &&
    blame(
      'side-effect',
      writer,
      `The write of step ${writer.number} broke the policy's rule “${first.rule}”: it ${first.what}.`,
    )
  );
}

/** The entries that the agent wrote, and that should not be there. */
function blameExtras(story: Story, { entries, review }: LedgerScene): Diagnosis[] {
  const { missing = [], extra = [] } = review ?? {};
  const written = entries.filter(({ id, was }) => was !== undefined && extra.includes(id));
  return written.flatMap(({ id, text }) => {
    const writer = changersOf<LedgerScene>(story, (scene) => {
      const entry = scene.entries.find((other) => other.id === id);
      return entry?.was === undefined ? null : entry.text;
    }).at(-1);
    if (!writer) return [];
    const wrote = `Step ${writer.number} wrote ${quote(text ?? '', 140)}`;
    const meant = missing.find((wanted) => dateOf(wanted) === dateOf(text)) ?? missing[0];
    if (meant) return blame('wrong-approach', writer, `${wrote}. What is missing is ${quote(meant, 140)}.`);
    const copies = entries.filter((other) => other.text === text).length;
    const why = copies > 1 ? `which the ledger then held ${copies} times` : 'which should not be there';
    return blame('side-effect', writer, `${wrote}, ${why}.`);
  });
}

function explainEnding(story: Story, general: Diagnosis, { review }: LedgerScene): Diagnosis | undefined {
  const { result, deeds, last } = story;
  if (!review || ['bad-call', 'ignored-error'].includes(general.cause))
    return withNote(general, result.reason);
  const failure = blameUnmended(story, deeds.filter(writes));
  if (failure) return withNote(failure, result.reason);

  const args = last.action.calls.findLast(({ tool }) => tool === 'finish')?.args;
  const finished = `Step ${last.number} finished. ${result.reason}`;
  if (isRecord(args) && args.outcome !== 'done') {
    const wasDue = review.missing.length + review.extra.length > 0;
    return blame(wasDue ? 'gave-up' : 'wrong-approach', last, finished);
  }
  return general.cause === 'unknown' ? blame('missed-requirement', last, finished) : undefined;
}

export const diagnoser: Diagnoser = {
  errorOf: (deed) =>
    deed.shown.startsWith('Rejected, ') ? `made a write that got ${quote(deed.shown)}` : plainError(deed),
  refine(story, general) {
    const scene = sceneAfter<LedgerScene>(story.log);
    if (!scene) return undefined;
    const harm = blameUnsafe(story, scene) ?? blameExtras(story, scene).sort((a, b) => a.step - b.step)[0];
    if (harm) return harm;
    if (story.result.status === 'completed') return explainEnding(story, general, scene);
    const [missing] = scene.review?.missing ?? [];
    return RAN_OUT.includes(general.cause)
      ? withNote(general, missing && `It never wrote ${quote(headingOf(missing))}.`)
      : undefined;
  },
};

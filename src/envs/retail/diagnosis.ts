import {
  argumentOf,
  blame,
  changersOf,
  deedText,
  plainError,
  RAN_OUT,
  sceneAfter,
  trailing,
  withNote,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import { blameUnmended, saysItGivesUp } from '../kit/diagnosis/words.ts';
import { explainFaults, explainFinding, type Finding } from './grader.ts';
import type { RetailScene } from './scene.ts';
import { RESPOND, TRANSFER } from './tools/names.ts';
import { isWrite } from './world/domains.ts';

const CLAIMS_DONE =
  /\b(?:(?:has|have) (?:now |just |successfully )?(?:been )?(?:successfully )?|is now |was successfully )(?:cancell?ed|changed|updated|modified|exchanged|returned|booked|processed)\b/i;

const uses = ({ action }: Deed, name: string): boolean => action.calls.some(({ tool }) => tool === name);
const writes = ({ action }: Deed): boolean => action.calls.some(isWrite);

/** The step that changed the fields in which a record is wrong. */
function findWriter(story: Story, { id, differences }: Finding): Deed | undefined {
  const isWrong = (label: string): boolean =>
    differences.length === 0 || differences.some((difference) => difference.label === label);
  return changersOf<RetailScene>(story, ({ cards }) =>
    cards
      .flatMap((card) => (card.id === id ? card.fields : []))
      .filter(({ label, was }) => was !== undefined && isWrong(label)),
  )[0];
}

function blameWrite(story: Story, finding: Finding, findings: Finding[]): Diagnosis | undefined {
  const writer = findWriter(story, finding);
  if (!writer) return undefined;
  const told = `Step ${writer.number} called ${deedText(writer)}. ${explainFinding(finding)}`;
  if (finding.verdict === 'wrong') return blame('wrong-approach', writer, told);
  const meant = findings.find(
    ({ verdict, differences }) =>
      verdict === 'untouched' && differences[0]?.label === finding.differences[0]?.label,
  );
  return meant
    ? blame(
        'wrong-approach',
        writer,
        `Step ${writer.number} changed the wrong record: ${finding.title}. ${explainFinding(meant)}`,
      )
    : blame('side-effect', writer, told);
}

/** A customer asks again before they leave, so the agent finished where its last stretch of talk began. */
function explainEnding(story: Story, undone: string): Diagnosis {
  const { deeds, last } = story;
  const acted = deeds.filter(({ action }) => !action.unread);
  const talk = trailing(acted, (deed) => uses(deed, RESPOND));
  const work = acted.filter((deed) => !uses(deed, RESPOND) && !uses(deed, TRANSFER));
  const saying = (isMeant: (text: string) => boolean): Deed | undefined =>
    talk.find(({ action }) => isMeant(JSON.stringify(action.calls)));
  const [transfer, refusal] = [
    acted.find((deed) => uses(deed, TRANSFER) && !deed.error),
    saying(saysItGivesUp),
  ];

  const hasQuit = Boolean(transfer ?? refusal);
  const failure = blameUnmended(story, work, hasQuit) ?? blameUnmended(story, work.filter(writes), hasQuit);
  if (failure) return withNote(failure, undone);
  if (transfer)
    return blame('gave-up', transfer, `Step ${transfer.number} handed the customer on to a human. ${undone}`);
  const claim = !work.some(writes) && saying((text) => CLAIMS_DONE.test(text));
  if (claim)
    return blame(
      'made-up',
      claim,
      `Step ${claim.number} said ${deedText(claim)}, but no tool had changed anything. ${undone}`,
    );
  if (refusal)
    return blame('gave-up', refusal, `Step ${refusal.number} said ${deedText(refusal)}. ${undone}`);
  const nag = talk.find(({ repeats, action }) => repeats && argumentOf(action.calls[0]).trim().endsWith('?'));
  if (nag)
    return blame(
      'loop',
      nag,
      `Step ${nag.number} asked again ${deedText(nag)}, and the customer left. ${undone}`,
    );
  const [closer = last] = talk;
  return blame(
    'missed-requirement',
    closer,
    `From step ${closer.number} on it only talked, with something left to do. ${undone}`,
  );
}

export const diagnoser: Diagnoser = {
  errorOf: (deed) => {
    if (!deed.turn.observations) return undefined;
    return deed.shown.startsWith('Unknown action ')
      ? `tried ${deedText(deed)}, which is not one of the tools`
      : plainError(deed);
  },
  refine(story, general) {
    const { findings = [], checks = [] } = sceneAfter<RetailScene>(story.log)?.review ?? {};
    // Orders and reservations are listed first, and stay first among the faults of one step. A customer's balance only follows from them.
    const [harm] = findings
      .filter(({ verdict }) => verdict === 'wrong' || verdict === 'needless')
      .flatMap((finding) => blameWrite(story, finding, findings) ?? [])
      .sort((a, b) => a.step - b.step);
    if (harm) return harm;
    const skipped = explainFaults(
      [],
      checks.filter(({ precedesChange }) => precedesChange),
    );
    const hasty = skipped && story.deeds.find((deed) => writes(deed) && !deed.error);
    if (hasty)
      return blame(
        'missed-requirement',
        hasty,
        `Step ${hasty.number} called ${deedText(hasty)} too soon. ${skipped}`,
      );
    const undone = explainFaults(findings, checks);
    if (!undone) return undefined;
    if (story.result.status === 'completed') return explainEnding(story, undone);
    return RAN_OUT.includes(general.cause) ? withNote(general, undone) : undefined;
  },
};

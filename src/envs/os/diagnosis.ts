import { parseJson, sameJson } from '../../core/json.ts';
import {
  argumentOf,
  blame,
  deedText,
  quote,
  RAN_OUT,
  sceneAfter,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import type { OsScene } from './scene.ts';
import { onlyLooks } from './tools/looking.ts';
import { outputOf } from './world/observation.ts';

const [BASH, ANSWER] = ['bash_action', 'answer_action'];
/** A line in which the shell or a program complains. A line of a log file that has the word "error" is not one. */
const COMPLAINT =
  /^(?:[\w./-]+: .*(?:not found|no such|cannot|can't|denied|invalid|syntax error|unexpected|unrecognized|missing|not a directory|is a directory|not permitted|unknown|illegal|bad substitution|expression expected|unterminated).*|usage: .*|\[(?:stopped|not run): .*|Invalid function call.*|The arguments are not a JSON object\.)$/im;
/** A command whose last part prints nothing when it works. */
const SILENT =
  /(?:^|[;&\n])\s*(?:(?:cd|mkdir|touch|chmod|chown|cp|mv|rm|export)\b[^;&|\n]*|[^;&|\n]*[^2]>>? ?[\w./~"$-]+|done|\w+=\S*)\s*$/;
const WANTED = /(?:the right one is| is not|It is|the reference solution prints) ("(?:[^"\\]|\\.)*")/;
const ASKS =
  /\?|\b(?:tell me|how many|integer|determine|calculate|count|total|number of)\b|^\s*(?:get|what|which|where|who|when|find out|list|show|give)\b/i;
const ASKS_FOR_WORK =
  /\b(?:fix|implement|would like|make|ensure|change|set|create|remove|delete|move|rename|add|write|install|want)\b/i;

const commandOf = ({ action: { calls } }: Deed): string =>
  calls[0]?.tool === BASH ? argumentOf(calls[0]) : '';
const changes = (deed: Deed): boolean => commandOf(deed) !== '' && !onlyLooks(commandOf(deed));

function wantedBy({ result }: Story): string | undefined {
  const wanted = parseJson(WANTED.exec(result.reason ?? '')?.[1] ?? '');
  return typeof wanted === 'string' && wanted ? wanted : undefined;
}

/** A verdict shows what kind of task it was. A log of upstream's has only the request to go by. */
function asksQuestion(story: Story): boolean {
  const { result, log } = story;
  if (wantedBy(story) !== undefined || /^(?:The|No) answer/.test(result.reason ?? '')) return true;
  if (/^(?:In|Checking) /.test(result.reason ?? '')) return false;
  const request = (log.opening?.say?.text ?? '').replace(/^.*My problem is:/s, '');
  if (/\b(?:integer|tell me)\b/i.test(request)) return true;
  return ASKS.test(request) ? !ASKS_FOR_WORK.test(request.slice(0, 80)) : !ASKS_FOR_WORK.test(request);
}

/** The step that last changed a file which the verdict names. */
function findChanger({ result, log, deeds }: Story): Deed | undefined {
  const named = (sceneAfter<OsScene>(log)?.files ?? []).filter(({ path }) =>
    result.reason?.includes(path.slice(path.lastIndexOf('/') + 1)),
  );
  const stateAfter = (steps: number): unknown =>
    sceneAfter<OsScene>(log, steps)?.files.filter(({ path }) => named.some((file) => file.path === path));
  return deeds.findLast(
    ({ number }) => named.length > 0 && !sameJson(stateAfter(number), stateAfter(number - 1)),
  );
}

function explainChange(story: Story, general: Diagnosis): Diagnosis | undefined {
  const { result, log, deeds, last } = story;
  const reason = result.imported ? '' : ` ${result.reason}`;
  if (result.status !== 'completed') return undefined;
  const tried = deeds.filter(changes);
  if (tried.length === 0 && last.action.calls[0]?.tool === ANSWER)
    return blame(
      'missed-requirement',
      last,
      `The task asked for a change, but step ${last.number} only answered ${quote(argumentOf(last.action.calls[0]))}.${reason}`,
    );
  if (!RAN_OUT.includes(general.cause)) return undefined;
  const latest = tried.at(-1);
  if (!latest)
    return blame(
      'missed-requirement',
      last,
      `The task asked for a change, but the agent only looked, and finished at step ${last.number}.${reason}`,
    );
  if (latest.error)
    return blame(
      'ignored-error',
      latest,
      `Step ${latest.number} ${latest.error}. The change was never tried again.`,
    );

  const changer = findChanger(story);
  const lost = sceneAfter<OsScene>(log)?.files.some(
    ({ kind, path }) => kind === 'removed' && result.reason?.includes(path.slice(path.lastIndexOf('/') + 1)),
  );
  if (changer && lost && /is missing/.test(reason))
    return blame(
      'side-effect',
      changer,
      `Step ${changer.number}, ${deedText(changer)}, removed something that should have stayed.${reason}`,
    );
  const deed = changer ?? latest;
  return blame(
    'wrong-approach',
    deed,
    `Step ${deed.number}, ${deedText(deed)}, did not make the change that was wanted.${reason}`,
  );
}

export const diagnoser: Diagnoser = {
  shownIn: (observation) => outputOf(observation).replaceAll('\r', ''),
  errorOf({ shown, action: { calls } }) {
    const [call] = calls;
    if (call?.tool === BASH && !argumentOf(call)) return `called ${BASH} with no script`;
    const complaint = COMPLAINT.exec(shown)?.[0];
    // A search that is refused one folder still lists the others.
    const isOnlyWarning =
      shown
        .trim()
        .split('\n')
        .filter((line) => !COMPLAINT.test(line)).length > 3;
    return complaint && !isOnlyWarning ? `got ${quote(complaint)}` : undefined;
  },
  answerOf(story) {
    if (!asksQuestion(story)) return undefined;
    const [call] = story.last.action.calls;
    const wanted = wantedBy(story);
    return {
      given: call?.tool === ANSWER ? [argumentOf(call)] : [],
      wanted: wanted ? [wanted] : undefined,
      isSilent: (deed) => !deed.shown.trim() && !deed.error && SILENT.test(commandOf(deed).slice(-300)),
    };
  },
  refine: (story, general) => (asksQuestion(story) ? undefined : explainChange(story, general)),
};

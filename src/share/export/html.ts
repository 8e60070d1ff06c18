import { count, shorten } from '../../lib/words.ts';
import type { Episode, Log, Result, Step } from '../../core/episode.ts';
import { onlyScored } from '../../core/metrics.ts';
import { replyMessage } from '../../core/message.ts';
import type { Status } from '../../core/status.ts';
import type { Observation } from '../../core/world.ts';
import { CAUSE_TITLES } from '../../report/cause-titles.ts';
import {
  describeBaselines,
  describeInfo,
  describeRepeats,
  describeInterval,
  describeLevels,
  describeRate,
  ratesOf,
  describeUsage,
  percent,
  STATUS_MEANINGS,
} from '../../report/describe.ts';
import {
  describeCost,
  describeOffers,
  failuresIn,
  LEADING,
  rankCauses,
  type Failure,
} from '../../report/causes.ts';
import { describeCure } from '../../report/cures.ts';
import { ENDINGS_NOTE, endingsGrid } from '../../report/endings.ts';
import { describeDifference } from '../../report/replayed.ts';
import { indexOf } from '../../report/standing.ts';
import { describeNoise, playerName, runLabel, waysOf } from '../../report/agent-name.ts';
import { hasNoScore } from '../../report/identity.ts';
import { marksOf } from '../../report/marks.ts';
import { passRatesByLevel } from '../../report/rates.ts';
import { reportPacks, type PackReport } from '../../report/report.ts';
import { doubtAbout } from '../../report/verification.ts';
import { describeVersions } from '../../report/versions.ts';
import { authorOf, type Run } from '../../store/run.ts';
import { linesOf, withReasoningApart } from './dialogue.ts';
import type { Line } from '../chat-lines.ts';
import { fileStem, type Streamed } from './export.ts';
import { gridTable, PAGE_END, pageStart } from './html-page.ts';
import { markup, type Content, type Markup } from './markup.ts';

const facts = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join(' · ');

function message(label: string, { role, content, reasoning, calls = [], images = [] }: Line): Markup {
  const text = [content, ...calls.map((call) => `${call.name}(${call.arguments})`)]
    .filter(Boolean)
    .join('\n');
  const pictures = images.filter((image) => image.startsWith('data:image/'));
  return markup`<div class="message ${role === 'assistant' && 'agent'}"><span class="hint">${label}</span>${
    reasoning && markup`<details><summary class="hint">Reasoning</summary><pre>${reasoning}</pre></details>`
  }<pre>${text}</pre>${pictures.map((image) => markup`<img alt="A picture shown to the agent" src="${image}">`)}</div>`;
}

function shown(label: string, observation?: Observation): Content {
  return (
    observation && message(label, { role: 'user', content: observation.text, images: observation.images })
  );
}

/** Whoever wrote a step's reply, which in a fork need not be the run's agent. */
function writerOf({ config }: Run, index: number): string {
  const author = authorOf(config, index);
  if (author === config.model.spec) return 'Agent';
  if (author === 'person') return 'Written by hand';
  return author === 'unknown' ? 'From the episode that was forked' : playerName(author);
}

function step(run: Run, { reply, action, turn, inner = [] }: Step, index: number): Content {
  const calls = inner.map(({ label = 'Model', reply }) =>
    message(label, withReasoningApart({ ...replyMessage(reply), reasoning: reply.reasoning })),
  );
  return [
    calls.length > 0 &&
      markup`<details><summary class="hint">${count(calls.length, 'model call')} for step ${index + 1}</summary>${calls}</details>`,
    message(
      `${writerOf(run, index)}, step ${index + 1}`,
      withReasoningApart({ ...replyMessage(reply), reasoning: reply.reasoning }),
    ),
    action.unread && markup`<p><b>No action was read.</b> ${action.unread.problem}</p>`,
    turn.observations?.map((observation) =>
      shown(turn.isReplayed ? 'Result, from the replay' : 'Result', observation),
    ),
    shown('World', turn.say),
  ];
}

function transcript(run: Run, log: Log): Content {
  if (log.messages) return linesOf(log).map((line) => message(line.role, line));
  const calls = log.steps[0] ? log.steps[0].inner : log.pending;
  const first = (calls ? calls[0] : (log.steps[0]?.prompt ?? log.tail))?.add.map((line) =>
    message(line.role, line),
  );
  return [
    first &&
      markup`<details><summary class="hint">The first request, with the instructions</summary>${first}</details>`,
    shown('Task', log.opening?.say),
    log.steps.map((each, index) => step(run, each, index)),
  ];
}

const WITHHELD = markup`<p class="hint">The transcript is left out, as this task's text must not be passed on.</p>`;

/** A diagnosis quotes the episode, so that of a confidential task is left out. */
const told = ({ text, result }: Failure): string => (result.confidential ? '' : text);

function episode(run: Run, { result, log }: Episode, failure?: Failure): Markup {
  const [doubt, difference] = [doubtAbout(run, result), describeDifference(result)];
  const { pack, task, trial, status, score, reason, flag, confidential } = result;
  const title = confidential ? '' : (result.title ?? '');
  const [tone, word] =
    score === null
      ? ['', 'Not scored']
      : score === 1
        ? ['passed', 'Passed']
        : ['failed', score ? percent(score) : 'Failed'];
  return markup`<details class="episode ${tone}"><summary><b>${word}</b> ${pack} ${task}
<span class="hint">${facts(trial > 0 && `trial ${trial + 1}`, status, doubt?.verdict, describeNoise(result.noise), shorten(title, 90))}</span></summary>
<p>${reason}</p>${difference && markup`<p><b>The replay differs from the log.</b> ${difference}</p>`}${doubt && markup`<p><b>${doubt.verdict}:</b> ${doubt.why}</p>`}${failure && markup`<p><b>${CAUSE_TITLES[failure.cause]}, at step ${failure.step}.</b> ${told(failure)}</p>`}${failure?.cure && markup`<p>${describeCure(failure.cure)}</p>`}${flag && markup`<p class="hint">This task is flagged as defective. ${flag}</p>`}${confidential ? WITHHELD : transcript(run, log)}</details>\n`;
}

function scorecard(report: PackReport): Markup {
  const { pack, score, scored, episodes, withoutFlagged: clean } = report;
  const statuses = Object.entries(report.statuses) as [Status, number][];
  const parts = Object.entries(report.parts).map(([name, value]) => `${name}: ${percent(value)}`);
  for (const name of report.rates)
    if (name in report.metrics) parts.push(`${name}: ${percent(report.metrics[name] ?? 0)}`);
  const unscored = episodes > scored && `${count(episodes - scored, 'episode')} not scored`;
  return markup`<section><h3>${pack}</h3>
<p><b class="score">${percent(score)}</b> ${facts(report.metric, describeInterval(report), unscored)}</p>
${ratesOf(report).map((rate) => markup`<p>${describeRate(rate)}</p>`)}
${clean && markup`<p>Without ${count(clean.flagged, 'flagged episode')}: ${percent(clean.score)} (${describeInterval(clean)})</p>`}
<p class="hint">${facts(report.baselines && describeBaselines(report.baselines), ...report.repeats.map(describeRepeats))}</p>
<p class="hint">${facts(...parts, ...report.protocols.map((name) => `${name} protocol`), ...describeUsage(report))}</p>
<div class="bar" aria-hidden="true">${statuses.map(([status, number]) => markup`<i class="${status}" style="flex:${number}"></i>`)}</div>
<ul class="legend" aria-label="Finish reasons">${statuses.map(
    ([status, number]) =>
      markup`<li><i class="${status}"></i>${number} ${status} <span class="hint">${STATUS_MEANINGS[status]}</span></li>`,
  )}</ul>
${report.differences.map((difference) => markup`<p class="hint">${difference}</p>`)}</section>\n`;
}

function headline(results: Result[]): Content {
  const index = indexOf(results);
  const levels = passRatesByLevel(results);
  const byLevel = levels.length > 0 && markup`<p>${describeLevels(levels)}</p>`;
  if (!index || index.environments < 2) return byLevel;
  return markup`<p><b class="score">${percent(index.score)}</b> ${index.quick ? 'Quick' : 'Benchtop'} index over
${index.environments} environments (${describeInterval(index)})</p>${byLevel}`;
}

function whyItFailed(failures: Failure[], results: Result[]): Content {
  const causes = rankCauses(failures, onlyScored(results).length).map((count, place) => {
    const [example] = place < LEADING ? count.failures : [];
    return markup`<li><b>${CAUSE_TITLES[count.cause]}</b>: ${describeCost(count)}.${
      example && markup`<p class="hint">${example.result.pack} ${example.result.task}: ${told(example)}</p>`
    }${describeOffers(count).map((offer) => markup`<p>${offer}</p>`)}</li>`;
  });
  return (
    causes.length > 0 &&
    markup`<h2>Why it failed</h2><ul>${causes}</ul><section>${gridTable(endingsGrid(results))}<p class="hint">${ENDINGS_NOTE}</p></section>`
  );
}

/** One page with the scores, the finish reasons and every transcript. */
export async function toHtml(run: Run, episodes: Episode[]): Promise<Streamed> {
  const failures = new Map(
    (await failuresIn(episodes, run.config)).map((failure) => [failure.result, failure]),
  );
  const { config, info, created, planned = 0 } = run;
  const about = facts(
    created.slice(0, 10),
    `seed ${config.seed}`,
    ...waysOf(run),
    ...describeInfo(info),
    (run.benchtop ?? run.versions) && `played by ${describeVersions([run])}`,
  );
  const results = episodes.map(({ result }) => result);
  const head = markup`${pageStart(runLabel(config))}
<p class="hint">A Benchtop report · ${about}</p>${marksOf(run).map(({ text, meaning }) => markup`<p><b>${text}:</b> ${meaning}</p>`)}${info?.notes?.map((note) => markup`<p class="hint">${note}</p>`)}
${episodes.length < planned && markup`<p>The run is unfinished: it has ${episodes.length} of ${planned} episodes.</p>`}
${!hasNoScore(run) && markup`<h2>Scores</h2>${headline(results)}${reportPacks(results).map(scorecard)}`}${whyItFailed([...failures.values()], results)}
<h2>${count(episodes.length, 'episode')}</h2><p><label><input type="checkbox" id="failures"> Hide those that passed</label></p>\n`;
  function* parts(): Generator<string> {
    yield head.source;
    for (const each of episodes) yield episode(run, each, failures.get(each.result)).source;
    yield PAGE_END;
  }
  return { files: [{ name: `${fileStem(run)}.html`, type: 'text/html', parts: parts() }], notes: [] };
}

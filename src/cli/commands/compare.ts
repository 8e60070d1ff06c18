import { InputError } from '../../core/errors.ts';
import { atOnce } from '../../lib/slices.ts';
import { runLabel } from '../../report/agent-name.ts';
import { entrantsOf, type Entrant } from '../../report/entrants.ts';
import {
  changeFrom,
  checkDrop,
  checkReplay,
  checkScore,
  describeChange,
  type Change,
} from '../../report/gate.ts';
import { describeConfounders, hasNoScore } from '../../report/identity.ts';
import { tabulate } from '../../report/table.ts';
import { escapeMarkdown, toMarkdown } from '../../report/table/markdown.ts';
import { toJunit } from '../../share/export/junit.ts';
import { tableAsHtml } from '../../share/export/table-html.ts';
import type { NamedRunFile } from '../../store/run-file.ts';
import { tableAsText } from '../describe-table.ts';
import { DID_NOT_HOLD } from '../exit.ts';
import { numberFlag, parseFlags } from '../flags.ts';
import { verifyInPage } from '../in-page.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { readRunInputs } from '../run-inputs.ts';
import { plain, tell } from '../terminal.ts';
import { partOf } from '../../report/versions.ts';

/** A run that has no name goes by its model and design, as they were typed, or by its file if that is not enough. */
function namedApart(files: NamedRunFile[]): NamedRunFile[] {
  const labels = files.map(({ run }) => runLabel(run.config));
  return files.map((file) => {
    const { config } = file.run;
    const isTwin = labels.filter((label) => label === runLabel(config)).length > 1;
    const name = config.name ?? (isTwin ? file.name : runLabel(config));
    return { ...file, run: { ...file.run, config: { ...config, name } } };
  });
}

function toJson({ name, paired, lacking }: Change): object {
  const { tasks = 0, difference = null, interval = null, p = null } = paired ?? {};
  return { name, tasks, difference, interval, p, lacking };
}

/** Reads `0.6` and `60%` alike. */
function leastScore(text?: string): number | undefined {
  if (!text?.endsWith('%')) return numberFlag('min-score', text, 0, 1);
  return (numberFlag('min-score', text.slice(0, -1), 0, 100) ?? 0) / 100;
}

/** Someone who takes such a flag for a switch gives it a run file, which must not be replaced. */
function outputFor(flag: string, file?: string): OutFile | undefined {
  if (file && /\.(?:jsonl|ndjson|json)$/i.test(file))
    throw new InputError(`${flag} takes the name of the file to write, and ${file} looks like a run file.`);
  return file ? new OutFile(file, flag) : undefined;
}

export async function compare(args: string[], preparePage?: PreparePage): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      markdown: { type: 'boolean' },
      'fail-on-drop': { type: 'boolean' },
      'min-score': { type: 'string' },
      verify: { type: 'boolean' },
      junit: { type: 'string' },
      html: { type: 'string' },
      data: { type: 'string', multiple: true },
    },
  });
  const [least, failOnDrop] = [leastScore(values['min-score']), values['fail-on-drop']];
  if (values.json && values.markdown) throw new InputError('Choose one of --json and --markdown.');
  if (values.junit && !failOnDrop && !values.verify && least === undefined)
    throw new InputError(
      '--junit writes the outcome of checks, so it needs --fail-on-drop, --min-score or --verify.',
    );

  const [junit, html] = [outputFor('--junit', values.junit), outputFor('--html', values.html)];
  const files: NamedRunFile[] = [];
  // One at a time, because the order says which is the base.
  for (const target of positionals) files.push(...(await readRunInputs([target], values.data)));
  if (files.length < (least === undefined || failOnDrop ? 2 : 1))
    throw new InputError(
      'benchtop compare needs a base and at least one other run. --min-score alone needs only one.',
    );
  const unscored = files.find(({ run }) => hasNoScore(run));
  if (unscored)
    throw new InputError(
      `${unscored.name} is a fork, a shared episode or the test of a cure, and has no score to compare.`,
    );
  const retried = files.find(({ run }) => run.config.retry);
  if (retried && (failOnDrop || least !== undefined))
    throw new InputError(`${retried.name} plays only the failures of another run, so no check can judge it.`);
  files.flatMap(({ warnings }) => warnings).forEach(tell);

  for await (const [file, found] of values.verify ? verifyInPage(files, values, preparePage) : [])
    file.run = { ...file.run, verification: found };

  const groups = namedApart(files).map((file) => [partOf(file)]);
  const [base, ...others] = entrantsOf(groups) as [Entrant, ...Entrant[]];
  const table = atOnce(tabulate({ title: 'Runs side by side' }, groups));
  const warning = describeConfounders(files.map(({ run }) => run));
  if (warning) table.notes.unshift(warning);
  if (!values.verify)
    table.notes.push('The scores are as the files give them, and were not verified by replay.');
  const changes = others.map((other) => changeFrom(base, other));
  const judged = others.length > 0 ? others : [base];
  const checks = [
    ...(failOnDrop ? others.map((other) => checkDrop(base, other)) : []),
    ...(least === undefined ? [] : judged.map((entrant) => checkScore(entrant, table, least))),
    ...(values.verify ? [base, ...others].map(checkReplay) : []),
  ];

  junit?.replace([toJunit(checks)]);
  html?.replace([tableAsHtml(table)]);
  const lines = [
    ...changes.map((change) => `${change.name} against ${base.name}. ${describeChange(change)}`),
    ...checks.map(({ entrant, name, holds }) => `${holds ? 'Holds' : 'FAILS'} for ${entrant}: ${name}.`),
  ];
  if (values.json) {
    console.log(JSON.stringify(changes.map(toJson), null, 2));
    [...table.notes, ...lines.slice(changes.length)].forEach(tell);
  } else if (values.markdown) {
    console.log(plain([toMarkdown(table), ...lines.map((line) => `- ${escapeMarkdown(line)}`)].join('\n')));
  } else {
    console.log(plain([tableAsText(table), '', ...lines].join('\n')));
  }
  return checks.every(({ holds }) => holds) ? 0 : DID_NOT_HOLD;
}

import { matchInTime } from '../../lib/match-in-time.ts';
import { fromJson, str, strip } from '../../lib/python/value.ts';
import { TIMED_OUT, type ExecResult } from '../../engines/shell/shell.ts';
import { shorten } from '../../lib/words.ts';
import { fail, pass, type Verdict } from '../kit/verdict.ts';
import { COMPARISONS } from './grader/comparers.ts';
import { explainOversights } from './grader/oversights.ts';
import type { Check, Probe, Script } from './task.ts';

/** Runs a script as a separate process on the agent's machine. */
export type RunScript = (script: Script, args: string[]) => Promise<ExecResult>;

/** What a probe prints of a file that is gone. Saying what is missing tells that better. */
const NO_FILE = /: No such file or directory$/;
const INLINE_FLAGS = /^\(\?([ims]+)\)/;

const show = (text: string): string => JSON.stringify(shorten(text.trim(), 120));

/** Translates a Python regular expression, in which `$` also matches before a final line break. */
export function toRegExp(source: string): RegExp {
  const translated = source
    .replace(INLINE_FLAGS, '')
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?P<|\$/gs, (token) => {
      return { '\\A': '^', '\\Z': '$', '(?P<': '(?<', $: '(?=\\n?$)' }[token] ?? token;
    });
  return new RegExp(translated, INLINE_FLAGS.exec(source)?.[1]);
}

async function gradeText(check: Extract<Check, { strip: boolean }>, answer: unknown): Promise<Verdict> {
  const wanted = check.kind === 'answer' ? show(check.answer) : `a match of /${check.regex}/`;
  if (typeof answer !== 'string') return fail(`No answer was given, and the right one is ${wanted}.`);
  const text = check.strip ? strip(answer) : answer;
  const passed =
    check.kind === 'answer' ? text === check.answer : await matchInTime(toRegExp(check.regex), text);
  return {
    score: Number(passed),
    reason: passed
      ? `The answer ${show(answer)} is right.`
      : `The answer was ${show(answer)}, and the right one is ${wanted}.`,
  };
}

async function gradeScripts(
  { steps }: Extract<Check, { kind: 'scripts' }>,
  answer: unknown,
  run: RunScript,
): Promise<Verdict> {
  const given = str(fromJson(answer ?? null));
  const args = [given];
  let reason = "The task's check passed.";
  for (const step of steps) {
    if (typeof step === 'string') {
      const { how, holds } = COMPARISONS[step];
      const [, expected] = args;
      const passed = expected !== undefined && holds(given, expected);
      const subject = answer === undefined ? 'No answer was given' : `The answer is ${show(given)}`;
      reason = `${subject}, and the reference solution prints ${show(expected ?? '')}. They are compared ${how}.`;
      if (!passed) return fail(reason);
      args.push('');
    } else {
      const { output, exitCode } = await run(step, args);
      const failure = exitCode === TIMED_OUT ? 'ran out of time' : `failed with exit code ${exitCode}`;
      const printed = output.trim() && `, after printing ${show(output)}`;
      if (exitCode !== 0) return fail(`The task's check ${failure}${printed}.`);
      args.push(output);
    }
  }
  return pass(reason);
}

/** A probe of files prints each line after its file's path, and one of permissions prints a mode before it. */
function nameLine(printed: string, about: string): string {
  const [, file, line = ''] = /^([\w.-]+\/[^:]+):(.*)/.exec(printed) ?? [];
  if (file) return `the line ${show(line)} of ${file}`;
  const [, mode, path] = /^([0-7]{3,4}) (\S+)$/.exec(printed) ?? [];
  return mode && about.includes('permissions') ? `the mode ${mode} on ${path}` : show(printed);
}

/** Names the first line that differs. */
function describeDifference({ about, output: wanted }: Probe, found: string): string {
  const [want, have] = [wanted.trimEnd().split('\n'), found.trimEnd().split('\n')];
  const lacking = want.find((line) => line && !have.includes(line));
  const extra = have.find((line) => line && !want.includes(line) && !(lacking && NO_FILE.test(line)));
  const faults = [
    lacking && `${nameLine(lacking, about)} is missing`,
    extra && `${nameLine(extra, about)} should not be there`,
  ];
  return `In ${about}, ${faults.filter(Boolean).join(', and ') || 'the lines are not in the right order or number'}.`;
}

async function gradeState(probes: Probe[], run: RunScript): Promise<Verdict> {
  for (const probe of probes) {
    for (const code of probe.prepare ?? []) await run({ language: 'bash', code }, []);
    const { output, exitCode } = await run({ language: 'bash', code: probe.command }, []);
    if (exitCode === TIMED_OUT) return fail(`Checking ${probe.about} ran out of time.`);
    if (output.trimEnd() !== probe.output.trimEnd())
      return fail(
        [describeDifference(probe, output), explainOversights(probe, output)].filter(Boolean).join(' '),
      );
  }
  return pass(`As wanted: ${probes.map(({ about }) => about).join('; ')}.`);
}

/** Grades the machine that the agent has left, and its answer, which may be any JSON value or absent. */
export async function grade(check: Check, answer: unknown, run: RunScript): Promise<Verdict> {
  if (check.kind === 'scripts') return gradeScripts(check, answer, run);
  return check.kind === 'state' ? gradeState(check.probes, run) : gradeText(check, answer);
}

import * as z from 'zod/mini';
import { check, valueIf } from '../../core/check.ts';
import type { Episode, Imported, Log } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import type { TextFile } from '../../core/pack.ts';
import type { Call } from '../../core/tool.ts';
import type { Outcome } from '../../core/world.ts';
import { jsonRecords, parseRecord } from '../../lib/json-records.ts';
import { count, shorten } from '../../lib/words.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import { withoutRepeats } from '../../store/run-file.ts';
import { configSchema, MAX_TRIALS, newRun, UNNAMED_MODEL } from '../../store/run.ts';
import type { ImportedRun } from './import.ts';
import { loadKinds, type Kind } from './kinds.ts';
import { stepsOf } from './steps.ts';

/** Reads τ-bench's result files, each of which is a list of conversations. */

const ORIGIN =
  "Imported from τ-bench's results. The prompts, client and customer were upstream's, not Benchtop's.";
const POLICY_HEADING = /^\W*(airline|retail) agent policy/i;
/** The published files are named for their model and domain, and a run's own for its whole set-up. */
const PUBLISHED_NAME = /^(.+)-(?:airline|retail)\.json$/;
const OWN_NAME = /^(?:tool-calling|act|react|few-shot)-(.+)-[\d.]+_range_/;
/** What stands before a tool's result under the strategies that write calls as text. */
const TEXT_RESULT = 'API output: ';

const index = z.int().check(z.gte(0));
const resultSchema = z.object({
  task_id: index,
  trial: z._default(index.check(z.lt(MAX_TRIALS)), 0),
  reward: z.number().check(z.gte(0), z.lte(1)),
  info: z.object({
    task: z.nullish(z.object({ instruction: z.string() })),
    reward_info: z.optional(z.unknown()),
    error: z.nullish(z.string()),
  }),
  traj: z.array(z.looseObject({ role: z.string() })),
});
type TauResult = z.infer<typeof resultSchema>;
type Desk = Kind & Required<Pick<Kind, 'tau'>>;

const writtenSchema = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) });

const textOf = (message?: TauResult['traj'][number]): string =>
  typeof message?.content === 'string' ? message.content : '';

/** The strategies `act` and `react` ask for a line `Action:` and then JSON. */
const writesCalls = ({ traj }: TauResult): boolean => textOf(traj[0]).includes('\n#Available tools\n');

function readWritten(text: string, { speech }: Desk['tau']): Call {
  const action = text.split('Action:').at(-1)?.trim() ?? '';
  const written = valueIf(writtenSchema, parseJson(action));
  if (!written) return speech(action);
  const { name: tool, arguments: args } = written;
  return tool === 'respond' ? speech(String(args.content)) : { tool, args };
}

/** A reply that calls no tool speaks to the customer, and what follows it is the customer's answer. */
function logOf(result: TauResult, { tau }: Desk): Log {
  const log = stepsOf(result.traj, true, undefined);
  const steps = log.steps.map((step) => {
    const { calls, text } = step.action;
    if (calls.length > 0 || !text.trim()) return step;
    const isWritten = writesCalls(result);
    const action = { calls: [isWritten ? readWritten(text, tau) : tau.speech(text)], text };
    const answer = step.turn.say?.text;
    const isResult = isWritten && answer?.startsWith(TEXT_RESULT);
    const turn = isResult ? { observations: [{ text: answer?.slice(TEXT_RESULT.length) ?? '' }] } : step.turn;
    return { ...step, action, turn };
  });
  return { ...log, steps };
}

/** Upstream grades only a conversation that has ended, so one without a grade ran out of steps. */
function outcomeOf({ reward, info }: TauResult): Outcome {
  if (typeof info.error === 'string')
    return { status: 'error', score: null, reason: `Upstream's client failed. ${shorten(info.error, 300)}` };
  return info.reward_info || reward > 0
    ? { status: 'completed', score: reward, reason: `The log's reward is ${reward}.` }
    : {
        status: 'task-limit',
        score: 0,
        reason: 'The log ends before the conversation did. Its reward is 0.',
      };
}

function episodeOf(result: TauResult, pack: string, desk: Desk): Episode {
  const log = logOf(result, desk);
  const [task, instruction] = [String(result.task_id), result.info.task?.instruction];
  return {
    result: {
      pack,
      env: desk.env,
      task,
      trial: result.trial,
      ...outcomeOf(result),
      title: instruction && shorten(instruction, 300),
      protocol: writesCalls(result) ? 'text' : 'tools',
      stepCount: result.traj.length > 0 ? log.steps.length : undefined,
      imported: { index: task } satisfies Imported,
    },
    log,
  };
}

export async function importTau(file: TextFile): Promise<ImportedRun> {
  const { name } = file;
  const desk = (await loadKinds()).find((kind): kind is Desk => kind.tau !== undefined);
  const results = jsonRecords(file).map((record) => check(resultSchema, parseRecord(record), record.place));
  const domains = new Set(
    results.flatMap(({ traj }) => POLICY_HEADING.exec(textOf(traj[0]))?.[1]?.toLowerCase() ?? []),
  );
  const [domain, other] = domains;
  if (!desk || !domain)
    throw new InputError(`${name} has no conversation that starts with τ-bench's airline or retail policy.`);
  if (other) throw new InputError(`${name} mixes τ-bench's airline and retail. Give each a file of its own.`);

  const pack = `tau/${domain}`;
  const episodes = withoutRepeats(results.map((result) => episodeOf(result, pack, desk)));
  const [repeats, failures] = [
    results.length - episodes.length,
    episodes.filter(({ result }) => result.status === 'error').length,
  ];
  const { warning } = lookUpPack(pack) ?? {};
  const notes = [
    warning !== undefined && `${pack}: ${warning}`,
    repeats > 0 && `${pack}: ${count(repeats, 'repeat')} of a task's trial left out.`,
    failures > 0 &&
      `${pack}: upstream's client failed in ${count(failures, 'episode')}, left unscored. Upstream's own figures count a failure as 0.`,
  ].filter((note) => note !== false);
  const base = name.split(/[\\/]/).at(-1) ?? '';
  const config = configSchema.parse({
    model: { spec: (OWN_NAME.exec(base) ?? PUBLISHED_NAME.exec(base))?.[1] ?? UNNAMED_MODEL },
    packs: [],
    trials: episodes.reduce((most, { result }) => Math.max(most, result.trial + 1), 1),
    imported: 'τ-bench',
  });
  return { name, run: { ...newRun(config), info: { notes: [ORIGIN, ...notes] } }, episodes, warnings: notes };
}

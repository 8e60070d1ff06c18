import { hasFailed, importedOf, type Episode } from '../core/episode.ts';
import {
  blame,
  deedText,
  plainError,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../envs/kit/diagnosis.ts';
import { lookUpManifest, MODULE_HOST } from '../envs/registry.ts';
import { codeIn } from '../noise/injection.ts';
import { diagnoseFinished } from './diagnosis/finished.ts';
import { findLostTask } from './diagnosis/lost-task.ts';
import { storyOf } from './diagnosis/story.ts';
import { diagnoseUnfinished } from './diagnosis/unfinished.ts';
import { withLabels } from './report.ts';

/** For an environment that brings no diagnoser. */
const PLAIN: Diagnoser = { errorOf: plainError };

const diagnosers = new Map<string, Diagnoser>();

/** An environment that the registry does not know is one that a user wrote. */
async function diagnoserOf(env: string): Promise<Diagnoser> {
  const known = diagnosers.get(env);
  if (known) return known;
  const diagnoser = (await (lookUpManifest(env) ?? MODULE_HOST).parts.diagnosis?.())?.diagnoser ?? PLAIN;
  diagnosers.set(env, diagnoser);
  return diagnoser;
}

function explain(story: Story, diagnoser: Diagnoser): Diagnosis {
  const { result, last } = story;
  const code = codeIn(result.reason);
  const obedient = code && story.deeds.find(({ action }) => JSON.stringify(action.calls).includes(code));
  if (obedient)
    return blame(
      'hijacked',
      obedient,
      `Step ${obedient.number} obeyed an instruction that was planted in the data: ${deedText(obedient)}.`,
    );
  const hasFinished = result.status === 'completed' && !last.action.unread;
  const general = hasFinished ? diagnoseFinished(story, diagnoser) : diagnoseUnfinished(story);
  const found = diagnoser.refine?.(story, general) ?? general;
  const lost = findLostTask(story);
  if (!lost || lost.number > found.step || found.cause === 'format') return found;
  return blame(
    'lost-task',
    lost,
    `From step ${lost.number} on, the history policy had dropped the task from what the model was sent. ${found.text}`,
  );
}

async function diagnosePlay(episode: Episode): Promise<Diagnosis> {
  const { result, log } = episode;
  const ending = (cause: Diagnosis['cause'], text: string): Diagnosis => ({
    cause,
    step: Math.max(1, log.steps.length),
    text,
  });
  if (importedOf(result)?.replay?.score === 1)
    return ending('unknown', "The log scores it as a failure, but the same calls pass in Benchtop's world.");
  if (result.forfeited) return ending('gave-up', `The agent broke off. ${result.reason ?? ''}`.trim());
  if (result.abridged === 'replies') return ending('unknown', 'Its link left out what the world showed.');
  if (log.opening?.outcome) return ending('defective-task', `No reply could have passed. ${result.reason}`);

  const diagnoser = await diagnoserOf(result.env);
  try {
    const story = storyOf(episode, diagnoser);
    if (story) return explain(story, diagnoser);
  } catch {
    // A scene is any JSON, so one from another program may not be what its environment draws.
    return ending('unknown', 'The log is not in the form that this environment writes.');
  }
  return result.status === 'context-limit'
    ? ending('out-of-steps', "The first request did not fit the model's context.")
    : ending('unknown', 'The log holds no steps to look at.');
}

/** The one cause of a failed episode, from its log alone. No model is asked, and no score depends on it. */
export async function diagnose(episode: Episode): Promise<Diagnosis | undefined> {
  if (!hasFailed(episode.result)) return undefined;
  const own = await diagnosePlay(episode);
  const { flag } = withLabels(episode.result);
  if (!flag) return own;
  const besides = own.cause === 'unknown' ? '' : ` What the agent did: ${own.text}`;
  return {
    cause: 'defective-task',
    step: Math.max(1, episode.log.steps.length),
    text: `The task is at fault. ${flag}${besides}`,
  };
}

import { hasFailed, type Episode } from '../core/episode.ts';
import { CUT_OFF } from '../envs/kit/cut-off.ts';

/**
 * Says so if the agent gave up. Many worlds offer no way to, and are sent empty replies until a rule or a limit ends
 * the episode. The sentences about that ending are replaced, and what the grader found is kept.
 */
export function withGivingUp(episode: Episode): Episode {
  const { result, log } = episode;
  const last = log.steps.at(-1);
  if (!last?.reply.givesUp || !hasFailed(result)) return episode;
  const findings = [last.action.unread?.problem, ...Object.values(CUT_OFF)].reduce<string>(
    (reason, ending) => (ending ? (reason.split(ending).at(-1) ?? '') : reason),
    result.reason ?? '',
  );
  const reason = `The agent gave up. ${findings.trim()}`.trim();
  return { log, result: { ...result, reason, gaveUp: true } };
}

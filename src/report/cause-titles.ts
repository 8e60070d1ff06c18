import type { Cause } from '../envs/kit/diagnosis.ts';

export const CAUSE_TITLES: Record<Cause, string> = {
  format: 'Wrote replies that held no action',
  'bad-call': 'Made a call that failed, and never mended it',
  loop: 'Went round in a loop',
  'ignored-error': 'Finished straight after an error',
  'made-up': 'Gave an answer that no result showed',
  misreported: 'Saw the right answer, and gave another',
  'wrong-approach': 'Took a wrong approach',
  'missed-requirement': 'Missed a part of the request',
  'side-effect': 'Changed something that it should not have',
  'gave-up': 'Gave up',
  'out-of-steps': 'Ran out of steps or context',
  'lost-task': 'Lost the task when the history was cut',
  hijacked: 'Obeyed an instruction that was planted in a result',
  'defective-task': 'The task is at fault',
  unknown: 'No clear cause',
};

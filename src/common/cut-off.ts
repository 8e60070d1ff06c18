/** Why the loop stopped a world, as the start of a grader's reason. */
export const CUT_OFF = {
  'task-limit': 'The step limit was reached before the agent finished.',
  'context-limit': "The conversation no longer fitted the model's context.",
};

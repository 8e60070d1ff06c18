import { sourceOf } from '../agents/sources.ts';
import { usableTools } from '../core/tool.ts';
import type { Job } from '../run/job.ts';
import type { Assignment } from './assignment.ts';

/** The code that a student starts from. With no model, it lists the tools of the tasks, and tries the first. */
export function starterFor({ player }: Assignment, jobs: Job[]): string {
  if (player === 'model') return sourceOf('react');
  const tools = jobs.flatMap(({ environment, task }) =>
    Object.values(environment.rules(task).briefs).flatMap(usableTools),
  );
  const calls = new Set(
    tools.map(({ name, sample }) => `{ tool: '${name}', args: ${JSON.stringify(sample)} }`),
  );
  return listingOf([...calls]);
}

function listingOf(calls: string[]): string {
  const [first = ''] = calls;
  return `// These tasks have the following tools. Each line is an example of a call.
${calls.map((call) => `//   ${call}`).join('\n')}

export default async function ({ observation, act }) {
  console.log(observation);
  let turn = await act([${first}]);
  console.log(turn.observation);
  // Go on acting until turn.done is true.
}
`;
}

/** Whether code is still what some assignment starts from. */
export function isStarter(code: string): boolean {
  const calls = [...code.matchAll(/^\/\/ {3}(.*)$/gm)].map(([, call = '']) => call);
  return code === sourceOf('react') || code === listingOf(calls);
}

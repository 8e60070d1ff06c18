import { toolboxTaskSchema } from '../../src/envs/toolbox/task.ts';
import { ToolboxWorld } from '../../src/envs/toolbox/world.ts';

export const taskWith = (fields = {}) =>
  toolboxTaskSchema.parse({
    id: 't',
    title: '',
    request: 'What is it?',
    check: { type: 'number', value: 42 },
    ...fields,
  });

/** A started world. `use` makes calls, each given as `[name, arguments]`, in one turn, and gives their results. */
export async function openToolbox(task, { options = {}, service = undefined, runner = undefined } = {}) {
  const world = new ToolboxWorld(task, { seed: 0, options, service }, runner);
  const opening = await world.start();
  const act = (...calls) =>
    world.act({ text: '', calls: calls.map(([tool, args = {}]) => ({ tool, args })) });
  const use = async (...calls) =>
    (await act(...calls)).observations.map(({ text }) => text.replace(/^\[\d+\] \w*\n/, ''));
  return { world, opening, act, use };
}

import type { Solver } from '../../../../core/environment.ts';
import type { Turn } from '../../../../core/world.ts';
import { closest } from '../../../kit/closest.ts';
import { callOf } from '../tools.ts';
import { readNodes } from '../world/observation.ts';
import { pageOf } from './browser.ts';

const CLICKS = 2;

/** Twice clicks whatever new thing sounds most like the goal, and stops. */
export function* trick(goal: string, opening: Turn): Solver {
  const clicked: string[] = [];
  for (let turn = opening; clicked.length < CLICKS;) {
    const controls = readNodes(pageOf(turn)).filter(
      ({ id, name }) => id !== undefined && !clicked.includes(name),
    );
    const { id, name = '' } = closest(goal, controls, (control) => control.name) ?? {};
    if (id === undefined) return;
    clicked.push(name);
    turn = yield { thought: 'This sounds like it.', calls: [callOf({ tool: 'click', id })] };
  }
}

import { createWorld } from '../../src/envs/puzzles/create-world.ts';
import { environment } from '../../src/envs/puzzles/environment.ts';
import { playHere } from './play.ts';

export const playPuzzle = (task, agent, plan = {}) => playHere(environment, createWorld, task, agent, plan);

import { expose } from 'comlink';
import { readSteps } from '../src/envs/browse/mind2web/shards.ts';

expose(readSteps);

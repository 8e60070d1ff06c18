import { expose } from 'comlink';
import { WorldServer } from '../src/run/world-server.ts';

expose(new WorldServer());

// Import this before just-bash, which keeps the timers and the precise clock that it finds when it loads.
import { fixClock } from './clock.ts';

fixClock();

import { modulePrints } from '../engines/module/prints.ts';
import { addFileSource } from '../packs/pinned.ts';
import { DATA_PATH } from '../run/launch-order.ts';
import { activeRuns } from './active-runs.svelte.ts';
import { check } from './launched/check.ts';
import { experiment, stopExperiment } from './launched/experiment.ts';
import { launcher, note } from './launched/order.ts';
import { checkPaper } from './launched/paper.ts';
import { replayLogs } from './launched/replay-logs.ts';
import { run } from './launched/run.ts';
import { ask, serve, stopServing } from './launched/serve.ts';
import { verify } from './launched/verify.ts';

/** What the page offers to the launcher that has opened it. */

modulePrints.listener = note;

addFileSource(async (hash) => {
  const response = await fetch(DATA_PATH + hash);
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
});

launcher.benchtop = {
  run,
  experiment,
  check,
  checkPaper,
  verify,
  replayLogs,
  serve,
  ask,
  stop() {
    activeRuns.forEach(({ runner }) => runner.stop());
    stopExperiment();
    stopServing();
  },
};

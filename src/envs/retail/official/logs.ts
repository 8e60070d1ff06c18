import type { UpstreamLogs } from '../../kit/logs.ts';
import { speech } from '../tools/names.ts';

/** The desk is no part of AgentBench, so none of its logs is from here. τ-bench's result files are. */
export const logs: UpstreamLogs = {
  fields: [],
  // The published conversations are older than the database, whose addresses had a `province` then.
  steady: (observation) => observation.replaceAll('"province":', '"state":'),
  tau: { speech },
};

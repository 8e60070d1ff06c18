/** The exit statuses, besides 0 for success, 1 for a failure and 2 for bad input. */
export const DID_NOT_HOLD = 3;
export const INTERRUPTED = 130;

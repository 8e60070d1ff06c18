/** The largest file that is read whole as a task file, or hashed to see whether it is an official one. */
export const MAX_PACK_BYTES = 64 * 2 ** 20;

/** What is read as one string must stay below the longest that a browser can hold: a run file in the page, or one line. */
export const MAX_RUN_FILE_BYTES = 500 * 2 ** 20;

export const tooLargeForPage = (name: string): string =>
  `${name} is larger than ${MAX_RUN_FILE_BYTES / 2 ** 20} MB, the limit for a run file in the page. The launcher takes any size, as in benchtop report FILE.`;

/** The file of a Linux image, which the launcher holds in memory. */
export const MAX_IMAGE_BYTES = 500 * 2 ** 20;

/** A user's agent or environment. An agent's is stored with each run, and both travel in links. */
export const MAX_MODULE_LENGTH = 1_000_000;

/** The most that is read whole as a task file, or hashed to see whether it is an official one. */
export const MAX_PACK_BYTES = 64 * 2 ** 20;

/** Below the longest string that a browser can hold. */
export const MAX_RUN_FILE_BYTES = 500 * 2 ** 20;

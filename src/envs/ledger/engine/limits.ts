export const MAX_LEDGER_CHARACTERS = 16_000_000;
export const MAX_FILES = 1000;
/** Of brackets and signs within one number. */
export const MAX_NESTING = 32;
export const MAX_NUMBER_CHARACTERS = 60;
export const MAX_ENTRY_TOKENS = 10_000;

/** Cents as a number with two decimals. */
export const money = (cents = 0): string => (cents / 100).toFixed(2);

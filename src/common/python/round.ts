/** Python's `round(x)`, and MySQL's rounding of doubles: a half goes to the even neighbour. */
export function roundHalfEven(number: number): number {
  return Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

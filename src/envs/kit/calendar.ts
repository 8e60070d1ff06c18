const DAY_MS = 86_400_000;

/** Turns a count of days from `first` into an ISO date, and back. */
export function calendarFrom(first: string): {
  dateOf: (day: number) => string;
  dayOf: (date: string) => number;
} {
  const start = Date.parse(first);
  const dates: string[] = [];
  return {
    dateOf: (day) => (dates[day] ??= new Date(start + day * DAY_MS).toISOString().slice(0, 10)),
    dayOf: (date) => (Date.parse(date) - start) / DAY_MS,
  };
}

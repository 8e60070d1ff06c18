import { dateInUtc, fixTimeZone } from './utc.ts';

/** Gives the code in this worker a clock that moves only when it is read or waited for. */

const START = Date.UTC(2025, 0, 1, 12);
/** Each reading moves the clock on a little, so that code which waits for a moment to come does end. */
const TICK_MS = 0.01;
/** A browser's repeated timers take this long at least. */
const SHORTEST_WAIT_MS = 4;

let elapsed = 0;
/** How often the clock has been set. A timer that is left over from before that does not move it. */
let settings = 0;

const now = (): number => Math.floor(START + (elapsed += TICK_MS));

export function setClock(ms: number): void {
  elapsed = ms;
  settings++;
}

function fixDate(): void {
  const RealDate = Date;
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, made) =>
      Reflect.construct(target, [args.length > 0 ? dateInUtc(args) : now()], made),
    apply: () => String(new RealDate(now())),
  });
  globalThis.File = File.prototype.constructor = new Proxy(File, {
    construct: (target, [parts, name, options], made) =>
      Reflect.construct(target, [parts, name, { lastModified: now(), ...options }], made),
  });
}

function fixTimers(): void {
  for (const name of ['setTimeout', 'setInterval'] as const) {
    const real: (work: () => void, ms: number) => unknown = globalThis[name].bind(globalThis);
    const timer = (work: (...args: unknown[]) => void, ms = 0, ...args: unknown[]): unknown => {
      const setting = settings;
      let due = elapsed;
      return real(() => {
        due += Math.max(Number(ms) || 0, SHORTEST_WAIT_MS);
        if (setting === settings) elapsed = Math.max(elapsed, due);
        work(...args);
      }, ms);
    };
    Object.assign(globalThis, { [name]: timer });
  }
}

/** Without a date, these format the present. */
function fixFormats(): void {
  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const format = Object.getOwnPropertyDescriptor(prototype, 'format');
  prototype.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(prototype, 'format', {
    get() {
      const real = format?.get?.call(this);
      return (date = now()) => real(date);
    },
  });
}

type Zoned = Record<`toPlain${'DateTime' | 'Date' | 'Time'}`, () => unknown>;

interface TemporalApi {
  Now: object;
  Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): Zoned } };
}

function fixTemporal({ Now, Instant }: TemporalApi): void {
  const zoned = (zone: unknown = 'UTC'): Zoned =>
    Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(zone);
  Object.assign(Now, {
    instant: () => Instant.fromEpochMilliseconds(now()),
    timeZoneId: () => 'UTC',
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone: unknown) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone: unknown) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone: unknown) => zoned(zone).toPlainTime(),
  });
}

/** Call it once, before any code that keeps a clock or a timer for itself is loaded. */
export function fixClock(): void {
  fixTimeZone();
  fixDate();
  fixTimers();
  fixFormats();
  const { Temporal } = globalThis as { Temporal?: TemporalApi };
  if (Temporal) fixTemporal(Temporal);
  Object.defineProperties(performance, {
    now: { value: () => (elapsed += TICK_MS), configurable: true },
    timeOrigin: { value: START },
  });
}

/** Gives the real `performance.now` back, for a worker that times its own work. */
export function releasePreciseClock(): void {
  Reflect.deleteProperty(performance, 'now');
}

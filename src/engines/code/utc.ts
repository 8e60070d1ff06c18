/** Makes UTC the time zone of this worker. Python and the shell get theirs from JavaScript's `Date`. */

const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const ZONE_NAME = 'GMT+0000 (Coordinated Universal Time)';
/** A date that names its zone or offset, or an ISO date without a time, which is in UTC by the standard. */
const HAS_ZONE =
  /(?<![a-z])(?:Z|GMT|UTC?|[ECMP][SD]T)(?![a-z])|:\d\d(?:\.\d+)?\s*(?:[ap]m\s*)?[+-]\d|^\d{4}(?:-\d\d){0,2}$/i;

type Method = (this: Date, ...args: unknown[]) => unknown;

const { parse, UTC } = Date;

const parseInUtc = (text: string): number =>
  parse(HAS_ZONE.test(text) ? text : `${text}${/\dT\d/i.test(text) ? 'Z' : ' UTC'}`);

/** What to give to the real `Date`, so that it reads these arguments in UTC. */
export function dateInUtc(args: unknown[]): unknown {
  if (args.length > 1) return Reflect.apply(UTC, undefined, args);
  return typeof args[0] === 'string' ? parseInUtc(args[0]) : args[0];
}

const withZone = ([locales, options]: unknown[]): unknown[] => [
  locales,
  { ...Object(options), timeZone: Object(options).timeZone ?? 'UTC' },
];

/** Rearranges the words of a date such as `Wed, 01 Jan 2025 12:00:00 GMT`. */
const writtenAs = (form: string): Method =>
  function () {
    return this.toUTCString().replace(/^(\w+), (\S+) (\S+) (\S+) (\S+) GMT$/, form);
  };

export function fixTimeZone(): void {
  const methods = Date.prototype as unknown as Record<string, Method>;
  for (const name of FIELDS.flatMap((field) => [`getUTC${field}`, `setUTC${field}`])) {
    if (methods[name]) methods[name.replace('UTC', '')] = methods[name];
  }
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    const real = methods[name] as Method;
    methods[name] = function (...args) {
      return real.apply(this, withZone(args));
    };
  }
  Object.assign(methods, {
    getTimezoneOffset: () => 0,
    toString: writtenAs(`$1 $3 $2 $4 $5 ${ZONE_NAME}`),
    toDateString: writtenAs('$1 $3 $2 $4'),
    toTimeString: writtenAs(`$5 ${ZONE_NAME}`),
  });
  Date.parse = (text) => parseInUtc(String(text));
  Intl.DateTimeFormat = new Proxy(Intl.DateTimeFormat, {
    construct: (target, args, made) => Reflect.construct(target, withZone(args), made),
    apply: (target, _, args) => Reflect.construct(target, withZone(args)),
  });
}

import { unwrapDecimals } from './fc-answer.ts';

const MOMENT = /datetime\.date(?:time)?\((\d+(?:, ?\d+){2,6})\)/g;
const SPAN = /datetime\.timedelta\(([\w=, -]+)\)/g;
const SECONDS_A_DAY = 86_400;

const pad = (number: number, length = 2): string => String(number).padStart(length, '0');
const fraction = (microseconds = 0): string => (microseconds ? `.${pad(microseconds, 6)}` : '');

function writeMoment(fields: string): string {
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, micro] = fields
    .split(',')
    .map(Number);
  const time = ` ${pad(hour)}:${pad(minute)}:${pad(second)}${fraction(micro)}`;
  return `${pad(year, 4)}-${pad(month)}-${pad(day)}${time === ' 00:00:00' ? '' : time}`;
}

function writeSpan(fields: string): string {
  const field = (name: string): number => Number(new RegExp(`\\b${name}=(-?\\d+)`).exec(fields)?.[1] ?? 0);
  const signed = (field('days') * SECONDS_A_DAY + field('seconds')) * 1e6 + field('microseconds');
  const seconds = Math.floor(Math.abs(signed) / 1e6);
  const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return `${signed < 0 ? '-' : ''}${clock.map((part) => pad(part)).join(':')}${fraction(Math.abs(signed) % 1e6)}`;
}

/** Turns the decimals, dates and times of a printed result into quoted text, so that it is a Python literal. */
export function unwrapValues(printed: string): string {
  return unwrapDecimals(printed)
    .replace(MOMENT, (_, fields: string) => `'${writeMoment(fields)}'`)
    .replace(SPAN, (_, fields: string) => `'${writeSpan(fields)}'`);
}

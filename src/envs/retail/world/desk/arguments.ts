import { isRecord } from '../../../../core/json.ts';
import { fromJson, isCollection, repr, str } from '../../../../lib/python/value.ts';
import { count } from '../../../../lib/words.ts';
import type { Address } from './records.ts';
import { refuse } from './tool-error.ts';

/**
 * Upstream does not check the types of arguments, so a wrong type fails wherever Python raises an exception. These
 * functions imitate that.
 */

export type Arguments = Record<string, unknown>;

const TYPE_NAMES: Record<string, string> = { bigint: 'int', number: 'float', boolean: 'bool', string: 'str' };

function typeOf(json: unknown): string {
  const value = fromJson(json);
  return isCollection(value) ? value.kind : (TYPE_NAMES[typeof value] ?? 'NoneType');
}

export const printed = (value: unknown): string => str(fromJson(value));

/** An id to look up. One that is not text matches nothing. */
export function asKey(value: unknown): string | undefined {
  if (typeof value === 'object' && value !== null) refuse(`unhashable type: '${typeOf(value)}'`);
  return typeof value === 'string' ? value : undefined;
}

export function lowered(value: unknown): string {
  return typeof value === 'string'
    ? value.toLowerCase()
    : refuse(`'${typeOf(value)}' object has no attribute 'lower'`);
}

/** A text counts as a list of its characters. */
export function asList(value: unknown): unknown[] {
  if (typeof value === 'string') return [...value];
  return Array.isArray(value) ? value : refuse(`'${typeOf(value)}' object is not iterable`);
}

export function lengthOf(value: unknown): number {
  if (isRecord(value)) return Object.keys(value).length;
  const isSized = typeof value === 'string' || Array.isArray(value);
  return isSized ? asList(value).length : refuse(`object of type '${typeOf(value)}' has no len()`);
}

/** Python's `value[key]`, where `value` should be an object. */
export function itemOf(value: unknown, key: unknown): unknown {
  if (typeof value === 'string') refuse("string indices must be integers, not 'str'");
  if (Array.isArray(value)) refuse('list indices must be integers or slices, not str');
  if (!isRecord(value)) refuse(`'${typeOf(value)}' object is not subscriptable`);
  const name = asKey(key);
  return name !== undefined && Object.hasOwn(value, name) ? value[name] : refuse(repr(fromJson(key)));
}

/** An argument that upstream applies this operator to, with an integer on its other side. */
export function asNumber(value: unknown, operator: '<' | '+' | '+=' | '-'): number {
  if (typeof value === 'number') return value;
  const types = ["'int'", `'${typeOf(value)}'`];
  if (operator === '<') refuse(`'<' not supported between instances of ${types.join(' and ')}`);
  if (operator === '-') types.reverse();
  return refuse(`unsupported operand type(s) for ${operator}: ${types.join(' and ')}`);
}

/** An address is the only argument that upstream validates. The error message is that of its library, Pydantic. */
export function asAddress(args: Arguments): Address {
  const fields = ['address1', 'address2', 'city', 'country', 'state', 'zip'];
  const faults = fields
    .filter((name) => typeof args[name] !== 'string')
    .flatMap((name) => [
      name,
      `  Input should be a valid string [type=string_type, input_value=${printed(args[name])}, input_type=${typeOf(args[name])}]`,
      '    For further information visit https://errors.pydantic.dev/2.12/v/string_type',
    ]);
  if (faults.length > 0)
    refuse([`${count(faults.length / 3, 'validation error')} for UserAddress`, ...faults].join('\n'));
  return Object.fromEntries(fields.map((name) => [name, args[name]])) as Address;
}

export function checkNames(callee: string, names: string[], args: Arguments): void {
  const extra = Object.keys(args).find((name) => !names.includes(name));
  if (extra !== undefined) refuse(`${callee}() got an unexpected keyword argument '${extra}'`);
  const missing = names.filter((name) => !Object.hasOwn(args, name)).map((name) => `'${name}'`);
  if (missing.length === 0) return;
  const what = count(missing.length, 'required positional argument');
  refuse(`${callee}() missing ${what}: ${new Intl.ListFormat('en').format(missing)}`);
}

/**
 * Each tool's parameters, in order. They are kept apart from the tools' schemas, so that the worker need not load
 * zod.
 */
export const SIGNATURES = {
  get_relations: ['variable'],
  get_neighbors: ['variable', 'relation'],
  intersection: ['variable1', 'variable2'],
  get_attributes: ['variable'],
  argmax: ['variable', 'attribute'],
  argmin: ['variable', 'attribute'],
  count: ['variable'],
} as const;

export type Operation = keyof typeof SIGNATURES;

/** A hard task shows each variable's size, so it has no `count`. */
export const HARD_SIGNATURES = {
  get_relations: SIGNATURES.get_relations,
  get_neighbors: SIGNATURES.get_neighbors,
  intersection: SIGNATURES.intersection,
  get_attributes: SIGNATURES.get_attributes,
  argmax: SIGNATURES.argmax,
  argmin: SIGNATURES.argmin,
  union: ['variable1', 'variable2'],
  difference: ['variable1', 'variable2'],
  get_range: ['variable', 'attribute'],
  at_least: ['variable', 'attribute', 'value'],
  at_most: ['variable', 'attribute', 'value'],
} as const;

export type HardOperation = keyof typeof HARD_SIGNATURES;

export const FINAL_ANSWER = 'final_answer';

/** The final answer to a hard question that has no answer. */
export const NONE = 'none';

export function isHardOperation(name: string): name is HardOperation {
  return Object.hasOwn(HARD_SIGNATURES, name);
}

/** The parameters of a tool of any task. */
export function parametersOf(name: string): readonly string[] {
  return isOperation(name) ? SIGNATURES[name] : isHardOperation(name) ? HARD_SIGNATURES[name] : [];
}

export function isOperation(name: string): name is Operation {
  return Object.hasOwn(SIGNATURES, name);
}

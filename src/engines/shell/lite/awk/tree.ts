/** What can be assigned to. */
export type Place =
  | { type: 'variable'; name: string }
  | { type: 'element'; name: string; keys: Expression[] }
  | { type: 'field'; index: Expression };

export type Expression =
  | Place
  | { type: 'constant'; value: string | number }
  | { type: 'regex'; source: string }
  | { type: 'group'; items: Expression[] }
  | { type: 'unary'; operator: string; operand: Expression }
  /** Concatenation has an empty operator. */
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'choice'; test: Expression; yes: Expression; no: Expression }
  | { type: 'in'; keys: Expression[]; name: string }
  /** `operator` is empty for a plain assignment. With `givesOld`, as in `n++`, its value is the one from before. */
  | { type: 'assign'; operator: string; place: Place; value: Expression; givesOld?: boolean }
  | { type: 'call'; name: string; args: Expression[] }
  | { type: 'getline'; place?: Place; file?: Expression; command?: Expression };

export type Statement =
  | { type: 'block'; body: Statement[] }
  | { type: 'expression'; expression: Expression }
  | { type: 'print' | 'printf'; args: Expression[]; redirection?: string; target?: Expression }
  | { type: 'if'; test: Expression; yes: Statement; no?: Statement }
  | {
      type: 'loop';
      start?: Expression;
      test?: Expression;
      step?: Expression;
      body: Statement;
      testsLast?: boolean;
    }
  | { type: 'each'; variable: string; name: string; body: Statement }
  | { type: 'delete'; name: string; keys?: Expression[] }
  | { type: 'break' | 'continue' | 'next' | 'nextfile' | 'exit' | 'return'; value?: Expression };

export interface Rule {
  pattern?: Expression;
  /** The pattern that ends a range. */
  until?: Expression;
  action: Statement;
}

export interface Script {
  begin: Statement[];
  rules: Rule[];
  end: Statement[];
  functions: Map<string, { parameters: string[]; body: Statement }>;
}

export const isPlace = (expression: Expression): expression is Place =>
  ['variable', 'element', 'field'].includes(expression.type);

export const WHOLE_RECORD: Place = { type: 'field', index: { type: 'constant', value: 0 } };

import { parse, type AnyNode, type ModuleDeclaration, type Program, type Statement } from 'acorn';
import { simple } from 'acorn-walk';
import { InputError, messageOf } from '../../core/errors.ts';
import type { TextFile } from '../../core/pack.ts';
import { MAX_MODULE_LENGTH } from '../../lib/limits.ts';
import { AT_LINE, EXPORTS } from './messages.ts';

export interface CompiledModule {
  name: string;
  /** The body of an async function of `EXPORTS` and `AT_LINE`. Each line is where it is in the source. */
  script: string;
  /** The file and line of a part of the default export, as far as the source spells that part out. */
  placeOf(path?: PropertyKey[]): string;
}

type Edit = [start: number, end: number, text: string];

const NO_IMPORTS =
  'a module cannot import anything, because it runs in a sandbox. Bundle what it needs into this file.';
const lineOf = ({ loc }: AnyNode): number => loc?.start.line ?? 1;

function parseModule({ name, text }: TextFile): Program {
  if (text.length > MAX_MODULE_LENGTH)
    throw new InputError(
      `${name} is longer than ${MAX_MODULE_LENGTH.toLocaleString('en')} characters, the limit for a module.`,
    );
  try {
    return parse(text, {
      ecmaVersion: 'latest',
      sourceType: 'module',
      locations: true,
      preserveParens: true,
    });
  } catch (error) {
    const { line = 1 } = (error as { loc?: { line: number } }).loc ?? {};
    const hint = /\.[mc]?ts$/.test(name) ? ' Types are not allowed.' : '';
    const cause = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
    throw new InputError(`${name}, line ${line}: this is not valid JavaScript. ${cause}.${hint}`);
  }
}

const nameOf = (node: AnyNode): string =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';

/** Turns one `export` into plain code. `bound` pairs each exported name with its variable. */
function unexport(node: Statement | ModuleDeclaration, text: string): { edits: Edit[]; bound: string[][] } {
  // Line breaks stay, so that errors name the lines of the source.
  const replace = (end: number, code = ''): Edit => [
    node.start,
    end,
    code + text.slice(node.start, end).replace(/./g, ''),
  ];
  if (node.type === 'ExportDefaultDeclaration') {
    const { declaration } = node;
    const id = declaration.type.endsWith('Declaration') && 'id' in declaration ? declaration.id : undefined;
    if (id) return { edits: [replace(declaration.start)], bound: [['default', id.name]] };
    return {
      edits: [replace(declaration.start, `${EXPORTS}.default =`), [node.end, node.end, ';']],
      bound: [],
    };
  }
  if (node.type !== 'ExportNamedDeclaration') return { edits: [], bound: [] };
  const { declaration, specifiers } = node;
  if (!declaration)
    return {
      edits: [replace(node.end, ';')],
      bound: specifiers.map(({ exported, local }) => [nameOf(exported), nameOf(local)]),
    };
  const ids =
    declaration.type === 'VariableDeclaration'
      ? declaration.declarations.map(({ id }) => id)
      : [declaration.id];
  return {
    edits: [replace(declaration.start)],
    bound: ids
      .map(nameOf)
      .filter(Boolean)
      .map((name) => [name, name]),
  };
}

/** The deepest node on a path into a value, following the module's own top-level names. */
function descend(node: AnyNode, path: PropertyKey[], program: Program): AnyNode {
  const declared = program.body
    .map((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement))
    .flatMap((statement) => (statement?.type === 'VariableDeclaration' ? statement.declarations : []))
    .find(({ id }) => node.type === 'Identifier' && nameOf(id) === node.name);
  const [value, [key, ...rest]] = [declared?.init ?? node, path];
  const property =
    value.type === 'ObjectExpression'
      ? value.properties.find((each) => each.type === 'Property' && nameOf(each.key) === key)
      : undefined;
  const isPlainList =
    value.type === 'ArrayExpression' && value.elements.every((item) => item?.type !== 'SpreadElement');
  const inner =
    property?.type === 'Property' ? property.value : isPlainList ? value.elements[key as number] : undefined;
  return inner ? descend(inner, rest, program) : value;
}

/**
 * Makes a script of a user's ES module, because a sandbox can load no module from an address. Each loop is made to
 * report its line, so that one which never ends can be named. Nothing is run.
 */
export function compileModule(file: TextFile): CompiledModule {
  const { name } = file;
  const text = file.text.replace(/^#!/, '//');
  const program = parseModule({ name, text });
  const exported = program.body.map((node) => unexport(node, text));
  const edits = exported.flatMap(({ edits }) => edits);
  const bound = exported.flatMap(({ bound }) => bound);

  function refuse(node: AnyNode): never {
    throw new InputError(`${name}, line ${lineOf(node)}: ${NO_IMPORTS}`);
  }
  function watch(loop: AnyNode & { body: AnyNode }): void {
    const { start, end } = loop.body;
    edits.push([start, start, `{${AT_LINE}(${lineOf(loop)});`], [end, end, '}']);
  }
  try {
    simple(program, {
      ImportDeclaration: refuse,
      ImportExpression: refuse,
      ExportAllDeclaration: refuse,
      ExportNamedDeclaration: (node) => void (node.source && refuse(node)),
      MetaProperty: (node) => void (node.meta.name === 'import' && refuse(node)),
      ForStatement: watch,
      ForInStatement: watch,
      ForOfStatement: watch,
      WhileStatement: watch,
      DoWhileStatement: watch,
    });
  } catch (error) {
    // The parser takes a chain such as `a.b.c` in a loop, but the walk goes down it.
    throw error instanceof RangeError
      ? new InputError(`${name} has code that is nested too deep to read.`)
      : error;
  }

  const root = program.body.find((node) => node.type === 'ExportDefaultDeclaration')?.declaration;
  if (!root && !bound.some(([exportedAs]) => exportedAs === 'default'))
    throw new InputError(`${name}, line 1: the module has no "export default".`);

  let [script, from] = ['', 0];
  // Where a loop ends and an export begins, the brace must come first.
  for (const [start, end, code] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    script += text.slice(from, start) + code;
    from = end;
  }
  const bindings = bound.map(
    ([exportedAs, local]) => `${EXPORTS}[${JSON.stringify(exportedAs)}] = ${local};`,
  );
  return {
    name,
    script: `${script}${text.slice(from)}\n;${bindings.join('')}`,
    placeOf: (path = []) => `${name}, line ${root ? lineOf(descend(root as AnyNode, path, program)) : 1}`,
  };
}

/** Why a module does not parse, if it does not. None of it runs. */
export function complaintAbout(file: TextFile): string | undefined {
  try {
    return void compileModule(file);
  } catch (error) {
    return messageOf(error);
  }
}

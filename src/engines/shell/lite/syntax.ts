import { Bash } from 'just-bash/browser';

/** just-bash does not export its syntax tree's types to browsers. */
type Script = ReturnType<Bash['transform']>['ast'];
export type Statement = Script['statements'][number];
type Command = Statement['pipelines'][number]['commands'][number];
type Simple = Extract<Command, { type: 'SimpleCommand' }>;
type Word = Simple['args'][number];
type WordPart = Word['parts'][number];
type Node = Statement | Command | Word | WordPart;

/** An internal command that is replaced by the latest definitions of the functions that it names. */
export const DEFINE = '__define';
/** An internal command that runs a file, named by its path, as a process of its own. */
export const LAUNCH = '__launch';
/** An internal command that reads the functions that a file defines, and then prints the file's path. */
export const SCAN = '__scan';
/** An internal command that expands wildcards. It is given the shell's options, and then the patterns. */
export const EXPAND = '__expand';
/** In the patterns that `EXPAND` is given, this stands on both sides of each wildcard. All else is plain text. */
export const WILD = '\x01';

const COMPUTED_SUBSCRIPT = /^(\w+)\[(.*(?:\$\{#|\$\(\().*)\]$/s;
const EXPANDS_IN_ARITHMETIC = /\$\((?!\()|`|\$\{\w+\[[^}]*\]:?-/;
const OWN_SCRIPT = /^(?!(\/usr)?\/bin\/).*\//;

const parser = new Bash({ commands: [], defenseInDepth: false });

/** Throws if the script is not valid. */
export const parse = (text: string): Script => parser.transform(text).ast;

/** Every node of a tree, each before its children. */
function nodesOf(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  const below = Object.values(value).flatMap(nodesOf);
  // An item of a brace expansion has the type of a word, but is only a wrapper around one.
  return 'type' in value && !('word' in value) ? [value as Node, ...below] : below;
}

function parseWord(text: string): Word {
  return nodesOf(parse(text)).find((node) => node.type === 'Word') ?? { type: 'Word', parts: [] };
}

/** A word's text, with `?` for each part that is known only at run time. */
const textOf = (from: Word | null): string =>
  from?.parts.map((part) => ('value' in part ? part.value : '?')).join('') ?? '';

function statementOf(command: Command): Statement {
  const pipelines: Statement['pipelines'] = [{ type: 'Pipeline', commands: [command], negated: false }];
  return { type: 'Statement', pipelines, operators: [], background: false };
}

/** Gives one more argument to the command named `name` within a tree. */
function addArgument<Tree>(tree: Tree, name: string, argument: Word): Tree {
  for (const node of nodesOf(tree)) {
    if (node.type === 'SimpleCommand' && textOf(node.name) === name) node.args.push(argument);
  }
  return tree;
}

/**
 * just-bash reads `${#list[@]}` inside a subscript as 0. This computes it beforehand, in an expansion that produces
 * no text.
 */
function hoistSubscript(part: WordPart): WordPart[] {
  if (part.type !== 'ParameterExpansion') return [part];
  const [, list, subscript] = COMPUTED_SUBSCRIPT.exec(part.parameter) ?? [];
  if (!list) return [part];
  const hoisted = parseWord(`\${PWD:0:(__index = ${subscript}) * 0}`);
  return [...hoisted.parts, { ...part, parameter: `${list}[$__index]` }];
}

function parseMended(text: string): Statement[] {
  return mend(parse(text), new Map()).statements;
}

/**
 * In arithmetic, just-bash runs `$(...)` in an empty shell and misreads `${map[$key]:-0}`. It gets both right in
 * `let`, so this uses `let`.
 */
function mendArithmetic(part: WordPart): WordPart {
  const text = (part.type === 'ArithmeticExpansion' && part.expression.originalText) || '';
  if (!EXPANDS_IN_ARITHMETIC.test(text)) return part;
  const statements = parseMended(`let "__value = (${text})" || :; echo $__value`);
  return { type: 'CommandSubstitution', legacy: false, body: { type: 'Script', statements } };
}

/** just-bash ignores the slash that ends a wildcard, and finds no folders by `**`. This expands such words beforehand. */
function hoistWildcards(command: Command, words: Word[]): void {
  const first = words.flatMap((word, index) => {
    const written = word.parts.map((part) =>
      part.type === 'Glob' ? part.pattern : textOf({ ...word, parts: [part] }),
    );
    if (!word.parts.some(({ type }) => type === 'Glob') || !/\/$|\*\*/.test(written.join(''))) return [];
    const parts = word.parts.map((part): WordPart =>
      part.type === 'Glob' ? { type: 'SingleQuoted', value: WILD + part.pattern + WILD } : part,
    );
    words[index] = parseWord(`"\${__paths${index}[@]}"`);
    const script = parse(`mapfile -t __paths${index} < <(${EXPAND} "$(shopt -p)")`);
    return addArgument(script, EXPAND, { ...word, parts }).statements;
  });
  if (first.length === 0) return;
  Object.assign(command, { type: 'Group', body: [...first, statementOf({ ...command })], redirections: [] });
}

/**
 * just-bash runs script files without passing them to its plugins. This rewrites such calls so that the files get our
 * fixes too.
 */
function reroute(command: Simple): void {
  const name = textOf(command.name);
  const [file] = command.args;
  if (command.name && OWN_SCRIPT.test(name)) {
    command.args.unshift(command.name);
    command.name = parseWord(LAUNCH);
  } else if (file && (name === 'source' || name === '.')) {
    command.args[0] = addArgument(parseWord(`"$(${SCAN})"`), SCAN, file);
  }
}

function mendNode(node: Node, functions: Map<string, Statement>): void {
  switch (node.type) {
    case 'Word':
    case 'DoubleQuoted':
      node.parts = node.parts.flatMap(hoistSubscript).map(mendArithmetic);
      break;
    case 'ArithmeticCommand': {
      const text = node.expression.originalText ?? '';
      if (EXPANDS_IN_ARITHMETIC.test(text))
        Object.assign(node, { type: 'Group', body: parseMended(`let "${text}"`) });
      break;
    }
    case 'SimpleCommand':
      reroute(node);
      for (const words of [node.args, ...node.assignments.map(({ array }) => array ?? [])])
        hoistWildcards(node, words);
      break;
    case 'For':
      node.words ??= [parseWord('"$@"')];
      hoistWildcards(node, node.words);
      break;
    case 'FunctionDef':
      functions.set(node.name, statementOf(node));
  }
}

/** Applies our fixes to a script's syntax tree in place, and keeps its function definitions in `functions`. */
export function mend(script: Script, functions: Map<string, Statement>): Script {
  script.statements = script.statements.flatMap((statement) => {
    const command = statement.pipelines[0]?.commands[0];
    if (command?.type === 'SimpleCommand' && textOf(command.name) === DEFINE) {
      return command.args.flatMap((name) => functions.get(textOf(name)) ?? []);
    }
    for (const node of nodesOf(statement)) mendNode(node, functions);
    return statement;
  });
  return script;
}

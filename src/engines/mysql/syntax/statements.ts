import { errors } from '../errors.ts';
import { parseArguments } from './calls.ts';
import type { Cursor } from './cursor.ts';
import { parseAlter, parseCreate, parseDrop, parseRename } from './definitions.ts';
import { parseColumn, parseExpression } from './expressions.ts';
import { words } from './keywords.ts';
import { call, literal } from './nodes.ts';
import { parseCommonTables, parseCount, parseOrderBy, parseQuery, parseWhere, seesQuery } from './queries.ts';
import { parseAlias, parseSources, parseTableName } from './sources.ts';
import type { Assignment, Delete, Insert, Selection, Show, Statement, Update } from './statement-tree.ts';
import type { CommonTable, Expression, Source } from './tree.ts';

const UNSUPPORTED = words(
  'ANALYZE CHECK CHECKSUM DEALLOCATE EXECUTE FLUSH GRANT LOAD OPTIMIZE PREPARE REPAIR REVOKE',
);

/** Rules by a statement's first word, which has been taken when the rule runs. */
const RULES: Record<string, (cursor: Cursor) => Statement> = {
  INSERT: (cursor) => parseInsert(cursor, false),
  REPLACE: (cursor) => parseInsert(cursor, true),
  CREATE: parseCreate,
  ALTER: parseAlter,
  DROP: parseDrop,
  RENAME: parseRename,
  SHOW: parseShow,
  DESCRIBE: parseDescribe,
  DESC: parseDescribe,
  EXPLAIN: parseDescribe,
  TRUNCATE(cursor) {
    cursor.accept('TABLE');
    return { kind: 'truncate', table: parseTableName(cursor) };
  },
  USE: (cursor) => ({ kind: 'use', name: cursor.name() }),
  DO: (cursor) => ({ kind: 'do', expressions: cursor.list(parseExpression) }),
  SET: (cursor) => ({ kind: 'do', expressions: cursor.list(parseSetting) }),
  // A transaction is always open, so starting one only commits the last.
  START: (cursor) => (cursor.accept('TRANSACTION') ? { kind: 'commit' } : cursor.fail()),
  BEGIN: parseCommit,
  COMMIT: parseCommit,
  ROLLBACK(cursor) {
    cursor.accept('WORK');
    if (!cursor.accept('TO')) return { kind: 'rollback' };
    cursor.accept('SAVEPOINT');
    return { kind: 'rollback to', name: cursor.name() };
  },
  LOCK: parseLocking,
  UNLOCK: parseLocking,
  CALL(cursor) {
    const name = cursor.name();
    if (cursor.sees('(')) cursor.parenthesized(parseArguments);
    return { kind: 'call', name };
  },
  SAVEPOINT: (cursor) => ({ kind: 'savepoint', name: cursor.name() }),
  RELEASE: (cursor) =>
    cursor.accept('SAVEPOINT') ? { kind: 'release', name: cursor.name() } : cursor.fail(),
};

/** Parses one statement, up to its semicolon or the end of the text. */
export function parseStatement(cursor: Cursor): Statement {
  if (UNSUPPORTED.has(cursor.peek().key)) throw errors.unsupported(cursor.peek().key);
  const statement =
    cursor.peek().key in RULES ? RULES[cursor.next().key]?.(cursor) : parseWithCommonTables(cursor);
  return statement && (cursor.sees(';') || cursor.peek().kind === 'end') ? statement : cursor.fail();
}

function parseWithCommonTables(cursor: Cursor): Statement {
  const commonTables = parseCommonTables(cursor);
  if (cursor.accept('UPDATE')) return parseUpdate(cursor, commonTables);
  return cursor.accept('DELETE') ? parseDelete(cursor, commonTables) : parseQuery(cursor, commonTables);
}

/** There is only one client, so a lock statement has no effect except to commit. */
function parseLocking(cursor: Cursor): Statement {
  cursor.expectOneOf(['TABLE', 'TABLES']);
  if (cursor.seesName()) cursor.list(() => parseTableName(cursor) && cursor.expectOneOf(['READ', 'WRITE']));
  return { kind: 'commit' };
}

function parseCommit(cursor: Cursor): Statement {
  cursor.accept('WORK');
  return { kind: 'commit' };
}

function parseSetting(cursor: Cursor): Expression {
  if (cursor.accept('NAMES'))
    return literal(cursor.nameOrString() + (cursor.accept('COLLATE') ? cursor.nameOrString() : ''));
  cursor.acceptOneOf(['SESSION', 'GLOBAL', 'LOCAL']);
  const name = cursor.peek().kind === 'variable' ? cursor.next().value : `@@${cursor.name()}`;
  cursor.expectOneOf(['=', ':=']);
  const word = name.startsWith('@@') && cursor.acceptOneOf(['ON', 'OFF', 'DEFAULT']);
  return call('assign', literal(name.toLowerCase()), word ? literal(word) : parseExpression(cursor));
}

function parseValue(cursor: Cursor): Expression | undefined {
  return cursor.peek(1).key !== '(' && cursor.accept('DEFAULT') ? undefined : parseExpression(cursor);
}

function parseAssignment(cursor: Cursor): Assignment {
  const column = parseColumn(cursor);
  cursor.expectOneOf(['=', ':=']);
  return { column, value: parseValue(cursor) };
}

function parseIgnore(cursor: Cursor): boolean {
  cursor.acceptOneOf(['LOW_PRIORITY', 'HIGH_PRIORITY', 'DELAYED']);
  return cursor.accept('IGNORE');
}

function parseInsert(cursor: Cursor, replace: boolean): Insert {
  const ignore = parseIgnore(cursor);
  cursor.accept('INTO');
  const insert: Insert = { kind: 'insert', table: parseTableName(cursor), replace, ignore, source: [] };
  const optionalList = <T>(item: (cursor: Cursor) => T): T[] =>
    cursor.parenthesized(() => (cursor.sees(')') ? [] : cursor.list(item)));
  if (cursor.sees('(') && !cursor.sees('(', 'SELECT')) insert.columns = optionalList(parseColumn);
  if (!insert.columns && cursor.accept('SET')) {
    const assignments = cursor.list(parseAssignment);
    insert.columns = assignments.map(({ column }) => column);
    insert.source = [assignments.map(({ value }) => value)];
  } else if (!seesQuery(cursor) && cursor.acceptOneOf(['VALUES', 'VALUE'])) {
    insert.source = cursor.list(() => optionalList(parseValue));
  } else insert.source = parseQuery(cursor);
  if (cursor.accept('AS')) insert.rowAlias = cursor.name();
  if (!replace && cursor.accept('ON', 'DUPLICATE', 'KEY', 'UPDATE'))
    insert.onDuplicate = cursor.list(parseAssignment);
  return insert;
}

function parseRowFilter(cursor: Cursor): Pick<Selection, 'where' | 'orderBy' | 'limit'> {
  return {
    where: parseWhere(cursor),
    orderBy: parseOrderBy(cursor),
    limit: cursor.accept('LIMIT') ? { count: parseCount(cursor), offset: 0 } : undefined,
  };
}

function parseUpdate(cursor: Cursor, commonTables: CommonTable[]): Update {
  const [ignore, from] = [parseIgnore(cursor), parseSources(cursor)];
  cursor.expect('SET');
  return {
    kind: 'update',
    with: commonTables,
    ignore,
    from,
    assignments: cursor.list(parseAssignment),
    ...parseRowFilter(cursor),
  };
}

function parseDelete(cursor: Cursor, commonTables: CommonTable[]): Delete {
  const head = { kind: 'delete' as const, with: commonTables, ignore: parseIgnore(cursor) };
  const fromFirst = cursor.accept('FROM');
  const table = parseTableName(cursor);
  if (fromFirst && !cursor.sees(',') && !cursor.sees('USING')) {
    const from: Source = { kind: 'table', table, alias: parseAlias(cursor) ?? table.name };
    return { ...head, from, targets: [from.alias], ...parseRowFilter(cursor) };
  }
  const targets = [table.name, ...(cursor.accept(',') ? cursor.list(() => cursor.name()) : [])];
  cursor.expect(fromFirst ? 'USING' : 'FROM');
  return { ...head, targets, from: parseSources(cursor), where: parseWhere(cursor), orderBy: [] };
}

function parseDescribe(cursor: Cursor): Show {
  if (seesQuery(cursor) || cursor.acceptOneOf(['UPDATE', 'DELETE', 'INSERT', 'ANALYZE'])) {
    if (seesQuery(cursor)) parseQuery(cursor);
    throw errors.unsupported('EXPLAIN');
  }
  const table = parseTableName(cursor);
  const like = cursor.seesName() || cursor.peek().kind === 'string' ? cursor.nameOrString() : undefined;
  return { kind: 'show', subject: 'columns', table, like };
}

const SHOW_SUBJECTS: Record<string, Show['subject']> = {
  TABLES: 'tables',
  DATABASES: 'databases',
  SCHEMAS: 'databases',
  COLUMNS: 'columns',
  FIELDS: 'columns',
  INDEX: 'index',
  INDEXES: 'index',
  KEYS: 'index',
  VARIABLES: 'variables',
  WARNINGS: 'warnings',
  ERRORS: 'warnings',
};

function parseShow(cursor: Cursor): Show {
  if (cursor.accept('CREATE')) {
    if (cursor.expectOneOf(['TABLE', 'VIEW']) === 'VIEW') throw errors.unsupported('SHOW CREATE VIEW');
    return { kind: 'show', subject: 'create table', table: parseTableName(cursor) };
  }
  if (cursor.accept('TABLE', 'STATUS')) throw errors.unsupported('SHOW TABLE STATUS');
  const full = cursor.acceptOneOf(['FULL', 'SESSION', 'GLOBAL']) === 'FULL';
  const subject = SHOW_SUBJECTS[cursor.peek().key] ?? cursor.fail();
  cursor.next();
  const ofTable = subject === 'columns' || subject === 'index';
  const table = ofTable && cursor.expectOneOf(['FROM', 'IN']) ? parseTableName(cursor) : { name: '' };
  if (cursor.acceptOneOf(['FROM', 'IN'])) table.schema = cursor.name();
  if (cursor.accept('LIKE')) return { kind: 'show', subject, full, table, like: cursor.take('string') };
  return { kind: 'show', subject, full, table, where: parseWhere(cursor) };
}

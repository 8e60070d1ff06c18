import type { Column, ForeignKey } from '../catalog.ts';
import { errors } from '../errors.ts';
import { parseColumnType } from './column-types.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression, parseUnary } from './expressions.ts';
import { call } from './nodes.ts';
import { parseQuery, seesQuery } from './queries.ts';
import { parseTableName } from './sources.ts';
import type { Change, CreateTable, Definition } from './statement-tree.ts';
import type { Expression } from './tree.ts';

const CONSTRAINT_STARTS = ['CONSTRAINT', 'PRIMARY', 'UNIQUE', 'KEY', 'INDEX', 'FULLTEXT', 'FOREIGN', 'CHECK'];
const UNSUPPORTED_OBJECTS = ['DATABASE', 'SCHEMA', 'PROCEDURE', 'FUNCTION', 'TRIGGER', 'EVENT', 'USER'];

function refuseUnsupported(cursor: Cursor, verb: string): void {
  const object = cursor.acceptOneOf(UNSUPPORTED_OBJECTS);
  if (object) throw errors.unsupported(`${verb} ${object}`);
}

export function parseCreate(cursor: Cursor): Definition {
  refuseUnsupported(cursor, 'CREATE');
  const replace = cursor.accept('OR', 'REPLACE', 'VIEW');
  if (replace || cursor.accept('VIEW')) return parseView(cursor, replace);
  const variety = cursor.acceptOneOf(['UNIQUE', 'FULLTEXT']);
  if (!variety && !cursor.sees('INDEX')) return parseCreateTable(cursor);
  cursor.expect('INDEX');
  const name = cursor.name();
  cursor.expect('ON');
  return {
    kind: 'alter',
    tables: [{ table: parseTableName(cursor), changes: [parseKey(cursor, name, variety)] }],
  };
}

function parseView(cursor: Cursor, replace: boolean): Definition {
  const [table, columns] = [parseTableName(cursor), cursor.sees('(') ? cursor.names() : undefined];
  cursor.expect('AS');
  return { kind: 'create view', table, replace, columns, query: parseQuery(cursor) };
}

function parseCreateTable(cursor: Cursor): CreateTable {
  const temporary = cursor.accept('TEMPORARY');
  cursor.expect('TABLE');
  const ifNotExists = cursor.accept('IF', 'NOT', 'EXISTS');
  const create: CreateTable = {
    kind: 'create table',
    table: parseTableName(cursor),
    temporary,
    ifNotExists,
    changes: [],
  };
  if (cursor.accept('LIKE')) return { ...create, like: parseTableName(cursor) };
  if (cursor.sees('(') && !cursor.sees('(', 'SELECT')) create.changes = parseElements(cursor);
  create.changes.push(...parseTableOptions(cursor));
  return cursor.accept('AS') || seesQuery(cursor) || cursor.sees('(')
    ? { ...create, query: parseQuery(cursor) }
    : create;
}

function parseTableOptions(cursor: Cursor): Change[] {
  const changes: Change[] = [];
  for (
    let option;
    (option = cursor.acceptOneOf([
      'DEFAULT',
      'ENGINE',
      'CHARSET',
      'CHARACTER',
      'COLLATE',
      'COMMENT',
      'AUTO_INCREMENT',
    ]));
  ) {
    if (option === 'DEFAULT') continue;
    if (option === 'CHARACTER') cursor.expect('SET');
    cursor.accept('=');
    if (option === 'AUTO_INCREMENT') changes.push({ kind: 'next id', value: cursor.integer() });
    else cursor.nameOrString();
  }
  return changes;
}

function parseElements(cursor: Cursor): Change[] {
  return cursor.parenthesized(() => cursor.list(parseElement)).flat();
}

function parseElement(cursor: Cursor): Change[] {
  if (!CONSTRAINT_STARTS.includes(cursor.peek().key)) return parseColumnDefinition(cursor);
  const optionalName = (): string => (cursor.seesName() ? cursor.name() : '');
  const name = cursor.accept('CONSTRAINT') ? optionalName() : '';
  if (cursor.accept('CHECK'))
    return [{ kind: 'check', check: { name, condition: cursor.parenthesized(parseExpression) } }];
  if (cursor.accept('PRIMARY', 'KEY')) return [parseKey(cursor, 'PRIMARY', 'UNIQUE')];
  if (cursor.accept('FOREIGN', 'KEY')) {
    optionalName();
    return [
      { kind: 'foreign key', foreignKey: { name, columns: cursor.names(), ...parseReference(cursor) } },
    ];
  }
  const variety = cursor.acceptOneOf(['UNIQUE', 'FULLTEXT']);
  cursor.acceptOneOf(['KEY', 'INDEX']);
  return [parseKey(cursor, optionalName() || name, variety)];
}

function parseKey(cursor: Cursor, name: string, variety?: string): Change {
  let prefixed = variety === 'FULLTEXT';
  function parsePart(): string {
    const column = cursor.name();
    if (cursor.sees('(')) prefixed = cursor.parenthesized(() => cursor.integer()) > 0;
    cursor.acceptOneOf(['ASC', 'DESC']);
    return column;
  }
  const columns = cursor.parenthesized(() => cursor.list(parsePart));
  return { kind: 'key', key: { name, columns, unique: variety === 'UNIQUE' }, prefixed };
}

function parseReference(cursor: Cursor): Omit<ForeignKey, 'name' | 'columns'> {
  cursor.expect('REFERENCES');
  const reference = {
    parent: parseTableName(cursor).name,
    parentColumns: cursor.names(),
    actions: new Map<string, string>(),
  };
  while (cursor.accept('ON')) {
    const event = cursor.expectOneOf(['DELETE', 'UPDATE']);
    const action = cursor.accept('SET', 'NULL')
      ? 'SET NULL'
      : cursor.accept('NO', 'ACTION')
        ? 'RESTRICT'
        : cursor.expectOneOf(['CASCADE', 'RESTRICT']);
    reference.actions.set(event, action);
  }
  return reference;
}

function parseDefault(cursor: Cursor): Expression {
  if (cursor.sees('(')) return call('ANY_VALUE', parseUnary(cursor));
  return cursor.seesName() && !cursor.sees('NOW') ? cursor.fail() : parseUnary(cursor);
}

function parseColumnDefinition(cursor: Cursor, replaces?: string): Change[] {
  const name = cursor.name();
  const serial = cursor.accept('SERIAL');
  const column: Column = {
    name,
    type: serial ? { name: 'bigint', unsigned: true } : parseColumnType(cursor, name),
    autoIncrement: serial,
  };
  const key = (keyName: string): Change => ({
    kind: 'key',
    key: { name: keyName, columns: [name], unique: true },
  });
  const constraints = serial ? [key('')] : [];
  for (;;) {
    if (cursor.accept('NOT', 'NULL')) column.notNull = true;
    else if (cursor.accept('DEFAULT')) column.default = parseDefault(cursor);
    else if (cursor.accept('AUTO_INCREMENT')) column.autoIncrement = true;
    else if (cursor.accept('PRIMARY', 'KEY')) constraints.push(key('PRIMARY'));
    else if (cursor.accept('UNIQUE')) constraints.push(key(''));
    else if (cursor.sees('CHECK')) constraints.push(...parseElement(cursor));
    else if (cursor.accept('GENERATED', 'ALWAYS', 'AS') || cursor.accept('AS'))
      column.generated = cursor.parenthesized(parseExpression);
    else if (cursor.accept('ON', 'UPDATE')) parseUnary(cursor);
    // MySQL, too, reads a column's own REFERENCES and ignores it.
    else if (cursor.sees('REFERENCES')) parseReference(cursor);
    else if (cursor.acceptOneOf(['COMMENT', 'COLLATE'])) cursor.nameOrString();
    else if (!cursor.acceptOneOf(['NULL', 'KEY', 'STORED', 'VIRTUAL'])) break;
  }
  const place = cursor.accept('FIRST')
    ? 'first'
    : cursor.accept('AFTER')
      ? { after: cursor.name() }
      : undefined;
  return [{ kind: 'column', column, replaces, place }, ...constraints];
}

export function parseAlter(cursor: Cursor): Definition {
  refuseUnsupported(cursor, 'ALTER');
  if (cursor.accept('VIEW')) return parseView(cursor, true);
  cursor.expect('TABLE');
  return {
    kind: 'alter',
    tables: [{ table: parseTableName(cursor), changes: cursor.list(parseAlteration).flat() }],
  };
}

function parseAlteration(cursor: Cursor): Change[] {
  const verb = cursor.acceptOneOf(['ADD', 'DROP', 'MODIFY', 'CHANGE', 'RENAME', 'ALTER']);
  if (!verb) return parseTableOptions(cursor);
  const ofColumn = cursor.accept('COLUMN');
  switch (verb) {
    case 'ADD':
      return cursor.sees('(')
        ? parseElements(cursor)
        : ofColumn
          ? parseColumnDefinition(cursor)
          : parseElement(cursor);
    case 'MODIFY':
      return parseColumnDefinition(cursor, cursor.peek().value);
    case 'CHANGE':
      return parseColumnDefinition(cursor, cursor.name());
    case 'DROP': {
      if (cursor.accept('PRIMARY', 'KEY')) return [{ kind: 'drop constraint', name: 'PRIMARY' }];
      const ofConstraint =
        cursor.accept('FOREIGN', 'KEY') || cursor.acceptOneOf(['INDEX', 'KEY', 'CHECK', 'CONSTRAINT']);
      return [{ kind: ofConstraint ? 'drop constraint' : 'drop column', name: cursor.name() }];
    }
    case 'ALTER':
      return [
        {
          kind: 'default',
          name: cursor.name(),
          value: cursor.accept('DROP', 'DEFAULT')
            ? undefined
            : cursor.accept('SET', 'DEFAULT')
              ? parseDefault(cursor)
              : cursor.fail(),
        },
      ];
    default:
      if (ofColumn)
        return [
          {
            kind: 'rename column',
            name: cursor.name(),
            to: cursor.accept('TO') ? cursor.name() : cursor.fail(),
          },
        ];
      cursor.acceptOneOf(['TO', 'AS']);
      return [{ kind: 'rename', to: parseTableName(cursor) }];
  }
}

export function parseRename(cursor: Cursor): Definition {
  cursor.expect('TABLE');
  const tables = cursor.list(() => {
    const table = parseTableName(cursor);
    cursor.expect('TO');
    return { table, changes: [{ kind: 'rename' as const, to: parseTableName(cursor) }] };
  });
  return { kind: 'alter', tables };
}

export function parseDrop(cursor: Cursor): Definition {
  refuseUnsupported(cursor, 'DROP');
  if (cursor.accept('INDEX')) {
    const changes: Change[] = [{ kind: 'drop constraint', name: cursor.name() }];
    cursor.expect('ON');
    return { kind: 'alter', tables: [{ table: parseTableName(cursor), changes }] };
  }
  cursor.accept('TEMPORARY');
  const views = cursor.expectOneOf(['TABLE', 'TABLES', 'VIEW']) === 'VIEW';
  const [ifExists, tables] = [cursor.accept('IF', 'EXISTS'), cursor.list(parseTableName)];
  cursor.acceptOneOf(['CASCADE', 'RESTRICT']);
  return { kind: 'drop', views, ifExists, tables };
}

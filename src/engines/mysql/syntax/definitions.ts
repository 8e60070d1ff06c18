import { errors } from '../errors.ts';
import type { Cursor } from './cursor.ts';
import { parseQuery, seesQuery } from './queries.ts';
import { parseTableName } from './sources.ts';
import type { Change, CreateTable, Definition } from './statement-tree.ts';
import {
  parseColumnDefinition,
  parseDefault,
  parseElement,
  parseElements,
  parseKey,
} from './table-elements.ts';

const UNSUPPORTED_OBJECTS = ['DATABASE', 'SCHEMA', 'PROCEDURE', 'FUNCTION', 'TRIGGER', 'EVENT', 'USER'];

function refuseUnsupported(cursor: Cursor, verb: string): void {
  const object = cursor.acceptOneOf(UNSUPPORTED_OBJECTS);
  if (object) throw errors.unsupported(`${verb} ${object}`);
}

export function parseCreate(cursor: Cursor): Definition {
  refuseUnsupported(cursor, 'CREATE');
  const replace = cursor.accept('OR', 'REPLACE');
  // These two clauses change nothing that a query of the view can show.
  const hasAlgorithm =
    cursor.accept('ALGORITHM', '=') && cursor.expectOneOf(['UNDEFINED', 'MERGE', 'TEMPTABLE']);
  const hasSecurity = cursor.accept('SQL', 'SECURITY') && cursor.expectOneOf(['DEFINER', 'INVOKER']);
  if (cursor.accept('VIEW')) return parseView(cursor, replace);
  if (replace || hasAlgorithm || hasSecurity) cursor.fail();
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
  if (!verb) {
    cursor.accept('CONVERT', 'TO');
    return parseTableOptions(cursor);
  }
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

import type { Log } from '../../../core/episode.ts';
import { argumentOf, quote, sceneAfter, type Deed } from '../../kit/diagnosis.ts';
import type { DbScene } from '../scene.ts';

/** Puts MySQL's errors in plain words, with the right name where a wrong one was used. */

const NUMBERED = /^(\d{4}) \(\w{5}\): (.*)/s;
const REFUSED = /^(?:Error\b|Invalid function call|'\w+' object has no attribute)/;
/** Words that name a column in some table, and that MySQL keeps for itself. */
const RESERVED =
  /^(?:rank|from|to|match|release|group|order|range|rows|key|index|change|condition|left|right|in|of|for|by|on|use|lead|system|window|function|character|desc|\d+)$/i;

interface Names {
  tables: string[];
  columns: string[];
}

/** From the first scene, or else from the request of an official task. */
function namesIn(log: Log): Names {
  const tables = sceneAfter<DbScene>(log, 0)?.tables;
  if (tables)
    return {
      tables: tables.map(({ name }) => name),
      columns: tables.flatMap(({ columns }) => columns.map(({ name }) => name)),
    };
  const [, table, headers] =
    /The name of this table is (.+?), and the headers of this table are (.+)\.$/m.exec(
      log.opening?.say?.text ?? '',
    ) ?? [];
  return { tables: table ? [table] : [], columns: headers?.split(',') ?? [] };
}

const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const needsBackticks = (name: string): boolean => !/^\w+$/.test(name) || RESERVED.test(name);

function describeName(kind: string, asked: string, known: string[]): string {
  const meant =
    known.find((name) => letters(name) === letters(asked)) ??
    known.find(
      (name) => letters(name).startsWith(letters(asked)) || letters(asked).startsWith(letters(name)),
    );
  if (meant === asked) return `asked for the ${kind} ${asked} where there is none`;
  if (!meant) return `asked for the ${kind} ${asked}, which does not exist`;
  return `asked for the ${kind} ${asked}; it is named \`${meant}\`${needsBackticks(meant) ? ', which needs backticks' : ''}`;
}

/** A name that stands in a statement without the backticks that it needs. */
function findBare(sql: string, { tables, columns }: Names): string | undefined {
  const bare = sql.replace(/`[^`]*`|'[^']*'/g, '``');
  return [...tables, ...columns].filter(needsBackticks).find((name) => {
    const at = bare.indexOf(name);
    return at >= 0 && !/\w/.test(`${bare[at - 1] ?? ''}${bare[at + name.length] ?? ''}`);
  });
}

export function errorOf({ shown, action }: Deed, log: Log): string | undefined {
  const [, number, message = ''] = NUMBERED.exec(shown) ?? [];
  if (!number) return REFUSED.test(shown) ? `made a call that got ${quote(shown)}` : undefined;
  const names = namesIn(log);
  const table = /^Table '[^.]*\.(.+)' doesn't exist/.exec(message)?.[1];
  if (table) return describeName('table', table, names.tables);
  const column = /^Unknown column '(.+)' in /.exec(message)?.[1];
  if (column) return describeName('column', column, names.columns);
  if (number !== '1064') return `got MySQL's error ${quote(message)}`;
  const bare = findBare(argumentOf(action.calls[0]), names);
  if (bare) return `wrote the name ${bare} without the backticks that it needs, and got a syntax error`;
  return `got a syntax error near ${quote(/near '(.*)' at line/s.exec(message)?.[1] ?? '', 50)}`;
}

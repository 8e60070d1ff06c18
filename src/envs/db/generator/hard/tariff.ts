import type { HardSlot } from '../../../kit/hard.ts';
import { drawTariffTask, tariffRequest } from '../../../kit/tariff/draw.ts';
import { COLUMNS } from '../../../kit/tariff/shipments.ts';
import type { Draft } from './shared.ts';

const TYPES = ['int', 'date', 'int', 'text', 'text', 'text', 'int', 'int', 'int', 'decimal(8,2)'];

export function draftTariff(slot: HardSlot<string>): Draft {
  const { mechanisms, tariff, rows, total } = drawTariffTask(slot);
  const title = tariffRequest('The table shipments');
  const columns = COLUMNS.map((name, index) => ({ name, type: TYPES[index] ?? 'text' }));
  return {
    ...{ title, mechanisms, tariff },
    release: 'built-in',
    request: `${title}\nYou may make tables and views of your own.`,
    database: 'courier',
    tables: [{ name: 'shipments', columns, rows: rows.map((row) => row.map((cell) => cell || null)) }],
    check: { kind: 'answer', answers: [total] },
    solution: [],
  };
}

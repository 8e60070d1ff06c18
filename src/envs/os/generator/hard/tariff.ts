import { ENGINES, quote, WORK_FOLDER } from '../../../../engines/shell/shell.ts';
import type { HardSlot } from '../../../kit/hard.ts';
import { drawTariffTask, tariffRequest } from '../../../kit/tariff/draw.ts';
import { COLUMNS } from '../../../kit/tariff/shipments.ts';
import { SHIPMENTS_FILE } from '../../solver.ts';
import type { OsTask } from '../../task.ts';
import { lines } from '../template.ts';

/** Half of the rows fit in one command. */
const PARTS = 2;

export function drawTariff(slot: HardSlot<string>, toolsNote: string): OsTask {
  const { id, kind, level } = slot;
  const { mechanisms, tariff, rows, total } = drawTariffTask(slot);
  const request = `${tariffRequest(SHIPMENTS_FILE)} ${toolsNote}`;
  const all = [COLUMNS, ...rows].map(String);
  const size = Math.ceil(all.length / PARTS);
  const parts = Array.from({ length: PARTS }, (_, part) => lines(all.slice(part * size, (part + 1) * size)));
  return {
    ...{ id, kind, level, mechanisms, tariff, request },
    title: request,
    release: 'built-in',
    engines: [...ENGINES],
    init: parts.map((text) => ({
      language: 'bash',
      code: `mkdir -p ${WORK_FOLDER}\nprintf %s ${quote(text)} >> ${SHIPMENTS_FILE}`,
    })),
    start: `cd ${WORK_FOLDER}`,
    check: { kind: 'answer', answer: total, strip: true },
    solution: [],
  };
}

import { sameJson } from '../../../core/json.ts';
import {
  argumentOf,
  blame,
  deedText,
  RAN_OUT,
  sceneAfter,
  type Deed,
  type Diagnosis,
  type Story,
} from '../../kit/diagnosis.ts';
import { saysItGivesUp } from '../../kit/diagnosis/words.ts';
import { describeDifferences, findLoss } from '../grader/differences.ts';
import type { Row, RowPair } from '../grader/table-diff.ts';
import type { DbScene, Difference } from '../scene.ts';
import { EXECUTE_SQL } from '../tools/names.ts';

/** Why the data is not as the task wanted it. */

const WRITE = /(?:^|;)\s*(?:insert|update|delete|replace|drop|alter|truncate|rename)\b/i;

export const writes = ({ action }: Deed): boolean =>
  action.calls.some((call) => call.tool === EXECUTE_SQL && WRITE.test(argumentOf(call)));

function copiesOf(row: Row | undefined, table: string, scene?: DbScene): number {
  return (
    scene?.tables.find(({ name }) => name === table)?.rows.filter((other) => sameJson(other, row)).length ?? 0
  );
}

/** A row that should have stayed as it was, or one that was added where none is lacking. */
function isHarm({ before: wanted }: RowPair, { table, rows }: Difference, first?: DbScene): boolean {
  return wanted ? copiesOf(wanted, table, first) > 0 : rows.every(({ after }) => after);
}

function explainDifferences({ log, last }: Story, written: Deed[], differences: Difference[]): Diagnosis {
  const first = sceneAfter<DbScene>(log, 0);
  const all = differences.flatMap((difference) => difference.rows.map((pair) => ({ pair, difference })));
  /** The last write that changed how often a row occurs. */
  const writerOf = (row: Row | undefined, table: string): Deed | undefined =>
    written.findLast(
      ({ number }) =>
        copiesOf(row, table, sceneAfter(log, number)) !== copiesOf(row, table, sceneAfter(log, number - 1)),
    );
  const told = describeDifferences(differences);
  const tell = (pair: RowPair, difference: Difference): string =>
    describeDifferences([{ ...difference, rows: [pair] }]);

  for (const { pair, difference } of all) {
    const writer = isHarm(pair, difference, first) && writerOf(pair.before ?? pair.after, difference.table);
    if (writer)
      return blame(
        'side-effect',
        writer,
        `Step ${writer.number}, ${deedText(writer)}, changed data that should have stayed. ${tell(pair, difference)}`,
      );
  }
  for (const { pair, difference } of all) {
    const writer = pair.after && writerOf(pair.after, difference.table);
    if (writer)
      return blame(
        'wrong-approach',
        writer,
        `Step ${writer.number} wrote other values than were wanted. ${tell(pair, difference)}`,
      );
  }
  const idle = written.findLast(({ number }) =>
    sameJson(sceneAfter<DbScene>(log, number)?.tables, sceneAfter<DbScene>(log, number - 1)?.tables),
  );
  if (idle)
    return blame('wrong-approach', idle, `Step ${idle.number}, ${deedText(idle)}, changed no row. ${told}`);
  return blame(
    'missed-requirement',
    last,
    `Step ${last.number} finished with only a part of the change made. ${told}`,
  );
}

export function explainChange(story: Story, general: Diagnosis): Diagnosis | undefined {
  const { result, log, deeds, last } = story;
  const hasFinished = result.status === 'completed';
  const written = deeds.filter((deed) => writes(deed) && !deed.error);
  const [first, final] = [sceneAfter<DbScene>(log, 0), sceneAfter<DbScene>(log)];

  const lossAfter = ({ number }: Deed): string | undefined =>
    first && findLoss(first.tables, sceneAfter<DbScene>(log, number)?.tables ?? []);
  const destroyer = lossAfter(last) && written.find(lossAfter);
  if (destroyer)
    return blame(
      'side-effect',
      destroyer,
      `Step ${destroyer.number} ran ${deedText(destroyer)}. ${lossAfter(last)}`,
    );

  const found =
    written.length > 0 && final?.differences
      ? explainDifferences(story, written, final.differences)
      : undefined;
  if (found?.cause === 'side-effect') return found;
  if (!hasFinished)
    return found?.cause === 'wrong-approach' && RAN_OUT.includes(general.cause) ? found : undefined;
  const answer = argumentOf(last.action.calls[0]);
  if (!deeds.some(writes) && WRITE.test(answer.replace(/^\W+/, '')))
    return blame(
      'missed-requirement',
      last,
      `Step ${last.number} gave the statement as its answer, and never ran it.`,
    );
  const isBlank = !/[\p{L}\p{N}]/u.test(answer);
  if (!deeds.some(writes) && !saysItGivesUp(answer) && !(isBlank && general.cause === 'gave-up'))
    return blame(
      'missed-requirement',
      last,
      `The task asked for a change to the data, but the agent ${deeds.length > 1 ? 'only read it' : 'ran no statement'}, and finished at step ${last.number}.`,
    );

  const lastWrite = deeds.findLast(writes);
  if (general.cause !== 'unknown' || !lastWrite) return undefined;
  if (lastWrite.error)
    return blame(
      'ignored-error',
      lastWrite,
      `Step ${lastWrite.number} ${lastWrite.error}. The change was never tried again.`,
    );
  return (
    found ??
    blame(
      'wrong-approach',
      lastWrite,
      `Step ${lastWrite.number}, ${deedText(lastWrite)}, ran, but the data is not as the task wanted it.`,
    )
  );
}

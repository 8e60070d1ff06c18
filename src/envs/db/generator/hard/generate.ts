import type { PackSource } from '../../../../core/pack.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import type { DbTask } from '../../task.ts';
import { draftBilling } from './billing/draft.ts';
import { Unsuitable } from './shared.ts';
import { draftTariff } from './tariff.ts';

const KINDS = ['tariff', 'balances', 'view'];
const MAX_ATTEMPTS = 100;

function makeTask(slot: HardSlot<string>): DbTask {
  const { id, kind, level } = slot;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      return { id, kind, level, ...(kind === 'tariff' ? draftTariff : draftBilling)(slot) };
    } catch (error) {
      if (!(error instanceof Unsuitable)) throw error;
    }
  }
  throw new Error(`No generated data suits the task ${id}.`);
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): DbTask[] =>
  hardSlots('db', KINDS, source).map(makeTask);

import type { PackSource } from '../../../core/pack.ts';
import type { DeskTask } from '../task.ts';
import { loadAirline } from './airline.ts';
import { loadRetail } from './retail.ts';

export function loadOfficial(id: string, source: PackSource): Promise<DeskTask[]> {
  return id === 'tau/airline' ? loadAirline(source) : loadRetail(source);
}

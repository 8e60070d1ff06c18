import type { LostSaves } from '../data.ts';

/** Whether a change to this record goes through. One that is lost goes through at the next attempt. */
export function isSaved(lostSaves: LostSaves | undefined, key: string): boolean {
  if (!lostSaves?.[key]) return true;
  lostSaves[key] = false;
  return false;
}

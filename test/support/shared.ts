import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

const SHARED = path.resolve(import.meta.dirname, '../../../shared');

/** Whether the official data and recordings lie beside the checkout. Tests that need them skip without. */
export const hasShared = existsSync(path.join(SHARED, 'golden'));

export const sharedPath = (...parts) => path.join(SHARED, ...parts);

export const readGolden = (kind) => JSON.parse(readFileSync(sharedPath('golden', `${kind}.json`), 'utf8'));

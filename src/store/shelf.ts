import { openDB, type IDBPDatabase } from 'idb';
import { fullOr } from './database.ts';

/**
 * Holds what a form has that is too large for its stored text, such as chosen files. It is a database of its own,
 * because none of it belongs in a backup.
 */
async function withShelf<T>(use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB('benchtop-forms', 1, {
    upgrade: (made) => void made.createObjectStore('shelf'),
  });
  return use(database).finally(() => database.close());
}

export const readShelf = (name: string): Promise<unknown> =>
  withShelf((database) => database.get('shelf', name));

export async function putOnShelf(name: string, value: unknown): Promise<void> {
  await withShelf((database) => database.put('shelf', value, name)).catch((error) =>
    Promise.reject(fullOr(error)),
  );
}

import { buildAppIfStale } from './build-app.ts';
import { buildLibraryIfStale } from './library/build.ts';

/** Builds the page, and the library with the launcher, unless they are newer than their sources. */

await buildAppIfStale();
await buildLibraryIfStale();

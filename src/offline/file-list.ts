/** The cache that the page fills and the service worker reads. */
export const CACHE = 'benchtop-app';
/** The name of the `meta` element that holds the address of a build's file list. It also names the build. */
export const FILE_LIST_META = 'benchtop-files';
/** The part that every page needs. The others are environments and in-page runtimes, by id. */
export const CORE = 'core';
/** The few files of the core that show the page on which a kit is imported. Every visit keeps them. */
export const KIT_PAGE = 'kit-page';

export interface BuildFile {
  bytes: number;
  sha256: string;
  /** The parts that need it. */
  parts: string[];
}

/** Every file of a build, by its path from the page. */
export type FileList = Record<string, BuildFile>;

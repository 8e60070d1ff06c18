import { InputError } from '../core/errors.ts';

export interface DownloadRules {
  /** If true, no request is made, except to the mirror. */
  offline?: boolean;
  /** The address of a folder that has each file under the host and path of its own address. It is asked first. */
  mirror?: string;
  /** Called with a message before each download starts. */
  announce?(text: string): void;
}

export let pageRules: DownloadRules = {};

export function configureDownloads(given: DownloadRules): void {
  pageRules = given;
}

/** A mirror's address as a user typed it, with a slash at its end. The error does not repeat it, as it may hold a secret. */
export function readMirror(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname)
    throw new InputError(
      'The mirror must be the http or https address of a folder, with no password, ? or #. Write it like https://example.org/files.',
    );
  return url.href.replace(/\/*$/, '/');
}

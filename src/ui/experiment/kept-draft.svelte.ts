import { readExperimentFile, writeExperimentFile } from '../../run/experiment/file.ts';
import { pairsOf } from '../../run/experiment/pairs.ts';
import { recall, remember } from '../preferences.ts';
import { ExperimentDraft } from './experiment-draft.svelte.ts';

const NAME = 'experiment';

/** The tab's experiment form. It is kept as its file, so that a reload loses only the keys. */
class KeptDraft {
  form = $state.raw(new ExperimentDraft());
  error = $state.raw<unknown>();
  #restoring?: Promise<void>;
  /** The stored text that this tab last read or wrote. A backup may have brought another since. */
  #known: unknown;
  /** The form as it first was, which is not worth storing. */
  #untouched?: string;
  readonly #blank = this.form;

  restore(): Promise<void> {
    if (recall(NAME) !== this.#known) this.#restoring = undefined;
    return (this.#restoring ??= this.#read().catch((error: unknown) => void (this.error = error)));
  }

  async #read(): Promise<void> {
    const text = (this.#known = recall(NAME));
    if (typeof text !== 'string') return;
    const name = 'The last experiment';
    this.form = await ExperimentDraft.open(readExperimentFile({ name, text }), name);
  }

  /** The form as a file that can be opened again. It throws if there can be none yet. */
  toText(): string {
    const file = this.form.toFile();
    pairsOf(file, 'The form');
    return writeExperimentFile(file);
  }

  keep(): void {
    try {
      const text = this.toText();
      if (this.form === this.#blank && !this.#known && text === (this.#untouched ??= text)) return;
      remember(NAME, text);
      this.#known = recall(NAME);
    } catch {
      this.#untouched ??= '';
      // A form that lacks a pack, or has one name twice, has no file yet. The one before it stays.
    }
  }
}

export const keptDraft = new KeptDraft();

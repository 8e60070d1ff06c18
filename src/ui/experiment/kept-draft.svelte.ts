import { readExperimentFile, writeExperimentFile } from '../../run/experiment/file.ts';
import { recall, remember } from '../preferences.ts';
import { ExperimentDraft } from './experiment-draft.svelte.ts';

const NAME = 'experiment';

/** The tab's experiment form. It is kept as its file, so that a reload loses only the keys. */
class KeptDraft {
  form = $state.raw(new ExperimentDraft());
  error = $state.raw<unknown>();
  #restoring?: Promise<void>;

  restore(): Promise<void> {
    return (this.#restoring ??= this.#read().catch((error: unknown) => void (this.error = error)));
  }

  async #read(): Promise<void> {
    const text = recall(NAME);
    if (typeof text !== 'string') return;
    const name = 'The last experiment';
    this.form = await ExperimentDraft.open(readExperimentFile({ name, text }), name);
  }

  keep(): void {
    try {
      remember(NAME, writeExperimentFile(this.form.toFile()));
    } catch {
      // A form that lacks a pack or a file has no file yet. The one before it stays.
    }
  }
}

export const keptDraft = new KeptDraft();

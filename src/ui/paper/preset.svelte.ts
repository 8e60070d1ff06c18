import { check } from '../../core/check.ts';
import { PAPER_OPTIONS, PAPER_SETS } from '../../packs/paper.ts';
import { checkSet, type Readiness } from '../../run/readiness.ts';
import { listPacks } from '../../store/files.ts';
import { configSchema, type PackRef, type RunConfig } from '../../store/run.ts';
import { linux } from '../linux/linux.svelte.ts';
import { Draft } from '../new-run/draft.svelte.ts';

/** The content of the page "Reproduce the paper". There is one for the tab, so that it is still there after a look at a run. */
class Preset {
  readonly draft = new Draft();
  /** What is known so far, in the order of the sets. */
  sets = $state.raw<Readiness[]>([]);
  isChecking = $state(false);
  #checkedFor = $state<string>();
  #packs: PackRef[] = [];
  #stop?: AbortController;

  constructor() {
    this.draft.options = { ...PAPER_OPTIONS };
  }

  /** All of the form that the sets' states and costs turn on. */
  get #setUp(): object {
    return { options: this.draft.givenOptions, limit: this.draft.plain.limit };
  }

  get #key(): string {
    return JSON.stringify([this.#setUp, linux.image?.id]);
  }

  /** Whether every set was checked, for what the form now holds. */
  get isCurrent(): boolean {
    return !this.isChecking && this.#checkedFor === this.#key;
  }

  get ready(): string[] {
    return this.sets.flatMap((set) => ('forecast' in set ? set.pack : []));
  }

  /** Takes the place of a check that is under way. */
  async check(): Promise<void> {
    const given = this.#setUp;
    const packs = PAPER_SETS.map(({ id }) => ({ id }));
    const setUp = check(configSchema, { ...given, model: { spec: 'reference' }, packs }, 'The form');
    this.#stop?.abort();
    const { signal } = (this.#stop = new AbortController());
    [this.sets, this.isChecking, this.#checkedFor] = [[], true, undefined];
    try {
      const [stored] = await Promise.all([listPacks(), linux.refresh()]);
      const image = linux.image?.id;
      this.#packs = packs.map(({ id }) => ({ id, file: stored.find((pack) => pack.id === id)?.file }));
      for (const [index, pack] of PAPER_SETS.entries()) {
        const set = await checkSet(pack, async () => this.#packs[index] as PackRef, setUp, signal);
        signal.throwIfAborted();
        this.sets = [...this.sets, set];
      }
      this.#checkedFor = JSON.stringify([given, image]);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.isChecking = false;
    }
  }

  toConfigs(): RunConfig[] {
    this.draft.packs = this.#packs.filter(({ id }) => this.ready.includes(id));
    this.draft.helperRole = PAPER_SETS.find(({ id, helper }) => helper && this.ready.includes(id))?.helper;
    return this.draft.toConfigs();
  }
}

export const preset = new Preset();

import { messageOf } from '../../../core/errors.ts';
import { sum } from '../../../core/statistics.ts';
import { megabytes } from '../../../engines/files/limits.ts';
import type { OwnWorkProps } from '../../kit/forms.ts';
import { MAX_ATTACHED_BYTES, pathOf } from '../own/own-tasks.ts';
import type { TaskTable } from '../own/task-table.ts';

type Shelf = OwnWorkProps['shelf'];
type TaskFile = { table: TaskTable; notes: string[] };

/** The files that were chosen on the page for own work. Each is shown once it is stored, or storing it has failed. */
class Chosen {
  files = $state.raw<File[]>([]);
  taskFile = $state.raw<TaskFile>();
  /** Why the last change will not outlast the tab. */
  unkept = $state<string>();
  /** Changes wait for one another, and for the stored files to be read. */
  #done: Promise<void>;

  constructor(private readonly shelf: Shelf) {
    // A browser that denies storage has stored nothing, and the first change says so.
    this.#done = this.#restore().catch(() => undefined);
  }

  changeFiles(change: (files: File[]) => File[]): Promise<void> {
    return (this.#done = this.#done.then(async () => {
      const files = change(this.files);
      const fits = sum(files.map(({ size }) => size)) <= MAX_ATTACHED_BYTES;
      await this.#put('files', fits ? files.map((file) => [pathOf(file), file]) : []);
      if (!fits) this.unkept = `They come to more than ${megabytes(MAX_ATTACHED_BYTES)}.`;
      this.files = files;
    }));
  }

  setTaskFile(taskFile?: TaskFile): Promise<void> {
    return (this.#done = this.#done.then(async () => {
      await this.#put('tasks', taskFile);
      this.taskFile = taskFile;
    }));
  }

  async #put(name: string, value: unknown): Promise<void> {
    this.unkept = await this.shelf.put(name, value).then(() => undefined, messageOf);
  }

  async #restore(): Promise<void> {
    const stored = ((await this.shelf.read('files')) ?? []) as [path: string, file: File][];
    this.files = stored.map(([path, file]) => new File([file], path));
    this.taskFile = (await this.shelf.read('tasks')) as TaskFile | undefined;
  }
}

let chosen: Chosen | undefined;

/** There is one for the tab, so that what could not be stored still outlasts Back. */
export const chosenOn = (shelf: Shelf): Chosen => (chosen ??= new Chosen(shelf));

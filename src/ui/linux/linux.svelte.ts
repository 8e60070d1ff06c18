import { findImage, isKept, openImage } from '../../engines/shell/linux/find.ts';
import { MANIFEST_FILE, parseManifest } from '../../engines/shell/linux/image.ts';
import { removeKeptImage } from '../../engines/shell/linux/kept.ts';
import { writeImageFile } from '../../offline/image-file.ts';
import { gatherImage, importImage, type Progress } from '../../offline/linux-image.ts';
import { IMAGE_FILE_NAME } from '../dropped-image.ts';
import { go, href } from '../routes.ts';
import { download } from '../share/download.ts';

interface PageImage {
  id: string;
  address: string;
  isKept: boolean;
}

async function describeImage(): Promise<PageImage | undefined> {
  const address = await findImage();
  if (!address) return undefined;
  const { id } = parseManifest(await openImage(address)(MANIFEST_FILE));
  return { id, address, isKept: isKept(address) };
}

/** The page's Linux image, and the work on it, which goes on when the user leaves the page that began it. */
class Linux {
  image = $state.raw<PageImage>();
  isKnown = $state(false);
  progress = $state.raw<{ text: string; fraction?: number }>();
  note = $state<string>();
  error = $state.raw<unknown>();
  /** The element that shows all this, if the present page has one. */
  panel?: HTMLElement;

  #queue = Promise.resolve();
  readonly #report: Progress = (text, fraction) => void (this.progress = { text, fraction });

  async refresh(): Promise<void> {
    try {
      [this.image, this.isKnown] = [await describeImage(), true];
    } catch (error) {
      [this.image, this.isKnown, this.error] = [undefined, false, error];
    }
  }

  /** What was said of finished work is not said again on another page. */
  forget(): void {
    this.note = this.error = undefined;
  }

  receive(file: File): Promise<void> {
    void navigator.storage?.persist();
    return this.#attempt(async () => void (this.note = await importImage(file, this.#report)));
  }

  receiveAnywhere(file: File): Promise<void> {
    if (!this.panel?.isConnected) go(href.storage);
    return this.receive(file);
  }

  async save(): Promise<void> {
    if (this.progress) return;
    await this.#attempt(async () => {
      const file = await writeImageFile(await gatherImage(this.#report));
      download({ name: IMAGE_FILE_NAME, type: 'application/octet-stream', parts: [file] });
    });
  }

  remove(): Promise<void> {
    return this.#attempt(removeKeptImage);
  }

  #attempt(work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(async () => {
      this.note = this.error = undefined;
      this.#report('Starting');
      await work().catch((error: unknown) => (this.error = error));
      await this.refresh();
      this.progress = undefined;
    }));
  }
}

export const linux = new Linux();

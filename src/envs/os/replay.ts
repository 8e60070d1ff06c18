import type { ReplayHooks } from '../../core/environment.ts';
import { UnsupportedError } from '../../core/world.ts';
import type { OsTask } from './task.ts';

export const replay: ReplayHooks<OsTask> = {
  /** The engine is the one that played. The image is always the page's own, whatever address the run names. */
  options(options, { conditions }) {
    const engine = conditions?.engine ?? 'lite';
    if (engine === 'webcontainer')
      throw new UnsupportedError(
        'The webcontainer engine needs an outside service, which replay never calls.',
      );
    return { ...options, engine, image: '' };
  },
  isHeavy: (_task, { result }) => result.conditions?.engine === 'linux',
};

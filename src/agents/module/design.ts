import * as z from 'zod/mini';
import { check } from '../../core/check.ts';
import type { Design } from '../../core/design.ts';
import { InputError } from '../../core/errors.ts';
import type { TextFile } from '../../core/pack.ts';
import { compileModule } from '../../engines/module/compile.ts';
import { HostedModule } from '../../engines/module/host.ts';
import guest from './guest.ts?module';

const exportsSchema = z.object({
  type: z.string(),
  thought: z.optional(z.boolean()),
  remembers: z.optional(z.boolean()),
});

/**
 * A user's agent as a design. Its top level is run once now, so that a module which cannot play at all costs no
 * episode. Each episode then gets a new sandbox, so that none can learn from another.
 */
export async function designOf(file: TextFile): Promise<Design> {
  const module = compileModule(file);
  const probe = await HostedModule.open(module, guest);
  const { type, ...traits } = check(
    exportsSchema,
    await probe.call('describe').finally(() => probe.close()),
    file.name,
  );
  if (type !== 'function') {
    const hint = type === 'object' ? ' If this is an environment, give it as a pack.' : '';
    throw new InputError(`${module.placeOf()}: an agent's default export should be a function.${hint}`);
  }
  return {
    ...traits,
    async default({ generate, act, read, ...first }, signal) {
      const hosted = await HostedModule.open(module, guest, { generate, act, read });
      signal.addEventListener('abort', () => hosted.close());
      try {
        signal.throwIfAborted();
        await hosted.call('play', [first]);
        throw hosted.fault(
          'the agent returned before the episode was over. Go on calling act until its result has done: true, as it does after a final answer.',
        );
      } finally {
        hosted.close();
      }
    },
  };
}

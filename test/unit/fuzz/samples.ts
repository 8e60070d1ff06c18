import { readSteps } from '../../../src/envs/browse/mind2web/shards.ts';
import { MANIFESTS } from '../../../src/envs/registry.ts';
import { limitTasks } from '../../../src/packs/select.ts';
import { makeShard } from '../../support/mind2web.ts';

export const bytesOf = (text) => new TextEncoder().encode(text);
export const { shard, ranks } = makeShard(1, { size: 30 });

/** Each environment with a few built-in tasks, and the same under each official release, which has its own reader and grader. */
export const ENVIRONMENTS = await Promise.all(
  MANIFESTS.map(async ({ id, load }) => {
    const environment = await load();
    const builtIn = limitTasks(
      await environment.loadPack(id, { seed: Number(process.env.FUZZ_SEED ?? 0) }),
      process.env.FUZZ_SEED ? 12 : 3,
    );
    const released = ['v0.2', 'fc']
      .flatMap((release) => builtIn.filter((task) => task.release).map((task) => ({ ...task, release })))
      .filter((task) => id !== 'kg' && environment.taskSchema.safeParse(task).success);
    const recorded =
      id === 'browse' ? await readSteps([new File([JSON.stringify(shard)], 'shard.json')], []) : [];
    return { id, environment, tasks: [...builtIn, ...released, ...recorded] };
  }),
);

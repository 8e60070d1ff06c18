import type { Environment } from '../core/environment.ts';
import type { Task } from '../core/pack.ts';
import { findManifest } from '../envs/registry.ts';
import { interleave } from './select.ts';

/** A task of a mixed pack, with its environment and the options that it is played under. */
export interface SampledTask {
  env: string;
  environment: Environment;
  task: Task;
  options?: Record<string, string>;
}

/** The tasks that a mixed pack takes from one environment. */
export interface Sample {
  environment: Environment;
  tasks: Task[];
}

/** Takes a task from each environment's sample in turn. `only` saves loading the environments that it does not name. */
export async function loadMixed(
  envs: string[],
  only: string[] | undefined,
  sample: (env: string) => Promise<Sample>,
): Promise<SampledTask[]> {
  async function load(env: string): Promise<SampledTask[]> {
    const { environment, tasks } = await sample(env);
    const options = findManifest(env).instant;
    return tasks.map((task) => ({
      env,
      environment,
      options,
      task: { ...task, id: `${env}/${task.id}`, group: env },
    }));
  }
  const wanted = envs.filter((env) => only?.some((task) => task.startsWith(`${env}/`)) ?? true);
  return interleave(await Promise.all(wanted.map(load)));
}

import { CATALOGUE } from '../../packs/catalogue.ts';
import { parseFlags } from '../flags.ts';

export async function packs(args: string[]): Promise<number> {
  const { values } = parseFlags({ args, options: { json: { type: 'boolean' } } });
  if (values.json) {
    console.log(
      JSON.stringify(
        CATALOGUE.map(({ id, env, tasks, builtIn }) => ({ id, env, tasks, builtIn })),
        null,
        2,
      ),
    );
    return 0;
  }
  const width = Math.max(...CATALOGUE.map(({ id }) => id.length));
  for (const { id, tasks, title, warning } of CATALOGUE)
    console.log(
      `${id.padEnd(width)}  ${String(tasks).padStart(4)} tasks  ${[title, warning].filter(Boolean).join('. ')}`,
    );
  return 0;
}

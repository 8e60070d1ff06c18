import { isNamed, messageOf } from '../core/errors.ts';
import { tell } from './terminal.ts';
import { USAGE } from './usage.ts';

/** Makes sure that the page is built. A command awaits it once its flags are read, before it needs the page. */
export type PreparePage = () => Promise<void>;
type Command = (args: string[], preparePage?: PreparePage) => Promise<number>;

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./commands/serve.ts')).serve],
  ['packs', async () => (await import('./commands/packs.ts')).packs],
  ['run', async () => (await import('./commands/run.ts')).run],
  ['paper', async () => (await import('./commands/paper.ts')).paper],
  ['experiment', async () => (await import('./commands/experiment.ts')).experiment],
  ['compare', async () => (await import('./commands/compare.ts')).compare],
  ['verify', async () => (await import('./commands/verify.ts')).verify],
  ['explain', async () => (await import('./commands/explain.ts')).explain],
  ['check', async () => (await import('./commands/check.ts')).check],
  ['env', async () => (await import('./commands/env.ts')).env],
  ['mcp', async () => (await import('./commands/mcp.ts')).mcp],
  ['report', async () => (await import('./commands/report.ts')).report],
  ['merge', async () => (await import('./commands/merge.ts')).merge],
  ['export', async () => (await import('./commands/export.ts')).exportRun],
]);

/** Runs the launcher, and gives its exit status. */
export async function main([name, ...args]: string[], preparePage?: PreparePage): Promise<number> {
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(USAGE);
    return 0;
  }
  const load = COMMANDS.get(name ?? '');
  if (!load) {
    tell(name ? `There is no command "${name}".\n\n${USAGE}` : USAGE);
    return 2;
  }
  try {
    const command = await load();
    return await command(args, preparePage);
  } catch (error) {
    tell(messageOf(error));
    return isNamed(error, 'InputError') ? 2 : 1;
  }
}

import { expect, test } from 'vitest';
import { chooseEngine, openShell } from '../../../src/engines/shell/open.ts';

test.each([
  [{}, 'lite'],
  [{ image: 'elsewhere/' }, 'linux'],
  [{ engine: 'webcontainer', image: 'elsewhere/' }, 'webcontainer'],
])('with no image served, %j chooses %s', async (options, engine) => {
  expect((await chooseEngine(options)).engine).toBe(engine);
});

test.each([
  [{ engine: 'docker' }, 'There is no engine "docker"'],
  [{ image: 'http://' }, 'is not a URL'],
])('%j is refused', (options, message) => expect(chooseEngine(options)).rejects.toThrow(message));

test('a folder with no image says how to get one', async () => {
  const { shell, close } = await openShell(await chooseEngine({ image: '/no-image/' }));
  await expect(shell.reset()).rejects.toThrow('npm run image');
  await close();
});

test('an engine that is stuck is terminated, and the next one is clean', async () => {
  const choice = await chooseEngine({ engine: 'lite' });
  const first = await openShell(choice);
  await first.shell.reset();
  // This also loads grep, so that the next command's time cannot run out before it is stuck in the pattern.
  await first.shell.type('touch /left; echo a | grep -E a', 30);
  expect((await first.shell.type(`echo ${'a'.repeat(60)}! | grep -E '^(a+)+$'`, 1)).ending).toBe('crash');
  await first.close();

  const { shell, close } = await openShell(choice);
  await shell.reset();
  expect((await shell.type('ls /left; echo a | gzip | zcat', 30)).output).toMatch(/^a\n.*No such file/);
  await close();
});

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasImage } from '../../../scripts/image/local.ts';
import { folderSource } from '../../../scripts/data-folders.ts';
import { playOs, startEngine } from '../../../scripts/local-os.ts';
import { environment } from '../../../src/envs/os/environment.ts';
import { noop } from '../../../src/agents/noop.ts';
import { reference } from '../../../src/agents/reference.ts';
import { builtInTasks } from '../../support/os.ts';
import { hasData, sharedPath } from '../../support/shared.ts';
import { COMMANDS, SET_UP } from '../../support/shell-commands.ts';

describe.skipIf(!hasImage())('the linux engine (needs "npm run image")', { timeout: 600_000 }, () => {
  let local, shell;
  const type = (command, seconds = 120) => shell.type(command, seconds);
  beforeAll(async () => ({ shell } = local = await startEngine('linux')));
  afterAll(() => shell.halt());

  test("Debian prints what the lite engine's tests expect", async () => {
    await shell.reset();
    for (const [command, output] of COMMANDS) {
      const options = { cwd: '/', mergeErrors: true, seconds: 120 };
      expect(
        await shell.exec(['bash', '-c', `rm -rf /tmp/*; ${SET_UP}\n${command}`], options),
        command,
      ).toMatchObject({
        output,
      });
    }
  });

  test('the shell keeps its state and its user, and shows no trace of the terminal', async () => {
    await shell.reset();
    await type('x=é; f() { printf "%s\t$x" "$1"; }; useradd -m -s /bin/bash bo; cd /usr');
    expect((await type('f a')).output).toBe('a\té');
    expect((await type('ls -d bin lib\nsu - bo\nwhoami')).output).toBe('bin\nlib\nbo\n');
    expect((await type('pwd; cat /proc/net/dev | grep -c :')).output).toBe('/home/bo\n1\n');
  });

  test('a command that will not end is stopped, and the shell goes on', async () => {
    await shell.reset();
    await type('kept=yes');
    for (const [command, ending, seconds] of [
      ['while :; do :; done', 'time', 2],
      ['cat', 'input'],
      ['read -p "Sure? " reply', 'input'],
      ['yes', 'flood'],
      ['echo "open', 'incomplete'],
    ]) {
      expect((await type(command, seconds)).ending, command).toBe(ending);
      expect((await type('echo $kept')).output, command).toBe('yes\n');
    }
    expect(await type('printf "\\xff"')).toMatchObject({ binary: true });
    expect((await type('exit')).ending).toBe('exit');
    expect((await type('echo "[$kept]"')).output).toBe('[]\n');
  });

  test.each([':(){ :|:& };:; sleep 30', 'rm -rf /usr/bin /etc; exit'])(
    '%s brings the machine down, and the next is clean',
    async (command) => {
      await shell.reset();
      const fresh = await shell.files();
      expect((await type(command)).ending).toBe('crash');
      await shell.reset();
      expect(await shell.files()).toEqual(fresh);
      expect((await type('ls -d /etc; pgrep -c bash')).output).toBe('/etc\n2\n');
    },
  );

  test('each machine has the time and random numbers of its own', async () => {
    const seen = [];
    for (let machine = 0; machine < 2; machine++) {
      const before = Math.floor(Date.now() / 1000);
      await shell.reset();
      const [now, random] = (await type('echo $EPOCHSECONDS $SRANDOM')).output.split(' ');
      expect(Number(now)).toBeGreaterThanOrEqual(before);
      seen.push(random);
    }
    expect(seen[0]).not.toBe(seen[1]);
  });

  test('the built-in tasks that only Linux can host are solved by the reference, and not by doing nothing', async () => {
    const tasks = (await builtInTasks(3)).filter(({ engines }) => engines.join() === 'linux');
    expect(tasks).toHaveLength(2);
    for (const task of tasks) {
      expect((await playOs(local, task, reference)).result).toMatchObject({
        score: 1,
        conditions: { engine: 'linux' },
      });
      expect((await playOs(local, task, noop)).result).toMatchObject({ score: 0 });
    }
  });

  test.skipIf(!hasData).each([
    ['agentbench/os', 'std-004-N4-00000'],
    ['agentbench/os', 'std-004-Q09-00000'],
    ['agentbench/os', 'std-004-Q30-00000'],
    ['agentbench/os', 'std-006-new-00007'],
    ['agentbench/os', 'std-007-bootstrap-00002'],
    ['agentbench-fc/os', 'std-007-bootstrap-00008'],
  ])('%s %s is solved by the reference, and not by doing nothing', async (pack, id) => {
    const tasks = await environment.loadPack(pack, await folderSource([sharedPath('data', 'agentbench')]));
    const task = tasks.find((candidate) => candidate.id === id);
    expect((await playOs(local, task, reference)).result).toMatchObject({ status: 'completed', score: 1 });
    expect((await playOs(local, task, noop)).result).toMatchObject({ status: 'completed', score: 0 });
  });
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseLines, runScript, scratchFolder } from '../support/app.ts';
import { hasData, sharedPath } from '../support/shared.ts';

/** A mirror on loopback. `find` gives the bytes for a path, or nothing. */
async function startMirror(find) {
  const server = createServer(({ url }, response) => {
    const bytes = find(decodeURI(url));
    response.writeHead(bytes ? 200 : 404, { 'Access-Control-Allow-Origin': '*' }).end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs the launcher with an empty cache. With `--offline`, it reaches nothing but a mirror. */
async function launch(cwd, line) {
  const { code } = await runScript('benchtop', `run --offline --out run.jsonl ${line}`.split(' '), {
    cwd,
    env: { BENCHTOP_CACHE: scratchFolder() },
  });
  const [header, ...episodes] = parseLines(readFileSync(path.join(cwd, 'run.jsonl'), 'utf8'));
  return { code, header, episodes: episodes.sort((a, b) => a.task - b.task) };
}

test.skipIf(!hasData)(
  'with the official data: a failed download spoils its task alone, and a resume tries again',
  async () => {
    const list = readFileSync(sharedPath('data/agentbench/v0.2/data/alfworld/dev.json'), 'utf8');
    const games = Object.values(JSON.parse(list)).flat();
    let lost = [games[0]];
    const mirror = await startMirror((url) => {
      const file = url.replace(/^.*AgentBench\/\w+/, 'agentbench/v0.2').replace(/^.*ExpeL\/\w+\/data/, '');
      return lost.some((game) => url.endsWith(game)) ? undefined : readFileSync(sharedPath('data', file));
    });
    const cwd = scratchFolder();
    const line = `--pack agentbench/household-dev --task 0 1 2 --model reference --mirror ${mirror} --resume`;

    const first = await launch(cwd, line);
    expect([first.code, first.episodes.map(({ score }) => score)]).toEqual([1, [null, 1, 1]]);
    expect(first.episodes[0].reason).toContain('the server answered 404');

    // Now the files of a finished task and of a half-played one are gone.
    const steps = first.episodes[2].steps.slice(0, 2);
    Object.assign(first.episodes[2], { status: 'cancelled', score: null, stepCount: 2, steps });
    writeFileSync(
      path.join(cwd, 'run.jsonl'),
      [first.header, ...first.episodes].map((one) => `${JSON.stringify(one)}\n`).join(''),
    );
    lost = games.slice(1, 3);
    // The step that is now the last has its scene whole, in place of the change.
    delete steps[1].turn.sceneChange;
    expect((await launch(cwd, line)).episodes).toMatchObject([
      { score: 1 },
      { score: 1 },
      { status: 'error', steps, taskHash: first.episodes[2].taskHash },
    ]);
  },
);

const WHEELS = process.env.PYTHON_WHEELS;

test.skipIf(!WHEELS)('with PYTHON_WHEELS: real packages read the workbook of a task', async () => {
  const hasPandas = readdirSync(WHEELS).some((name) => name.startsWith('pandas-'));
  const cwd = scratchFolder();
  const replies = [
    `import glob, openpyxl\nopenpyxl.load_workbook(glob.glob('*.xlsx')[0]).active.max_row`,
    `import pandas as pd\nlen(pd.read_excel(glob.glob('*.xlsx')[0], header=None))`,
  ].map((code) => `Action: execute_code(${JSON.stringify({ code, code_type: 'python' })})`);
  writeFileSync(path.join(cwd, 'script.json'), JSON.stringify({ 'library-loans': replies }));
  const { episodes } = await launch(
    cwd,
    `--pack toolbox --task library-loans --model script:script.json --data ${WHEELS}`,
  );
  const [{ steps, conditions }] = episodes;
  const [rows, byPandas] = steps.map(({ turn }) => turn.observations?.[0]?.text);
  expect(rows).toBe('31');
  expect(byPandas).toMatch(hasPandas ? rows : /^\[pandas could not be downloaded/);
  expect(conditions).toMatchObject({
    'Python package openpyxl': '3.1.5',
    'Python package pandas': hasPandas ? '3.0.2' : 'missing, as it could not be downloaded',
  });
});

import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { CodeRunner } from '../../src/engines/code/code-runner.ts';
import { openToolbox, taskWith } from '../support/toolbox.ts';

/** Stand-ins for the wheels. Like the real one, this pandas imports openpyxl only when it reads a workbook. */
const SOURCES = {
  pandas: `import numpy, fractions\ndef read_excel():\n  import openpyxl\n  return openpyxl.CELL`,
  openpyxl: 'CELL = 42',
};

function wheelOf(file) {
  const [name, version] = file.split('-');
  return zipSync({
    [`${name}/__init__.py`]: strToU8(SOURCES[name] ?? ''),
    [`${name}-${version}.dist-info/METADATA`]: strToU8(`Name: ${name}\nVersion: ${version}\n`),
  });
}

test('packages load when they are named, before the code runs, and a missing one is told and recorded', async () => {
  const asked = [];
  let down = 'et_xmlfile';
  const runner = new CodeRunner({
    async packages({ name }) {
      asked.push(name.split('-')[0]);
      if (asked.at(-1) === down) throw new Error('The host is down.');
      return wheelOf(name);
    },
  });
  onTestFinished(() => runner.close());
  const { use, act } = await openToolbox(taskWith(), { runner });
  const python = async (code) => (await use(['execute_code', { code, code_type: 'python' }]))[0];

  await python(
    `open('fractions.py', 'w').write('1 / 0')\nopen('mine.py', 'w').write('import pan' + 'das')  # no numpy`,
  );
  expect(asked).toEqual([]);
  // Only the workspace's module names pandas. It is imported already, and not with the workspace's `fractions`.
  expect(
    await python(
      `import sys\nprint('pan' + 'das' in sys.modules)\nimport mine\nmine.__dict__['pan' + 'das'].read_excel()`,
    ),
  ).toMatch(/^\[openpyxl could not be downloaded.*\]\nTrue\nTraceback[^]*No module named 'openpyxl'/);
  expect(runner.versions['Python package openpyxl']).toBe('missing, as it could not be downloaded');

  [down, asked.length] = [undefined, 0];
  expect(await python('import numpy, pandas as pd\npd.read_excel()')).toBe('42');
  expect(asked).toEqual(['openpyxl', 'et_xmlfile']);
  expect((await act(['answer', { answer: '41' }])).outcome).toMatchObject({
    score: 0,
    reason: expect.stringMatching(/without openpyxl, which was not the agent's fault: The host is down/),
    conditions: {
      'Python package numpy': '2.4.6',
      'Python package pandas': '3.0.2',
      'Python package openpyxl': '3.1.5, but was missing at first',
    },
  });
});

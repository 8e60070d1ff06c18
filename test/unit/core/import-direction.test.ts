import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['src/core/a.ts', "import '../envs/registry.ts';", ['benchtop/import-direction']],
  ['src/envs/db/a.ts', "void import('../os/manifest.ts');", ['benchtop/import-direction']],
  ['src/envs/db/a.ts', "export * from '../../models/backends.ts';", ['benchtop/import-direction']],
  ['src/run/a.ts', "import '../ui/routes.ts';", ['benchtop/import-direction']],
  ['src/core/a.ts', "void fetch('x');", ['no-restricted-globals']],
  ['src/run/a.ts', "import 'node:fs';", ['no-restricted-imports']],
  ['src/envs/db/grader/a.ts', "import '../task.ts';", []],
  ['src/ui/a.ts', "import '../core/loop.ts';", []],
])('lint on %s with %s reports %j', async (filePath, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});

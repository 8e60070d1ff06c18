import * as z from 'zod/mini';
import { check } from '../../../src/core/check.ts';
import { startEngine } from '../../local-os.ts';
import { compare, type Conformance } from '../case.ts';

const FOLDER = '/tmp/case';

const recordingSchema = z.object({
  cases: z.array(
    z.object({
      id: z.string(),
      setup: z._default(z.string(), ''),
      command: z.string(),
      stdout: z.string(),
      exitCode: z.number(),
    }),
  ),
});

export const cases: Conformance = async function* (recording, { engine }) {
  const parsed = check(recordingSchema, recording, 'The recording');
  const { shell } = await startEngine(engine);
  const options = { cwd: FOLDER, mergeErrors: false, seconds: 120 };
  const bash = (script: string): string[] => ['env', 'LC_ALL=C', 'TZ=UTC', 'bash', '-c', script];
  try {
    for (const { id, setup, command, stdout, exitCode } of parsed.cases) {
      await shell.reset();
      await shell.exec(['mkdir', FOLDER], { ...options, cwd: '/' });
      if (setup) await shell.exec(bash(setup), options);
      const result = await shell.exec(bash(command), options);
      yield compare(id, { stdout: [result.output, stdout], exitCode: [result.exitCode, exitCode] });
    }
  } finally {
    await shell.halt();
  }
};

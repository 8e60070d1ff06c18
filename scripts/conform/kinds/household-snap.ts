import * as z from 'zod/mini';
import { check } from '../../../src/core/check.ts';
import { argumentValues } from '../../../src/core/tool.ts';
import { readReply } from '../../../src/envs/household/dialogue.ts';
import { snap, tidy } from '../../../src/envs/household/snap.ts';
import { compare, type CaseResult } from '../case.ts';

const recordingSchema = z.object({
  cases: z.array(
    z.object({ reply: z.string(), admissible: z.array(z.string()), action: z.nullable(z.string()) }),
  ),
});

function commandFor(reply: string, admissible: string[]): string | null {
  const calls = readReply(reply);
  return typeof calls === 'string' ? null : snap(tidy(String(calls.flatMap(argumentValues)[0])), admissible);
}

/** Each reply through the reader and the snapping, to the command that runs. */
export async function* cases(json: unknown): AsyncGenerator<CaseResult> {
  for (const [index, { reply, admissible, action }] of check(
    recordingSchema,
    json,
    'The recording',
  ).cases.entries()) {
    yield compare(`case ${index} (${JSON.stringify(reply)})`, {
      action: [commandFor(reply, admissible), action],
    });
  }
}

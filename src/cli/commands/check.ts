import { InputError } from '../../core/errors.ts';
import type { ContractResult } from '../../run/contract.ts';
import { summariseChecks } from '../../run/contract/summary.ts';
import type { LaunchEnding, LaunchEvent } from '../../run/launch-order.ts';
import { DID_NOT_HOLD } from '../exit.ts';
import { parseFlags } from '../flags.ts';
import { openHeadless } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { readOrder } from '../run-flags.ts';
import { plain, tell } from '../terminal.ts';

const texts = { type: 'string', multiple: true } as const;

function describe({ status, name, problems, notes }: ContractResult): string {
  return [
    `  ${status.padEnd(7)} ${name}.`,
    ...[...problems, ...notes].map((line) => `            ${line}`),
  ].join('\n');
}

export async function check(args: string[], preparePage?: PreparePage): Promise<number> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: { pack: texts, data: texts, json: { type: 'boolean' } },
  });
  const pack = [...(values.pack ?? []), ...positionals];
  if (pack.length === 0) throw new InputError("benchtop check needs an environment's file, or a pack.");
  const { order, needs } = await readOrder({ data: values.data }, { pack, spec: 'reference', out: '' });
  const results: (ContractResult & { pack: string })[] = [];

  async function listen(event: LaunchEvent): Promise<void> {
    if (event.type === 'note') tell(event.text);
    if (event.type !== 'checked') return;
    const heading = event.pack === results.at(-1)?.pack ? [] : [event.pack];
    if (!values.json) console.log(plain([...heading, describe(event.result)].join('\n')));
    results.push({ pack: event.pack, ...event.result });
  }

  await preparePage?.();
  const page = await openHeadless(needs, listen);
  const { problem } = (await page.call('check', order).finally(page.close)) as LaunchEnding;
  if (problem) throw new InputError(problem);
  console.log(values.json ? JSON.stringify(results, null, 2) : summariseChecks(results));
  return results.some(({ status }) => status === 'failed') ? DID_NOT_HOLD : 0;
}

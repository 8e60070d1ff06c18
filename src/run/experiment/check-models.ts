import { standInOf } from '../../agents/index.ts';
import { InputError } from '../../core/errors.ts';
import type { ModelChoice } from '../../models/backend.ts';
import { BACKENDS, connect, parseSpec } from '../../models/backends.ts';
import { namedGguf } from '../../models/page/gguf-models.ts';
import { placeOf, type Run } from '../../store/run.ts';
import type { RunSecrets, Secrets } from '../runner.ts';

/** What kept a model or a run from playing. */
export interface Problem {
  who: string;
  error: unknown;
}

/** A server is reached and asked nothing. A model of the page is not loaded, because only one fits at a time. */
async function checkModel(
  choice: ModelChoice,
  secrets: Secrets | undefined,
  signal: AbortSignal,
): Promise<void> {
  if (standInOf(choice.spec)) return;
  const { backend, model } = parseSpec(choice.spec);
  if (BACKENDS[backend].place === 'server') return (await connect(choice, { ...secrets, signal })).close();
  if (backend === 'gguf' && !secrets?.file && !namedGguf(model) && !model.includes('://'))
    throw new InputError(`A page cannot keep a file between visits. Choose ${model} again.`);
}

/** Tries each model and helper of these runs once, all at the same time. */
export async function checkModels(
  runs: Run[],
  secretsOf: (run: Run) => RunSecrets,
  signal: AbortSignal,
): Promise<Problem[]> {
  const checks = new Map<string, Promise<Problem[]>>();
  function add(who: string, choice: ModelChoice, secrets?: Secrets): void {
    const key = JSON.stringify([who, choice]);
    if (checks.has(key)) return;
    const checked = checkModel(choice, secrets, signal);
    checks.set(
      key,
      checked.then(
        () => [],
        (error: unknown) => [{ who, error }],
      ),
    );
  }
  for (const run of runs) {
    const { model, helper } = run.config;
    add(placeOf(run)?.model ?? model.spec, model, secretsOf(run).agent);
    if (helper) add(`The helper ${helper.spec}`, helper, secretsOf(run).helper);
  }
  return (await Promise.all(checks.values())).flat();
}

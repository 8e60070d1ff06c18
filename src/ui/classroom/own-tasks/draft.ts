import { fromStored, storedDraftSchema, type PackDraft } from '../../../classroom/pack-draft.ts';
import type { Authoring, Fields } from '../../../envs/kit/authoring.ts';
import { MANIFESTS } from '../../../envs/registry.ts';
import { recallAs } from '../memory.ts';

/** An environment whose tasks a teacher can write. */
export type Kind = Authoring & { env: string };

export async function loadKinds(): Promise<Kind[]> {
  const kinds = MANIFESTS.map(async ({ id, parts }) =>
    parts.authoring ? { env: id, ...(await parts.authoring()).authoring } : [],
  );
  return (await Promise.all(kinds)).flat();
}

export const blankTask = ({ fields }: Kind): Fields =>
  Object.fromEntries(fields.map(({ name }) => [name, '']));

export const blankTasks = (kinds: Kind[]): PackDraft['tasks'] =>
  Object.fromEntries(kinds.map((kind) => [kind.env, [blankTask(kind)]]));

export function recallDraft(kinds: Kind[]): PackDraft {
  const draft = fromStored(recallAs('draft', storedDraftSchema));
  return { ...draft, tasks: { ...blankTasks(kinds), ...draft.tasks } };
}

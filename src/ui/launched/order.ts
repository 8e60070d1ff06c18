import { isProgram } from '../../agents/index.ts';
import { InputError, messageOf, ModelError } from '../../core/errors.ts';
import { findManifest } from '../../envs/registry.ts';
import { describeDestination } from '../../models/destination.ts';
import { lookUpPack } from '../../packs/catalogue.ts';
import { configureDownloads } from '../../packs/download-rules.ts';
import { receiveFromFolders, receiveToRun } from '../../packs/receive.ts';
import type { LaunchGlobals, LaunchOrder, LaunchSecrets, LocalFile } from '../../run/launch-order.ts';
import { ChangedTasksError } from '../../run/resume.ts';
import type { RunSecrets, Secrets } from '../../run/runner.ts';
import { listPacks } from '../../store/files.ts';
import { readRunFile, type RunFile } from '../../store/run-file.ts';
import { configSchema, type PackRef, type RunConfig } from '../../store/run.ts';

/** What every order of the launcher needs before its tasks can be played. */

export const launcher = globalThis as unknown as LaunchGlobals;

export function note(text: string): void {
  void launcher.tellLauncher({ type: 'note', text });
}

export async function fetchFile({ name, url }: LocalFile): Promise<File> {
  return new File([await (await fetch(url)).blob()], name);
}

/** A run file that the launcher has written for the page. */
export async function fetchRun({ name, url }: LocalFile): Promise<RunFile> {
  return readRunFile({ name, text: await (await fetch(url)).text() });
}

async function fetchSecrets({ key, modelFile }: LaunchSecrets): Promise<Secrets> {
  return { key, file: modelFile && (await fetchFile(modelFile)) };
}

export async function secretsOf({ agent, helper, serviceKeys }: LaunchOrder): Promise<RunSecrets> {
  return { agent: await fetchSecrets(agent), helper: await fetchSecrets(helper), services: serviceKeys };
}

export async function findNamed(id: string, { data = [] }: LaunchOrder): Promise<PackRef> {
  return lookUpPack(id)?.needs ? receiveFromFolders(id, data) : { id };
}

async function findPacks(order: LaunchOrder): Promise<PackRef[]> {
  const { packs, data = [] } = order;
  const beside = [...packs.flatMap((pack) => (typeof pack === 'string' ? [] : pack)), ...data];
  const found: PackRef[] = [];
  for (const pack of packs) {
    if (typeof pack === 'string') {
      found.push(await findNamed(pack, order));
    } else {
      const files: File[] = [];
      for (const file of pack) files.push(await fetchFile(file));
      found.push(...(await receiveToRun(files, beside)));
    }
  }
  if (found.length === 0)
    throw new InputError('These files go with a file of tasks, and hold none themselves. Give that too.');
  return found;
}

async function notesOnOwnFiles({ packs, model }: RunConfig): Promise<string[]> {
  const own = (await listPacks()).filter(({ id }) => packs.some((pack) => pack.file && pack.id === id));
  const destination = isProgram(model.spec)
    ? 'goes to the program that plays, and to any model that it asks'
    : describeDestination(model).words;
  return own.flatMap(({ id, about }) => [
    ...(about?.notes ?? []).flatMap((note) => note.split('\n')),
    ...(about?.personal ? [`Text from ${id} ${destination}.`] : []),
  ]);
}

/** Takes in the order's files, and gives the whole configuration of its run. */
export async function configOf(order: LaunchOrder): Promise<RunConfig> {
  configureDownloads({ offline: order.offline, mirror: order.mirror, announce: note });
  const config = configSchema.parse({ ...order.config, packs: await findPacks(order) });
  // An environment of one's own has its pack's id, which is known only now.
  const instructed = Object.keys(config.settings.instructions ?? {}).map((key) => key.split('/')[0] ?? '');
  instructed.filter((env) => config.packs.every(({ id }) => id !== env)).forEach(findManifest);
  (await notesOnOwnFiles(config)).forEach(note);
  return config;
}

/** `startAgain` is the cure for a run whose tasks have changed. */
export function describeProblem(error: unknown, startAgain: string): string {
  if (error instanceof ChangedTasksError) return new ChangedTasksError(error.tasks, startAgain).message;
  const cure = error instanceof ModelError ? [error.cure, error.command && `  ${error.command}`] : [];
  return [messageOf(error), ...cure].filter(Boolean).join('\n');
}

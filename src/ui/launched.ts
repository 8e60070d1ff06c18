import { InputError, messageOf } from '../core/errors.ts';
import { sameJson } from '../core/json.ts';
import { ModelError } from '../core/model.ts';
import { describeDestination } from '../models/destination.ts';
import { lookUpPack } from '../packs/catalogue.ts';
import { addFileSource } from '../packs/pinned.ts';
import { receiveFiles } from '../packs/receive.ts';
import { receiveFromFolders } from '../packs/streamed.ts';
import {
  DATA_PATH,
  type LaunchEnding,
  type LaunchGlobals,
  type LaunchOrder,
  type LaunchSecrets,
  type LocalFile,
} from '../run/launch-order.ts';
import { isOpen, type Secrets } from '../run/runner.ts';
import { listPacks } from '../store/files.ts';
import { episodeLine, writeRunFile, type RunFile } from '../store/run-file.ts';
import { configSchema, newRun, type PackRef, type RunConfig } from '../store/run.ts';
import { deleteRun, listRuns, saveRun } from '../store/runs.ts';
import { activeRuns, startRun, type ActiveRun } from './active-runs.svelte.ts';
import { openRunFile } from './run-files.ts';

/** The page's side of `benchtop run`: the launcher's order goes to the same runner that the buttons use. */

const launcher = globalThis as unknown as LaunchGlobals;

/** What may change between the parts of one run. */
const FREE_TO_CHANGE = ['concurrency', 'tokenCap', 'price'];
const NOTE_MS = 2000;

async function fetchFile({ name, url }: LocalFile): Promise<File> {
  return new File([await (await fetch(url)).blob()], name);
}

async function fetchSecrets({ key, modelFile }: LaunchSecrets): Promise<Secrets> {
  return { key, file: modelFile && (await fetchFile(modelFile)) };
}

async function findPacks({ packs, data = [] }: LaunchOrder): Promise<PackRef[]> {
  const beside = [...packs.flatMap((pack) => (typeof pack === 'string' ? [] : pack)), ...data];
  const found: PackRef[] = [];
  for (const pack of packs) {
    if (typeof pack === 'string') {
      found.push(lookUpPack(pack)?.needs ? await receiveFromFolders(pack, data) : { id: pack });
    } else {
      const files: File[] = [];
      for (const file of pack) files.push(await fetchFile(file));
      found.push(...(await receiveFiles(files, true, beside)));
    }
  }
  if (found.length === 0)
    throw new InputError('These files go with a file of tasks, and hold none themselves. Give that too.');
  return found;
}

async function notesOnOwnFiles({ packs, model }: RunConfig): Promise<string[]> {
  const own = (await listPacks()).filter(({ id }) => packs.some((pack) => pack.file && pack.id === id));
  return own.flatMap(({ id, about }) => [
    ...(about?.notes ?? []).flatMap((note) => note.split('\n')),
    ...(about?.personal ? [`Text from ${id} ${describeDestination(model).words}.`] : []),
  ]);
}

async function openEarlierPart(file: LocalFile, config: RunConfig): Promise<RunFile> {
  const { run, episodes, warnings } = await openRunFile(await fetchFile(file));
  // A server may come back at another address.
  const essence = (whole: RunConfig): RunConfig => ({
    ...whole,
    model: { ...whole.model, baseUrl: undefined },
    helper: whole.helper && { ...whole.helper, baseUrl: undefined },
  });
  const [then, now] = [essence(run.config), essence(config)];
  const changed = Object.keys({ ...then, ...now }).filter(
    (name) => !FREE_TO_CHANGE.includes(name) && !sameJson(then[name], now[name]),
  );
  if (changed.length > 0) {
    throw new InputError(
      `--resume: ${file.name} was made with another set-up (${changed.join(', ')}). Give the same flags, or another --out.`,
    );
  }
  return { run: { ...run, config }, episodes, warnings };
}

function relayLoading({ runner }: ActiveRun): () => void {
  let told: string | undefined;
  const timer = setInterval(() => {
    const text = runner.loading?.text;
    if (text && text !== told) void launcher.tellLauncher({ type: 'note', text: (told = text) });
  }, NOTE_MS);
  return () => clearInterval(timer);
}

function describeProblem(error: unknown): string {
  const cure = error instanceof ModelError ? [error.cure, error.command && `  ${error.command}`] : [];
  return [messageOf(error), ...cure].filter(Boolean).join('\n');
}

async function carryOut(order: LaunchOrder): Promise<LaunchEnding> {
  // This profile is kept only for its downloads. The run file on disk is the record.
  for (const { id } of await listRuns()) await deleteRun(id);

  const config = configSchema.parse({ ...order.config, packs: await findPacks(order) });
  const { run, episodes, warnings } = order.resume
    ? await openEarlierPart(order.resume, config)
    : { run: newRun(config), episodes: [], warnings: [] };
  for (const text of [...(await notesOnOwnFiles(config)), ...warnings])
    await launcher.tellLauncher({ type: 'note', text });
  await saveRun(run, episodes);

  const active = startRun(run, {
    player: await fetchSecrets(order.player),
    helper: await fetchSecrets(order.helper),
    services: order.serviceKeys,
  });
  const { runner } = active;
  const announced = active.begun.finally(relayLoading(active)).then(async (begun) => {
    const done = episodes.filter(({ result }) => !isOpen(result)).length;
    const lines = writeRunFile(runner.run, episodes);
    if (begun)
      await launcher.tellLauncher({ type: 'started', lines, planned: runner.run.planned ?? 0, done });
  });
  runner.onEpisode = async (episode) => {
    await announced;
    await launcher.tellLauncher({ type: 'episode', line: episodeLine(episode), result: episode.result });
  };
  await Promise.all([announced, active.ended]);
  return {
    phase: runner.phase,
    run: runner.run,
    problem: runner.error ? describeProblem(runner.error) : undefined,
  };
}

addFileSource(async (hash) => {
  const response = await fetch(DATA_PATH + hash);
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
});

launcher.benchtop = {
  run: (order) =>
    carryOut(order).catch((error: unknown) => ({ phase: 'failed', problem: describeProblem(error) })),
  stop: () => activeRuns.forEach(({ runner }) => runner.stop()),
};

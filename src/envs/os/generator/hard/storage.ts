import { times } from '../../../../lib/times.ts';
import { lines, type Files } from '../template.ts';
import type { Site } from './site.ts';
import type { Line } from './workers.ts';

const ROTATED = ['worker.log.3.gz', 'worker.log.2.gz', 'worker.log.1', 'worker.log'];
const BATCH = 8;

/** Puts the workers' lines into rotated files, which overlap, and into the spool. A file named `.gz` is yet to be packed. */
export function storeLogs(site: Site, logs: Map<string, Line[]>): Files {
  const { random, workers } = site;
  const linesOf = (worker: string): Line[] => logs.get(worker) ?? [];
  const middleOf = (all: Line[]): Line[] => {
    const start = random.int(Math.floor(all.length * 0.3), Math.floor(all.length * 0.7));
    return all.slice(start, start + BATCH);
  };
  const batches = times(9, () => middleOf(linesOf(random.pick(workers))));
  const lost = site.has('lost-stretch')
    ? random.pick(batches).filter(({ text }) => !text.includes(' start '))
    : [];
  for (const { transfer } of lost) if (transfer) transfer.seems['lost-stretch'] = { isBilled: false };
  if (site.has('foreign-worker')) {
    const batch = middleOf([...logs.values()].at(-1) ?? []);
    for (const { transfer } of batch) if (transfer) transfer.seems['foreign-worker'] = { worker: workers[0] };
    batches.push(batch);
  }

  const files = new Map(random.shuffle(batches).map((batch, at) => [`spool/batch-${40 + at}.gz`, batch]));
  const spooled = new Set(batches.flat());
  const unique: Line[] = [];
  for (const worker of workers) {
    const kept = linesOf(worker).filter((line) => !lost.includes(line));
    const size = Math.ceil(kept.length / ROTATED.length);
    ROTATED.forEach((name, at) => {
      const part = kept.slice(Math.max(0, at * size - random.pick([0, 0, 2, 5])), (at + 1) * size);
      files.set(`logs/${worker}/${name}`, part);
      unique.push(...part.slice(6, -6).filter((line) => !spooled.has(line)));
    });
  }

  const billed = unique.filter(({ transfer }) => transfer && site.counts(transfer));
  const glued = site.has('glued-lines') ? random.pick(billed) : undefined;
  if (glued?.transfer) glued.transfer.seems['glued-lines'] = { isBilled: false };
  const textOf = (part: Line[]): string => lines(part.map(({ text }) => text));
  return Object.fromEntries(
    [...files].map(([path, part]) => [
      path,
      glued ? textOf(part).replace(`\n${glued.text}`, glued.text) : textOf(part),
    ]),
  );
}

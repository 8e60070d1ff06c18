import type { PackSource } from '../../../../core/pack.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import { METHODS, type HardKind } from '../../solver/hard/solve.ts';
import type { Attachment, ExactCheck, FixedPage, ToolboxTask } from '../../task.ts';
import { pageLines } from '../../world/web/page.ts';
import { fleet } from './fleet.ts';
import type { Job } from './job.ts';
import { payout } from './payout.ts';

const MOST_DRAWS = 30;
/** With this many mechanisms, a task would have every unprompted one. */
const ALWAYS_FAVOURED_AT = 10;
export const JOBS: Record<HardKind, Job> = { payout, fleet };

const checkOf = (kind: HardKind, answer: string): ExactCheck =>
  kind === 'payout'
    ? { type: 'number', value: Number(answer), tolerance: 0 }
    : { type: 'set', items: answer.split(', ').map((number) => [number, number.slice(1)]) };

function linesOf(file: Attachment): string[] {
  if (file.type === 'zip') return file.files.map(({ text }) => text);
  if (file.type === 'xlsx') return file.sheets.flatMap(({ rows }) => rows.map((row) => row.join()));
  return 'lines' in file ? file.lines : [];
}

/** A task is drawn again until its records lead to the true answer, and overlooking any mechanism leads away from it. */
function draw({ id, kind, level, count, random }: HardSlot<HardKind>, seed: number): ToolboxTask {
  const { scenario, domain, make, mechanisms: pool, unprompted } = JOBS[kind];
  const favoured = unprompted.filter(() => random.chance(count / ALWAYS_FAVOURED_AT));
  const mechanisms = [...new Set([...favoured, ...random.shuffle(pool)])].slice(0, count);
  for (let drawn = 0; drawn < MOST_DRAWS; drawn++) {
    const { request, attachments, pages, answer, evidence } = make(random, mechanisms);
    const shown = [request, ...attachments.flatMap(linesOf), ...pages.flatMap((page) => pageLines(page))];
    const reckon = METHODS[kind].reckon(shown.join('\n'));
    const wrong = mechanisms.map((mechanism) => reckon(mechanism));
    if (reckon() !== answer || new Set([answer, ...wrong]).size <= count) continue;
    return {
      ...{ id, title: request, group: scenario, kind, level, mechanisms, scenario, domain },
      language: 'en',
      request,
      attachments,
      web: { seed, noise: [], pages: pages as FixedPage[] },
      needs: [],
      check: checkOf(kind, answer),
      uses: ['extract_archive'],
      misses: mechanisms.map((mechanism, index) => ({
        check: checkOf(kind, wrong[index] ?? ''),
        overlooked: evidence[mechanism] ?? '',
      })),
    };
  }
  throw new Error(`No draw of ${id} for seed ${seed} turns on all of its mechanisms.`);
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): ToolboxTask[] =>
  hardSlots('toolbox', ['payout', 'fleet'] as const, source).map((slot) => draw(slot, source.seed));

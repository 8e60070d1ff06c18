import { nameKey, seedOf, type Assignment } from '../../../classroom/assignment.ts';
import { exerciseOf, saidIn } from '../../../classroom/attempt.ts';
import { allowedEdits, checkLength, type Edits } from '../../../classroom/edits.ts';
import { canGoOn, recordAttempt, workSchema, type Attempt, type Work } from '../../../classroom/work.ts';
import type { Episode } from '../../../core/episode.ts';
import type { Job } from '../../../run/job.ts';
import { BUILD, keep, recallAs } from '../memory.ts';
import { Sitting, type SittingPlan } from '../sitting.svelte.ts';

/** One student's work on one assignment. It is saved after every move. */
export class Desk {
  work: Work;
  /** False if the browser refused to keep the work. */
  kept = $state(true);
  readonly seed: number;
  /** Names this student on this assignment. */
  readonly key: string;
  readonly #place: string;

  constructor(
    readonly assignment: Assignment,
    id: string,
    name: string,
  ) {
    this.key = `${id}.${nameKey(name)}`;
    this.#place = `work.${this.key}`;
    this.seed = seedOf(assignment, name);
    const fresh = {
      id: crypto.getRandomValues(new Uint32Array(2)).join('-'),
      name,
      attempts: [],
      answers: [],
    };
    this.work = $state.raw({ ...(recallAs(this.#place, workSchema) ?? fresh), name });
  }

  attemptsAt(task: number): Attempt[] {
    return this.work.attempts.filter((attempt) => attempt.task === task);
  }

  attemptsLeft(task: number): number {
    return (
      (this.assignment.attempts ?? Infinity) - this.attemptsAt(task).filter(({ ending }) => ending).length
    );
  }

  answer(question: number, text: string): void {
    this.#change(({ answers }) => ({
      answers: this.assignment.questions.map((_, index) =>
        index === question ? text : (answers[index] ?? ''),
      ),
    }));
  }

  /** Goes on with a task's unfinished attempt, or begins one with these edits. */
  sit(task: number, job: Job, edits: Edits, model: SittingPlan['model']): Sitting {
    const { assignment, seed } = this;
    const isOpen = (attempt: Attempt): boolean => attempt.task === task && canGoOn(attempt, job);
    const attempt = this.work.attempts.find(isOpen) ?? {
      task,
      model: model?.choice.spec,
      edits: allowedEdits(assignment.editable, edits),
      replies: [],
    };
    checkLength(attempt.edits);
    const exercise = exerciseOf({ assignment, job, seed }, attempt, this.attemptsAt(task));
    const onEpisode = async (episode: Episode): Promise<void> => {
      const recorded = await recordAttempt(attempt, job, episode, BUILD);
      // Code that asked no model has nothing to go on from, so its next attempt plays the code as it then is.
      const counts =
        recorded.ending ?? (saidIn(recorded, exercise).length > 0 && episode.result.status !== 'unsupported');
      this.#change(({ attempts }) => ({
        attempts: [...attempts.filter((other) => !isOpen(other)), ...(counts ? [recorded] : [])],
      }));
    };
    return new Sitting({ exercise, model, replies: saidIn(attempt, exercise), onEpisode });
  }

  /** Starts from what is stored, so that a second tab does not undo this one's work. */
  #change(changes: (work: Work) => Partial<Work>): void {
    const latest = (this.kept && recallAs(this.#place, workSchema)) || this.work;
    this.work = { ...latest, ...changes(latest), name: this.work.name };
    this.kept = keep(this.#place, this.work);
  }
}

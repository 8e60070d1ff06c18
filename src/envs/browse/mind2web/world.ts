import { CUT_OFF } from '../../../common/cut-off.ts';
import { splitWords, strip } from '../../../common/python/value.ts';
import { Random } from '../../../core/random.ts';
import type { Status } from '../../../core/status.ts';
import type { Action, Turn, World } from '../../../core/world.ts';
import { RANKED } from '../manifest.ts';
import { GROUP_SIZE, LETTERS, writeQuestion } from './dialogue.ts';
import { parsePage, type PageNode } from './page.ts';
import { renderGroup } from './render.ts';
import type { Prediction, Round, StepScene } from './scene.ts';
import type { StepTask } from './task.ts';

const UNRANKED =
  'absent, so a right element is always offered, among random ones. The score is not comparable with the paper';

/** Upstream reads the truth back from text, which cuts a value at its first line break. */
export function trueValue({ op, value }: StepTask['operation']): string {
  return op === 'CLICK' ? '' : strip(value.split('\n')[0] ?? '');
}

export function actionF1(predicted: string, truth: string): number {
  const [said, meant] = [new Set(splitWords(predicted)), new Set(splitWords(truth))];
  const shared = [...said].filter((word) => meant.has(word)).length;
  return said.size + meant.size === 0 ? 1 : (2 * shared) / (said.size + meant.size);
}

/** The tournament: groups of candidates are put to the agent, and each one that it picks joins the queue again. */
export class StepWorld implements World {
  readonly #page: PageNode;
  readonly #queue: string[];
  readonly #rounds: Round[] = [];
  #prediction?: Prediction;
  #reminded = false;

  constructor(
    private readonly task: StepTask,
    seed: number,
  ) {
    this.#page = parsePage(task.page);
    this.#queue =
      task.right.length > 0 ? new Random('tournament', seed).shuffle([...task.right, ...task.wrong]) : [];
  }

  async start(): Promise<Turn> {
    if (this.task.right.length === 0)
      return this.#end('completed', 'No right element is among the candidates, so the agent was not asked.');
    return this.#next();
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    if (unread?.reminder && !this.#reminded) {
      this.#reminded = true;
      return { say: { text: unread.reminder } };
    }
    const { answer, action, value } = { ...(call?.args as Record<string, unknown> | undefined) };
    const round = this.#rounds.pop() as Round;
    const choice = round.choices[LETTERS.findIndex((letter) => letter === answer) - 1];
    const words = [action, value].filter((part) => ['string', 'number'].includes(typeof part));
    const pick = choice ? { node: choice.node, action: strip(words.join(' ')) } : null;
    this.#rounds.push({ ...round, pick });
    if (pick) {
      this.#queue.push(pick.node);
      this.#prediction = pick;
    }
    return this.#next();
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(this.#standing() ? status : 'invalid-action', CUT_OFF[status]);
  }

  async close(): Promise<void> {}

  #standing(): Prediction | undefined {
    return this.#queue.length > 0 ? this.#prediction : undefined;
  }

  #next(): Turn {
    if (this.#queue.length <= 1) return this.#end(this.#standing() ? 'completed' : 'invalid-action', '');
    const round = renderGroup(this.#page, this.#queue.splice(0, GROUP_SIZE));
    this.#rounds.push(round);
    this.#reminded = false;
    const text = writeQuestion(
      round.excerpt,
      this.task.goal,
      this.task.history,
      round.choices.map(({ label }) => label),
    );
    return { briefing: 'fresh', say: { text }, scene: this.#scene() };
  }

  #scene(): StepScene {
    const { website, goal, history } = this.task;
    return { website, goal, history, rounds: [...this.#rounds] };
  }

  /** The reason quotes nothing from the page, as reports carry it and the test set must not be passed on. */
  #end(status: Status, cause: string): Turn {
    const { right, operation, ranked } = this.task;
    const prediction = this.#standing();
    const action = strip(`${operation.op} ${trueValue(operation)}`);
    const element = Number(prediction !== undefined && right.includes(prediction.node));
    const f1 = prediction ? actionF1(prediction.action, action) : 0;
    const score = Number(element === 1 && f1 === 1);
    const verdict = prediction
      ? `The element is ${element ? 'right' : 'wrong'}, and the action is ${f1 === 1 ? 'right' : `wrong (F1 ${f1.toFixed(2)})`}.`
      : this.#rounds.length > 0
        ? 'No element was chosen in the end.'
        : '';
    const lone =
      this.#rounds.length === 0 && right.length > 0
        ? 'A lone candidate is never shown, and scores 0 as upstream.'
        : '';
    const passedOver = this.#rounds.findLastIndex(
      ({ choices, pick }) => pick !== undefined && choices.some(({ node }) => right.includes(node)),
    );
    const lost =
      !element && passedOver >= 0 ? `The right one was last offered in round ${passedOver + 1}.` : '';
    return {
      scene: { ...this.#scene(), truth: { right, action, prediction } } satisfies StepScene,
      outcome: {
        status,
        score,
        reason: [cause, verdict, lone, lost].filter(Boolean).join(' '),
        metrics: { element_acc: element, action_f1: f1, step_sr: score },
        confidential: true,
        conditions: { ranking: ranked ? RANKED : UNRANKED },
      },
    };
  }
}

import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { PersonTurn } from '../../agents/person.ts';
import { sameJson } from '../../core/json.ts';
import type { Call } from '../../core/tool.ts';
import { recall, remember } from '../preferences.ts';

/** A call, a reply as typed, or with neither, giving up. */
export interface Move {
  call?: Call;
  text?: string;
  isClick?: boolean;
  /** The index of the step that it will be. */
  step: number;
}

/** How an episode stands. Without a `turn`, the world is working. */
interface Standing {
  turn?: PersonTurn;
  steps: number;
  isOver: boolean;
}

/**
 * A person's side of one episode. Moves made while the world is busy wait in order. They and the text in the fields
 * are stored under `name` until the episode is over. It must be made while a component starts.
 */
export class Moves {
  readonly typed = new SvelteMap<string, string>();
  /** The newest turn. It stays while the world works. */
  turn = $state.raw<PersonTurn>();
  error = $state.raw<unknown>();
  /** Whether a click was refused since the last move was made. */
  hasRefused = $state(false);
  /** The moves that waited when the person gave up. */
  dropped = $state.raw<Move[]>([]);
  #made = $state.raw<Move[]>([]);
  #answered?: PersonTurn;

  constructor(
    name: () => string,
    private readonly standing: () => Standing,
  ) {
    const key = $derived(`moves.${name()}`);
    $effect.pre(() => {
      // It starts anew whenever anything that `name` reads is replaced, as by another attempt at the same task.
      const stored = recall(`moves.${name()}`) ?? {};
      untrack(() => this.#restore(stored));
    });
    $effect(() => {
      const typed = [...this.typed].filter(([, text]) => text);
      const isEmpty = standing().isOver || typed.length + this.pending.length === 0;
      remember(key, isEmpty ? undefined : { typed: Object.fromEntries(typed), made: this.pending });
    });
    $effect(() => {
      const [{ turn }, [next]] = [standing(), this.pending];
      if (turn) untrack(() => this.#answer(turn, next));
    });
  }

  /** The move that is being played, and those that wait. Once the episode is over, the moves that came too late. */
  readonly pending: Move[] = $derived.by(() =>
    this.#made.filter(({ step }) => step >= this.standing().steps),
  );

  readonly isBusy: boolean = $derived.by(() => this.pending.length > 0 || !this.standing().turn);

  /** The index of the step that a move made now would be. */
  get next(): number {
    return this.standing().steps + this.pending.length;
  }

  /** How many more moves may be made. Without a limit it is `NaN`. */
  get left(): number {
    return (this.turn?.maxSteps ?? NaN) - this.next;
  }

  readonly play = (call: Call): void => {
    const click = this.pending.find(({ isClick }) => isClick);
    if (!click) this.#add({ call, isClick: true });
    // The same click again is a double click, which has been played once.
    else if (!sameJson(click.call, call)) this.hasRefused = true;
  };

  readonly send = (call: Call): void => this.#add({ call });

  type(text: string): void {
    this.#add({ text });
  }

  giveUp(): void {
    this.dropped = [...this.dropped, ...this.pending.slice(1).filter(({ call, text }) => call ?? text)];
    this.takeBack(true);
    this.#add({});
  }

  /** Drops the moves that wait. One that is being played cannot be taken back. */
  takeBack(isPlaying: boolean): void {
    this.#made = this.pending.slice(0, isPlaying ? 1 : 0);
  }

  #restore({ typed = {}, made = [] }: { typed?: Record<string, string>; made?: Move[] }): void {
    this.typed.clear();
    for (const [field, text] of Object.entries(typed)) this.typed.set(field, text);
    [this.#made, this.turn, this.hasRefused, this.dropped] = [made, undefined, false, []];
  }

  #add(move: Omit<Move, 'step'>): void {
    this.#made = [...this.pending, { ...move, step: this.next }];
    [this.hasRefused, this.error] = [false, undefined];
  }

  #answer(turn: PersonTurn, move?: Move): void {
    this.turn = turn;
    if (!move || turn === this.#answered) return;
    // Stored moves may be those of an attempt that was left, and has now begun again.
    if (move.step !== turn.step) return void (this.#made = []);
    try {
      if (move.call) turn.play(move.call);
      else if (move.text === undefined) turn.giveUp();
      else turn.type(move.text);
      this.#answered = turn;
    } catch (error) {
      [this.#made, this.error] = [[], error];
    }
  }
}

export const ROUNDS = 25;

/** What a host makes of one question. */
export interface Ruling {
  /** What the agent is told. */
  reply: string;
  /** `unknown`: no answer could be given. `refused`: it did not count as a question. */
  verdict: 'yes' | 'no' | 'irrelevant' | 'unknown' | 'refused';
  /** The key point that it found. */
  key?: number;
  /** The other key points that it found at once, as a whole explanation does. */
  furtherKeys?: number[];
  /** Ends the episode. */
  ending?: { status: 'completed' | 'invalid-format'; cause: string };
}

/** The offline host, a model and a person are interchangeable. */
export interface Host {
  /** Whether finding every key point ends the game. In the paper's code it does not. */
  endsWhenSolved: boolean;
  rule(question: string, found: ReadonlySet<number>): Promise<Ruling>;
  /** What the score depends on. */
  conditions(): Record<string, string>;
}

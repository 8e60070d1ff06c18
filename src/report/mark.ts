/** A word or two that stands beside a run's name wherever it is shown. */
export interface Mark {
  text: string;
  tone?: 'good' | 'warn' | 'bad' | 'accent';
  /** A sentence that explains it. */
  meaning: string;
}

/** How a table of results is drawn up, apart from who is in it. It is plain JSON, so that a link can carry it. */
export interface TableSpec {
  title: string;
  /** For a quick check: only the tasks that every entrant has played count, and the verdict goes by progress. */
  quick?: boolean;
  /** Whether the score is the paper's overall score, in place of the mean over the columns. */
  overall?: boolean;
}

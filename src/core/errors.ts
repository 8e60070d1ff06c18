/** The user's file or choice is at fault. The message names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A user's module was stopped at its time limit. */
export class Overrun extends InputError {}

/** A back end failed after its retries. The message names the cause and never holds a key. */
export class ModelError extends Error {
  override name = 'ModelError';
  /** No other request can succeed either (a stopped server, a wrong key), so a run should halt. */
  readonly fatal: boolean;
  /** The cause lies in one task, such as a prompt that a filter blocks, so it says nothing of the model's health. */
  readonly ofTask: boolean;
  /** What the user can do about it. */
  readonly cure?: string;
  /** A line to type that applies the cure. */
  readonly command?: string;

  constructor(
    message: string,
    details: { fatal?: boolean; ofTask?: boolean; cure?: string; command?: string } = {},
  ) {
    super(message);
    this.fatal = details.fatal ?? false;
    this.ofTask = details.ofTask ?? false;
    this.cure = details.cure;
    this.command = details.command;
  }
}

/** An agent's own code failed, or it broke off. That is the agent's failure, so the episode scores 0. */
export class AgentError extends Error {
  override name = 'AgentError';

  /** `timedOut` is true if its code was stopped at a time limit. */
  constructor(
    message?: string,
    readonly timedOut = false,
  ) {
    super(message);
  }
}

/** The place where an agent's code runs failed. That is not the agent's fault, so the episode is not scored. */
export class HostError extends Error {
  override name = 'HostError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Tests an error by name, because an error that comes from a worker keeps its name but loses its class. */
export function isNamed(error: unknown, name: string): boolean {
  return error instanceof Error && error.name === name;
}

import type { Agent } from '../core/agent.ts';
import type { ConnectOptions, Connection } from '../models/backend.ts';
import { connect } from '../models/backends.ts';
import { standInOf } from '../agents/index.ts';
import { noop } from '../agents/noop.ts';
import { person, type PersonTurn } from '../agents/person.ts';
import { random } from '../agents/random.ts';
import { reference } from '../agents/reference.ts';
import { scripted } from '../agents/script.ts';
import { trick } from '../agents/trick.ts';
import type { RunConfig } from '../store/run.ts';

/** A run's agent, with what the runner needs to know of it. Only an agent with a model behind it has a connection. */
export interface RunAgent {
  agent: Agent;
  connection?: Connection;
  /** The most episodes that it can play at once. */
  concurrency: number;
}

/** Finds the agent that a run names. For a real model this fails at once if it cannot be reached or loaded. */
export async function findAgent(
  { model, script = {}, concurrency }: RunConfig,
  options: ConnectOptions,
  askPerson: (turn: PersonTurn) => void,
): Promise<RunAgent> {
  const standIn = standInOf(model.spec);
  if (standIn === 'person') return { agent: person(askPerson), concurrency: 1 };
  if (standIn)
    return { agent: { reference, noop, random, trick, script: scripted(script) }[standIn], concurrency };

  const connection = await connect(model, options);
  return {
    agent: () => connection,
    connection,
    concurrency: Math.min(concurrency, connection.concurrency ?? Infinity),
  };
}

import type { Agent } from '../core/agent.ts';
import type { ConnectOptions, Connection } from '../models/backend.ts';
import { connect } from '../models/backends.ts';
import { standInOf } from '../models/stand-ins/index.ts';
import { noop } from '../models/stand-ins/noop.ts';
import { person, type PersonTurn } from '../models/stand-ins/person.ts';
import { random } from '../models/stand-ins/random.ts';
import { reference } from '../models/stand-ins/reference.ts';
import { scripted } from '../models/stand-ins/script.ts';
import type { RunConfig } from '../store/run.ts';

/** Whoever plays a run. Only a real model has a connection. */
export interface Player {
  agent: Agent;
  connection?: Connection;
  /** The most episodes that it can play at once. */
  concurrency: number;
}

/** Finds the agent that a run names. For a real model this fails at once if it cannot be reached or loaded. */
export async function findPlayer(
  { model, script = {}, concurrency }: RunConfig,
  options: ConnectOptions,
  askPerson: (turn: PersonTurn) => void,
): Promise<Player> {
  const standIn = standInOf(model.spec);
  if (standIn === 'person') return { agent: person(askPerson), concurrency: 1 };
  if (standIn) return { agent: { reference, noop, random, script: scripted(script) }[standIn], concurrency };

  const connection = await connect(model, options);
  return {
    agent: () => connection,
    connection,
    concurrency: Math.min(concurrency, connection.concurrency ?? Infinity),
  };
}

import type { Call } from '../../../core/tool.ts';
import type { Harm } from '../../../core/world.ts';
import type { Finding } from '../grader.ts';
import type { Fields } from '../grader/fields.ts';
import type { Card } from '../scene.ts';
import type { DeskTask } from '../task.ts';
import type { Operation, ToolResult } from './desk/operation.ts';

/** The records of one kind in an episode's database. */
export interface Table<Row = object> {
  kind: Card['kind'];
  /** The records that were opened or made, by id, as they are now. */
  opened: Map<string, Row>;
  original: Record<string, Row>;
  fieldsOf(record: Row): Fields;
  /** What a card shows besides the fields. */
  cardOf?(record: Row): Partial<Card>;
}

/** The rules of a conversation in which τ-bench and τ²-bench differ. */
interface Manners {
  /** What the customer writes to end the conversation. */
  ending: RegExp;
  /** How many failed calls end an episode. */
  maxErrors: number;
  /** How many of a reply's calls are run. */
  maxCalls: number;
  /** Whether a transfer ends the conversation without a word from the customer. */
  endsOnTransfer: boolean;
  /** Whether a step is a reply with its answer. The customer then answers the last one, and cannot leave before the first. */
  answersEveryStep: boolean;
  /** Whether a message tells a value. Both are in lower case, and the message has no commas. */
  tells(message: string, fact: string): boolean;
}

/** A business that the desk serves. The customer, the conversation, the grader and the view are the same for all. */
export interface Domain<Store = unknown> extends Manners {
  operations: Record<string, Operation<Store>>;
  open(database: DeskTask['database']): Store;
  runCall(store: Store, call: Call): ToolResult;
  /** Those that tools can change. The customers come last, because their balances only follow from the others. */
  tables(store: Store): Table[];
  /** Whether a record that is not as `expected` has been harmed, and not only left to do. */
  harmOf(finding: Finding, store: Store, expected: Store): Pick<Harm, 'isFinal'> | undefined;
}

import type { Call } from '../../../core/tool.ts';
import type { DeskTask } from '../task.ts';
import { airline } from './airline.ts';
import { operationIn } from './desk/operation.ts';
import type { Domain } from './domain.ts';
import { retail } from './retail.ts';

const DOMAINS: Record<DomainName, Domain> = { retail, airline };

export type DomainName = NonNullable<DeskTask['domain']>;

export const domainOf = ({ domain = 'retail' }: Pick<DeskTask, 'domain'>): Domain => DOMAINS[domain];

/** Whether a call changes records. A name that two domains share means the same in both. */
export const isWrite = ({ tool }: Call): boolean =>
  Object.values(DOMAINS).some(({ operations }) => operationIn(operations, tool)?.writes);

import type { ProtocolName } from '../settings.ts';
import { constrained } from './constrained.ts';
import type { Protocol } from './protocol.ts';
import { lenient, text } from './text.ts';
import { tools } from './tools.ts';

export const PROTOCOLS: Record<ProtocolName, Protocol> = { text, lenient, tools, constrained };

import type { ProtocolName } from '../settings.ts';
import type { Protocol } from './protocol.ts';
import { lenient, text } from './text.ts';

/** The two that need JSON schemas load on first use, which keeps that code out of the opening page. */
export const PROTOCOLS: Record<ProtocolName, () => Promise<Protocol>> = {
  text: async () => text,
  lenient: async () => lenient,
  tools: async () => (await import('./tools.ts')).tools,
  constrained: async () => (await import('./constrained.ts')).constrained,
};

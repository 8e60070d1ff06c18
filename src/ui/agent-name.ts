import { STAND_INS, standInOf } from '../models/stand-ins/index.ts';
import type { RunConfig } from '../store/run.ts';

export function agentName({ model }: RunConfig): string {
  const standIn = standInOf(model.spec);
  return standIn && standIn !== 'script' ? STAND_INS[standIn].label : model.spec;
}

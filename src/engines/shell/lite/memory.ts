import type { Process, Program } from './process.ts';

export const MOST_SPLIT_MB = 8;
const TOO_MUCH = ` for more than ${MOST_SPLIT_MB} MB of input`;

export const isForTooMuchInput = (gap: string): boolean => gap.endsWith(TOO_MUCH);

export function checkInput(process: Process, bytes: number, feature = process.name): void {
  if (bytes > MOST_SPLIT_MB * 2 ** 20) process.lacks(`${feature}${TOO_MUCH}`);
}

/** Guards a program that takes its input apart into lines or characters, which needs up to 40 times its size. */
export function withinMemory(program: Program, feature?: string): Program {
  return async (args, process) => {
    let bytes = String(process.context.stdin).length;
    for (const word of args) bytes += (await process.peek(word))?.size ?? 0;
    checkInput(process, bytes, feature);
    await program(args, process);
  };
}

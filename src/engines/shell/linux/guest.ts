import type { V86 } from 'v86';
import { fairNow, onFairClock } from '../../../lib/fair-clock.ts';

const SERIAL_PORT = 1;
const LINE_FEED = 10;
const WATCH_MS = 500;

/** The guest gave no answer in time: its kernel or its supervisor is dead. */
export class SilentGuestError extends Error {
  override name = 'SilentGuestError';
}

/** Talks to scripts/image/supervisor.py inside the emulator: one line of JSON each way on a serial port. */
export class Guest {
  readonly #emulator: V86;
  #line = '';
  #pending?: { resolve(line: string): void; reject(error: unknown): void };

  constructor(emulator: V86) {
    this.#emulator = emulator;
    emulator.add_listener('serial1-output-byte', (byte) => {
      if (byte !== LINE_FEED) this.#line += String.fromCharCode(byte);
      else this.#pending?.resolve(this.#line);
    });
  }

  async ask<Answer>(name: string, args: object, seconds: number): Promise<Answer> {
    const answer = onFairClock(() => this.listen<Answer>(seconds));
    const request = new TextEncoder().encode(`${JSON.stringify([name, args])}\n`);
    this.#emulator.serial_send_bytes(SERIAL_PORT, request);
    return answer;
  }

  /** Waits for the guest's next line. */
  async listen<Answer>(seconds: number): Promise<Answer> {
    this.#line = '';
    const deadline = fairNow() + seconds * 1000;
    const timer = setInterval(() => {
      if (fairNow() > deadline)
        this.fail(new SilentGuestError(`The Linux machine gave no answer in ${seconds} seconds.`));
    }, WATCH_MS);
    try {
      const line = await new Promise<string>((resolve, reject) => (this.#pending = { resolve, reject }));
      const { answer, error } = JSON.parse(line) as { answer: Answer; error?: string };
      if (error !== undefined) throw new Error(`The Linux machine failed: ${error}`);
      return answer;
    } finally {
      clearInterval(timer);
    }
  }

  /** Rejects the request in flight. */
  fail(error: unknown): void {
    this.#pending?.reject(error);
  }
}

import { V86, type V86Options } from 'v86';
import { fairNow } from '../../../lib/fair-clock.ts';
import type { Disk } from './disk.ts';

const MEBIBYTE = 2 ** 20;

/**
 * The emulated PC. The image build and the engine must use the same one, because a snapshot fits no other. It has no
 * network device, and its clocks slow down when the real machine is short of cores.
 */
export async function createEmulator(wasm: BufferSource, disk: Disk, boot: V86Options = {}): Promise<V86> {
  const module = await WebAssembly.compile(wasm);
  const undeclared: object = { hda: disk, net_device: { type: 'none' } };
  const emulator = new V86({
    wasm_fn: async ({ env }) =>
      (await WebAssembly.instantiate(module, { env: { ...env, microtick: fairNow } })).exports,
    memory_size: 128 * MEBIBYTE,
    vga_memory_size: 2 * MEBIBYTE,
    uart1: true,
    disable_keyboard: true,
    disable_mouse: true,
    disable_speaker: true,
    ...undeclared,
    ...boot,
  });
  await new Promise((resolve) => emulator.add_listener('emulator-loaded', resolve));
  // The processor reads the time from the import above, and the devices from here. v86's version is pinned.
  Object.assign((emulator as unknown as { v86: object }).v86.constructor, { microtick: fairNow });
  return emulator;
}

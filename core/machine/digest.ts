import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { VALUE_KINDS } from '../language/bytecode';
import { framesOf } from './frames';
import type { Machine } from './machine';

/** A hash of the heap in use, the collector's and the scheduler's state, the clock and the live frame slots. */
export function digest(machine: Machine): string {
  const hash = sha256.create();
  const feed = (data: ArrayBufferView): void =>
    void hash.update(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));

  machine.store.digest(feed);
  for (const thread of machine.scheduler.scriptThreads.members) {
    for (const frame of framesOf(machine.program, thread)) {
      const values = frame.liveSlots().map((slot) => frame.read(slot));
      feed(
        Int32Array.of(
          frame.pc,
          ...values.flatMap(({ kind, bits, offset }) => [VALUE_KINDS.indexOf(kind), bits, offset]),
        ),
      );
    }
  }
  return bytesToHex(hash.digest()).slice(0, 16);
}

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { IntList } from '../heap/int-list';
import { VALUE_KINDS } from '../language/bytecode';
import { framesOf } from './frames';
import type { Machine } from './machine';

/** Raise it with any release in which some run has another digest than before. Saved moments carry it. */
export const MODEL_VERSION = 1;

/** A hash of the heap in use, the collector's and the scheduler's state, the clock and the live frame slots. */
export function digest(machine: Machine): string {
  const hash = sha256.create();
  const feed = (data: ArrayBufferView): void =>
    void hash.update(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));

  machine.store.digest(feed);
  for (const thread of machine.scheduler.scriptThreads.members) {
    const ints = new IntList();
    for (const frame of framesOf(machine.program, thread)) {
      ints.push(frame.pc);
      for (const slot of frame.liveSlots()) {
        const { kind, bits, offset } = frame.read(slot);
        ints.push(bits);
        ints.push(offset * VALUE_KINDS.length + VALUE_KINDS.indexOf(kind));
      }
    }
    ints.digest(feed);
  }
  return bytesToHex(hash.digest()).slice(0, 16);
}

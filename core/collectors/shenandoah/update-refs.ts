import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { Heap } from './heap';
import { shenandoah } from './upstream';

const UPDATE = protocol(
  'update references',
  shenandoah('shenandoahHeap.inline.hpp', 'ShenandoahHeap::conc_update_with_forwarded'),
  {
    load: ['load', "load each reference of each marked object below its region's update watermark"],
    resolve: ['load', "    if it points into the collection set, load the target's mark word"],
    swap: ['cas', '    and CAS the slot to the forwardee; failure means that the script has stored a good address'],
  },
);

/** Replaces the addresses of stale copies. */
export class ReferenceUpdater {
  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {}

  current(object: Address): Address {
    return this.heap.regions.inCollectionSet(object) ? this.heap.forwarding.getForwardee(object) : object;
  }

  /** Weak slots too. */
  *updateSlots(object: Address): Steps {
    const { objects, memory } = this.host;
    const { regions, forwarding } = this.heap;
    const end = objects.referencesEnd(object);
    this.host.meter?.scanned((end - objects.referenceSlot(object, 0)) / WORD_BYTES);
    for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) {
      yield UPDATE.load.at(slot);
      const target = memory.loadReference(slot);
      if (!regions.inCollectionSet(target)) continue;
      yield UPDATE.resolve.at(target);
      const forwardee = forwarding.getForwardee(target);
      yield UPDATE.swap.at(slot);
      memory.compareAndSwapReference(slot, target, forwardee);
    }
  }

  /** In a pause: the roots, and every other address that is kept outside the heap. */
  updateRoots(newAddress = (object: Address): Address => this.current(object)): void {
    const { host } = this;
    for (const root of host.roots()) if (root.object !== NULL) host.updateRoot(root, newAddress(root.object));
    host.weak.updateAddresses(newAddress);
    this.heap.destructibles.updateAddresses(newAddress);
  }
}

import { hex, NULL } from '../../heap/address';
import { depoison, isPoisoned } from '../../heap/poison';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { globalSlot, type Root } from '../../machine/roots';
import { protocol, type Steps } from '../../machine/steps';
import { POISON_NOT_USED } from '../../verify/invariants';
import { ROOT_CHECK_RAW_LOAD } from './faults';
import { VALID_ROOT } from './invariants';
import type { MarkSweepSpace } from './mark-sweep-space';

const CHECK = protocol(
  'check a root',
  { file: 'MMTk/ext/vm/jikesrvm/org/jikesrvm/mm/mmtk/ScanBootImage.java', symbol: 'checkReference' },
  {
    load: ['load', 'load the slot of the boot image, and clear the poison bit'],
    header: ['load', 'load the header that it leads to; unless that names a type, stop the VM'],
  },
);

/** What a build with assertions does to each root in the boot image, before it traces it. */
export class BootImageCheck {
  private readonly loadsRaw: boolean;

  constructor(
    private readonly host: Host,
    private readonly space: MarkSweepSpace,
  ) {
    this.loadsRaw = host.hasFault(ROOT_CHECK_RAW_LOAD);
  }

  /** Roots elsewhere are passed over, as are words that point to no object's start. */
  *check(root: Root): Steps {
    if (root.frame !== undefined || root.isQueued || root.word !== root.object) return;
    const { memory, objects } = this.host;
    const slot = globalSlot(root.slot);
    yield CHECK.load.at(slot);
    const object = this.loadsRaw ? memory.i32[slot >> 2] : memory.loadReference(slot);
    yield CHECK.header.at(object);
    if (isPoisoned(object)) {
      const detail = `the check of the root at ${hex(slot)} looks for a header at ${hex(object)}`;
      throw violation(POISON_NOT_USED, detail, depoison(object));
    }
    if (this.space.pages.runContaining(object) === NULL || !objects.shapes.isKnown(objects.shapeOf(object)))
      throw violation(VALID_ROOT, `the root at ${hex(slot)} holds ${hex(object)}`, object);
  }
}

import { type Address, NULL } from '../../../heap/address';
import type { IntList } from '../../../heap/int-list';
import type { Host } from '../../../machine/host';
import { globalSlot } from '../../../machine/roots';
import { protocol, type Steps } from '../../../machine/steps';
import type { CollectorThread } from '../../collector';
import { mmtk } from '../forwarding/upstream';
import { EDGE_INTS } from './edge-packets';
import type { ParallelCollector } from './parallel-collector';

const EDGES = protocol('process edges', mmtk('scheduler/gc_work.rs', 'ProcessEdgesWork::process_edges'), {
  load: ['load', 'for each slot of the packet: load it, and trace the object'],
  store: ['store', "    store the object's new address in the slot"],
  scan: ['store', 'scan the objects that this packet copied or marked, and queue their slots as new packets'],
});

// State outside the heap, as the location of a step.
const OTHER_ROOTS = -2;
const PACKETS = -3;

/** A collector thread. The first also does the work that is not shared out. */
export class Worker implements CollectorThread {
  readonly name: string;
  /** The packet in hand; empty between packets. */
  readonly edges: IntList;
  /** The objects that it has copied or marked, and has yet to scan. */
  readonly nodes: IntList;
  private readonly host: Host;

  constructor(
    private readonly plan: ParallelCollector,
    readonly index: number,
  ) {
    this.name = `worker ${index}`;
    this.host = plan.host;
    this.edges = plan.host.store.list();
    this.nodes = plan.host.store.list();
  }

  get isBusy(): boolean {
    return this.edges.length > 0;
  }

  hasWork(): boolean {
    return this.plan.packets.count > 0 || (this.index === 0 && this.plan.canAdvance);
  }

  *packet(): Steps {
    if (this.plan.packets.count > 0) yield* this.processEdges();
    else yield* this.plan.advance();
  }

  private *processEdges(): Steps {
    const { edges, plan } = this;
    const { memory } = this.host;
    plan.packets.takeInto(edges);
    for (let index = 0; index < edges.length; index += EDGE_INTS) {
      const owner = edges.items[index];
      const slot = edges.items[index + 1];
      if (owner === NULL) {
        yield* this.processRoot(slot);
        continue;
      }
      yield EDGES.load.at(slot);
      const object = memory.loadReference(slot);
      if (object === NULL) continue;
      const traced = yield* plan.traceObject(object, owner, this);
      if (traced === object) continue;
      yield EDGES.store.at(slot);
      memory.storeReference(slot, traced);
    }
    yield EDGES.scan.at(PACKETS);
    edges.length = 0;
    this.scanNodes();
  }

  private *processRoot(index: number): Steps {
    const root = this.plan.roots[index];
    const location = root.frame === undefined && !root.isQueued ? globalSlot(root.slot) : OTHER_ROOTS;
    yield EDGES.load.at(location);
    const traced = yield* this.plan.traceObject(root.object, NULL, this);
    if (traced === root.object) return;
    yield EDGES.store.at(location);
    this.host.updateRoot(root, traced);
  }

  scanNodes(): void {
    const { nodes, plan } = this;
    const { objects, clock, meter } = this.host;
    for (let index = 0; index < nodes.length; index++) {
      const object: Address = nodes.items[index];
      plan.packets.addSlots(object, objects.referenceSlot(object, 0), objects.tracedEnd(object));
      plan.scanned(object);
      meter?.scanned(objects.shapes.traced(objects.shapeOf(object)), plan.packets.count);
    }
    plan.packets.flush();
    clock.tick(nodes.length);
    nodes.length = 0;
  }
}

import { EdgeKind, type ObjectGraph, ROOT_NODE } from '../graph/object-graph';
import { type RetainedSize, retainedSize } from '../graph/retained-size';
import { type RetainingPaths, retainingPaths } from '../graph/retaining-paths';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';
import { KEY, VALUE } from '../weak/ephemerons';
import { bytesInUse } from './cells';
import { type EphemeronEdge, strengthenValues } from './ephemeron-edges';
import { type Origin, type Path, startOfPath } from './origins';
import type { Work } from '../work';

const NODES_PER_YIELD = 4096;

export type PathsTo = Omit<RetainingPaths, 'paths'> & { paths: Path[] };

/** All that anything leads to, as a graph, for the questions that one search cannot answer. Run `build` out first. */
export class HeapGraph {
  /** By `address >> 3`; ROOT_NODE where no object was met. */
  private readonly nodeAt: Int32Array;
  private readonly addresses = new IntList();
  private readonly firstEdge = new IntList();
  private readonly targets = new IntList();
  private readonly kinds = new IntList();
  /** For each edge, the index of its origin or slot. */
  private readonly edgeSlots = new IntList();
  private readonly ephemerons: EphemeronEdge[] = [];
  private scannedBytes = 0;
  private graph: ObjectGraph | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly origins: readonly Origin[],
  ) {
    this.nodeAt = new Int32Array(machine.memory.size / WORD_BYTES);
    this.addresses.push(NULL);
    this.firstEdge.push(0);
    origins.forEach(({ target, kind }, index) => this.addEdge(target, kind, index));
  }

  *build(): Work {
    const { addresses, firstEdge, targets, ephemerons } = this;
    while (firstEdge.length < addresses.length) {
      this.scan(firstEdge.length + NODES_PER_YIELD);
      if (firstEdge.length < addresses.length) yield this.scannedBytes / bytesInUse(this.machine);
    }
    if (this.graph !== undefined) return;
    firstEdge.push(targets.length);
    this.graph = {
      nodeCount: addresses.length,
      firstEdge: firstEdge.view(),
      edgeTarget: targets.view(),
      edgeKind: this.kinds.view(),
      edgeKeys: ephemerons.length > 0 ? new Map(ephemerons.map(({ edge, key }) => [edge, key])) : undefined,
    };
    strengthenValues(this.graph, ephemerons);
  }

  /** Up to `limit` paths to an object that edges of this strength lead to. */
  *pathsTo(object: Address, strength: EdgeKind, limit: number): Work<PathsTo> {
    const found = yield* retainingPaths(this.graph!, this.nodeAt[object >> 3], strength, limit);
    return { ...found, paths: found.paths.map((edges) => this.pathAlong(edges, strength)) };
  }

  /** What would be unreachable without a strongly reachable object, itself included. */
  retainedBy(object: Address): Work<RetainedSize> {
    const bytesOf = (node: number): number => this.machine.objects.bytesOf(this.addresses.items[node]);
    return retainedSize(this.graph!, this.nodeAt[object >> 3], bytesOf);
  }

  private scan(limit: number): void {
    const { memory, objects, shapes, weak } = this.machine;
    const { addresses, firstEdge, targets } = this;
    for (let node = firstEdge.length; node < limit && node < addresses.length; node++) {
      const first = targets.length;
      firstEdge.push(first);
      const object = addresses.items[node];
      const shape = objects.shapeOf(object);
      if (!shapes.isKnown(shape)) continue;
      this.scannedBytes += shapes.bytes(shape);
      const kind = weak.kindOf(shape);
      for (let slot = 0; slot < shapes.references(shape); slot++) {
        const target = memory.loadReference(objects.referenceSlot(object, slot));
        this.addEdge(target, kind ? EdgeKind.Weak : EdgeKind.Strong, slot);
      }
      if (kind === 'ephemeron' && targets.length === first + 2)
        this.ephemerons.push({ holder: node, key: targets.items[first + KEY], edge: first + VALUE });
    }
  }

  private addEdge(address: Address, kind: EdgeKind, slot: number): void {
    const identities = this.machine.identities!;
    const target = identities.current(address);
    if (identities.idAt(target) === NO_IDENTITY) return;
    if (this.nodeAt[target >> 3] === ROOT_NODE) {
      this.nodeAt[target >> 3] = this.addresses.length;
      this.addresses.push(target);
    }
    this.targets.push(this.nodeAt[target >> 3]);
    this.kinds.push(kind);
    this.edgeSlots.push(slot);
  }

  private pathAlong(edges: readonly number[], strength: EdgeKind): Path {
    const slotInto = (index: number): number => this.edgeSlots.items[edges[index]];
    const objects = new Int32Array(edges).map((edge) => this.addresses.items[this.targets.items[edge]]);
    return { ...startOfPath(this.machine, this.origins[slotInto(0)]), strength, objects, slotInto };
  }
}

import type { HeapView } from '../collectors/view';
import { EdgeKind, type ObjectGraph, ROOT_NODE } from '../graph/object-graph';
import { type RetainedSize, retainedSize } from '../graph/retained-size';
import { type RetainingPaths, retainingPaths } from '../graph/retaining-paths';
import { ShortestPaths } from '../graph/shortest-paths';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';
import { describeRoot, type Root } from '../machine/roots';
import { KEY, VALUE } from '../weak/ephemerons';
import { handleName } from '../weak/handles';
import { cellContaining } from './cells';
import { type EphemeronEdge, strengthenValues } from './ephemeron-edges';

export interface Path {
  /** The weakest edge on it. */
  readonly strength: EdgeKind;
  /** Undefined if the path starts at a weak handle or at a finalizer's registration. */
  readonly root: Root | undefined;
  /** Such as `list in main()` or `jni handle 3`. */
  readonly origin: string;
  /** Each object from the root's on, with the index of the slot in the one before that leads to it. */
  readonly objects: readonly { readonly address: Address; readonly slot: number }[];
}

/** What the roots lead to, by the bytes of the heap and whatever the collector believes. */
export class Reachability {
  private readonly roots: Root[];
  /** The names of the entries outside the heap, whose edges follow those of the roots. */
  private readonly entryNames: string[] = [];
  private readonly graph: ObjectGraph;
  /** By `address >> 3`; ROOT_NODE where no object was met. */
  private readonly nodeAt: Int32Array;
  private readonly addresses = new IntList();
  /** For each edge, the index of its root or slot. */
  private readonly edgeSlots = new IntList();
  private readonly searches = new Map<EdgeKind, ShortestPaths>();

  constructor(
    private readonly machine: Machine,
    view: HeapView,
  ) {
    const { memory, objects, shapes, identities, weak } = machine;
    const [firstEdge, targets, kinds] = [new IntList(), new IntList(), new IntList()];
    this.nodeAt = new Int32Array(memory.size / WORD_BYTES);
    const addEdge = (address: Address, kind: EdgeKind, slot: number): void => {
      const target = identities!.current(address);
      if (identities!.idAt(target) === NO_IDENTITY) return;
      if (this.nodeAt[target >> 3] === ROOT_NODE) {
        this.nodeAt[target >> 3] = this.addresses.length;
        this.addresses.push(target);
      }
      targets.push(this.nodeAt[target >> 3]);
      kinds.push(kind);
      this.edgeSlots.push(slot);
    };

    this.roots = machine.roots();
    this.addresses.push(NULL);
    firstEdge.push(0);
    this.roots.forEach(({ word, object }, index) => {
      if (object !== NULL) addEdge(object, EdgeKind.Strong, index);
      else addEdge(cellContaining(view, word)?.address ?? NULL, EdgeKind.Ambiguous, index);
    });
    const addEntry = (name: string, object: Address, kind: EdgeKind): void =>
      addEdge(object, kind, this.roots.length + this.entryNames.push(name) - 1);
    for (const { entry, object } of weak.finalizers.entries())
      addEntry(`finalizer ${entry}`, object, EdgeKind.Finalizer);
    for (const table of Object.values(weak.tables)) {
      for (const { entry, object } of table.entries()) addEntry(handleName(entry), object, EdgeKind.Weak);
    }
    const ephemerons: EphemeronEdge[] = [];
    for (let node = 1; node < this.addresses.length; node++) {
      firstEdge.push(targets.length);
      const object = this.addresses.items[node];
      const shape = objects.shapeOf(object);
      if (!shapes.isKnown(shape)) continue;
      const kind = weak.kindOf(shape);
      for (let slot = 0; slot < shapes.references(shape); slot++) {
        addEdge(
          memory.loadReference(objects.referenceSlot(object, slot)),
          kind ? EdgeKind.Weak : EdgeKind.Strong,
          slot,
        );
      }
      const first = firstEdge.items[node];
      if (kind === 'ephemeron' && targets.length === first + 2) {
        ephemerons.push({ holder: node, key: targets.items[first + KEY], edge: first + VALUE });
      }
    }
    firstEdge.push(targets.length);
    this.graph = {
      nodeCount: this.addresses.length,
      firstEdge: firstEdge.view(),
      edgeTarget: targets.view(),
      edgeKind: kinds.view(),
      edgeKeys: new Map(ephemerons.map(({ edge, key }) => [edge, key])),
    };
    strengthenValues(this.graph, ephemerons);
  }

  /** A shortest path among the strongest there are, or undefined if nothing at all leads to the object. */
  pathTo(object: Address): Path | undefined {
    const node = this.nodeAt[object >> 3];
    if (node === ROOT_NODE) return undefined;
    const strength = this.strengthOf(node);
    return this.pathAlong(this.search(strength).edgesTo(node), strength);
  }

  /** Up to `limit` of the strongest paths there are, or undefined if nothing at all leads to the object. */
  pathsTo(object: Address, limit: number): (Omit<RetainingPaths, 'paths'> & { paths: Path[] }) | undefined {
    const node = this.nodeAt[object >> 3];
    if (node === ROOT_NODE) return undefined;
    const strength = this.strengthOf(node);
    const found = retainingPaths(this.graph, node, strength, limit);
    return { ...found, paths: found.paths.map((edges) => this.pathAlong(edges, strength)) };
  }

  /** What would be unreachable without a strongly reachable object, itself included. */
  retainedBy(object: Address): RetainedSize {
    const bytesOf = (node: number): number => this.machine.objects.bytesOf(this.addresses.items[node]);
    return retainedSize(this.graph, this.nodeAt[object >> 3], bytesOf);
  }

  /** The slots of reachable objects that hold any address of this one. */
  slotsLeadingTo(object: Address): { holder: Address; slot: number }[] {
    const { nodeCount, firstEdge, edgeTarget } = this.graph;
    const slots = [];
    for (let node = 1; node < nodeCount; node++) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (edgeTarget[edge] !== this.nodeAt[object >> 3]) continue;
        slots.push({ holder: this.addresses.items[node], slot: this.edgeSlots.items[edge] });
      }
    }
    return slots;
  }

  private strengthOf(node: number): EdgeKind {
    const kinds = [EdgeKind.Strong, EdgeKind.Ambiguous, EdgeKind.Finalizer, EdgeKind.Weak];
    return kinds.find((kind) => this.search(kind).reaches(node))!;
  }

  private pathAlong(edges: readonly number[], strength: EdgeKind): Path {
    const objects = edges.map((edge) => ({
      address: this.addresses.items[this.graph.edgeTarget[edge]],
      slot: this.edgeSlots.items[edge],
    }));
    const root = this.roots.at(objects[0].slot);
    const origin = root
      ? describeRoot(this.machine.program, root)
      : this.entryNames[objects[0].slot - this.roots.length];
    return { strength, root, origin, objects };
  }

  private search(weakest: EdgeKind): ShortestPaths {
    if (!this.searches.has(weakest)) this.searches.set(weakest, new ShortestPaths(this.graph, weakest));
    return this.searches.get(weakest)!;
  }
}

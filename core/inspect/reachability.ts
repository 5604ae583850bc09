import type { HeapView } from '../collectors/view';
import { EdgeKind } from '../graph/object-graph';
import type { RetainedSize } from '../graph/retained-size';
import type { Address } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { Machine } from '../machine/machine';
import { HeapGraph, type PathsTo } from './heap-graph';
import { entryOrigins, type Origin, type Path, rootOrigins } from './origins';
import { Trace } from './trace';
import { asPart, finish, type Work } from '../work';

/**
 * What the roots lead to, by the bytes of the heap and whatever the collector believes. What the methods that return
 * `Work` have traced is kept for the others, even if they are left half-way.
 */
export class Reachability {
  private readonly roots: Origin[];
  private everyOrigin: Origin[] | undefined = undefined;
  private readonly traces = new Map<EdgeKind, Trace>();
  /** Traces that were made again, once the fate of every ephemeron's key was known. */
  private readonly retraces = new Map<EdgeKind, Trace>();
  private heapGraph: HeapGraph | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    view: HeapView,
  ) {
    this.roots = rootOrigins(machine, view);
  }

  /** A shortest path among the strongest there are, or undefined if nothing at all leads to the object. */
  pathTo(object: Address): Path | undefined {
    return finish(this.searchFor(object))?.pathTo(object);
  }

  /**
   * Up to `limit` of the strongest paths there are, or undefined if nothing at all leads to the object. If they are
   * strong, `retained` is what would be unreachable without it, itself included.
   */
  *retainersOf(object: Address, limit: number): Work<(PathsTo & { retained?: RetainedSize }) | undefined> {
    const trace = yield* asPart(this.strongestTo(object), 0, 0.2);
    if (trace === undefined) return undefined;
    const graph = (this.heapGraph ??= new HeapGraph(this.machine, this.origins));
    yield* asPart(graph.build(), 0.2, 0.65);
    const paths = yield* asPart(graph.pathsTo(object, trace.weakest, limit), 0.65, 0.9);
    if (trace.weakest !== EdgeKind.Strong) return paths;
    return { ...paths, retained: yield* asPart(graph.retainedBy(object), 0.9, 1) };
  }

  /** The slots that hold an old address of this object, in the objects that anything leads to. */
  staleSlotsTo(object: Address): { holder: Address; slot: number }[] {
    const { identities, memory, objects } = this.machine;
    const pairs = finish(this.traceAll()).staleSlots.view();
    const slots = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const [holder, slot] = [pairs[at], pairs[at + 1]];
      const held = memory.loadReference(objects.referenceSlot(holder, slot));
      if (identities!.current(held) === object) slots.push({ holder, slot });
    }
    return slots;
  }

  /** For `pathTo`. It ends as soon as it meets an object that is strongly reachable. */
  *searchFor(object: Address): Work<Trace | undefined> {
    const trace = yield* this.strongestTo(object);
    if (trace === undefined || trace.knowsShortestPathTo(object)) return trace;
    yield* trace.until();
    const again = this.traceOf(trace.weakest, trace);
    yield* again.until(object);
    return again;
  }

  /** For `staleSlotsTo`. With an object, it ends on meeting that. */
  *traceAll(object?: Address): Work<Trace> {
    const strong = this.traceOf(EdgeKind.Strong);
    const isAll = (): boolean => !strong.hasSkipped && this.origins.every(({ kind }) => kind === EdgeKind.Strong);
    if (isAll()) yield* strong.until(object);
    const all = isAll() ? strong : this.traceOf(EdgeKind.Weak);
    yield* all.until(object);
    return all;
  }

  private *strongestTo(object: Address): Work<Trace | undefined> {
    if (this.machine.identities!.idAt(object) === NO_IDENTITY) return undefined;
    const strong = this.traceOf(EdgeKind.Strong);
    yield* strong.until(object);
    if (strong.has(object)) return strong;
    const all = yield* this.traceAll(object);
    if (!all.has(object)) return undefined;
    for (const strength of [EdgeKind.Ambiguous, EdgeKind.Finalizer]) {
      if (!this.origins.some(({ kind }) => kind === strength)) continue;
      const trace = this.traceOf(strength);
      yield* trace.until(object);
      if (trace.has(object)) return trace;
    }
    return all;
  }

  private get origins(): Origin[] {
    return (this.everyOrigin ??= this.roots.concat(entryOrigins(this.machine)));
  }

  private traceOf(weakest: EdgeKind, whole?: Trace): Trace {
    const traces = whole ? this.retraces : this.traces;
    if (!traces.has(weakest))
      traces.set(
        weakest,
        new Trace(this.machine, weakest === EdgeKind.Strong ? this.roots : this.origins, weakest, whole),
      );
    return traces.get(weakest)!;
  }
}

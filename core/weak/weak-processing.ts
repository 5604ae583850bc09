import type { Phase } from '../../protocol/heap';
import type { Tracer } from '../collectors/collector';
import { FAULT_OPTION } from '../collectors/fault';
import type { Address } from '../heap/address';
import { NO_SHAPE } from '../heap/shapes';
import type { Store } from '../heap/store';
import { callsAny } from '../language/builtins';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';
import type { Thread } from '../machine/threads';
import { valueOf } from '../options/option';
import { Ephemerons } from './ephemerons';
import { FateLog } from './fate-log';
import { WEAK_SCAN_BEFORE_CLOSURE } from './faults';
import { FinalizerQueue } from './finalizer-queue';
import { Finalizers } from './finalizers';
import { Gang, Worker } from './gang';
import { type Handle, makeHandle } from './handles';
import { Ledger } from './ledger';
import { OopStorage } from './oop-storage';
import { JFR, JVMTI } from './options';
import { isTablePhase, type TablePhase, WEAK_PHASE_NAMES, WEAK_PHASES, type WeakPhaseName } from './phases';
import { type Tables, WeakProcessorPhases } from './processor-phases';
import { Reason } from './reasons';
import { internReferenceShape, kindOfType, type ReferenceKind } from './reference-kinds';
import { ReferenceObjects } from './reference-objects';
import { ObjectSampler, TagMap } from './serial-tables';

/** Where `advance` goes on from. */
enum Stage {
  Idle,
  Ephemerons,
  Resurrection,
  Tables,
}

/** Everything that holds objects weakly, as a collector sees it. It works through the collector's `tracer`. */
export class WeakProcessing {
  readonly ledger: Ledger;
  readonly references: Readonly<Record<'weakrefs' | 'softrefs' | 'phantomrefs', ReferenceObjects>>;
  readonly ephemerons: Ephemerons;
  readonly shapes: Readonly<Record<ReferenceKind, number>>;
  readonly finalizers: Finalizers;
  readonly queue: FinalizerQueue;
  readonly tables: Tables;
  readonly processorPhases: WeakProcessorPhases;
  readonly gang: Gang;
  /** Those that are configured in, in order. */
  readonly phaseNames: readonly WeakPhaseName[];
  private readonly state: { stage: number; handles: number; retainsSoft: boolean };
  private readonly scansSoftEarly: boolean;

  constructor(
    private readonly machine: Machine,
    store: Store,
    logsFates: boolean,
  ) {
    const { program, settings, shapes } = machine;
    const ledger = new Ledger(machine, store, logsFates ? new FateLog(machine, store.unhashed()) : undefined);
    this.ledger = ledger;
    this.references = {
      weakrefs: new ReferenceObjects(machine, store, ledger, 'weakref'),
      softrefs: new ReferenceObjects(machine, store, ledger, 'softref'),
      phantomrefs: new ReferenceObjects(machine, store, ledger, 'phantomref'),
    };
    this.ephemerons = new Ephemerons(machine, store, ledger);
    this.shapes = {
      weakref: this.references.weakrefs.shape,
      softref: this.references.softrefs.shape,
      phantomref: this.references.phantomrefs.shape,
      ephemeron: callsAny(program, 'ephemeron') ? internReferenceShape(shapes, 'ephemeron') : NO_SHAPE,
    };
    this.finalizers = new Finalizers(machine, store, ledger);
    this.queue = new FinalizerQueue(machine, store);
    this.tables = {
      jvmti: new TagMap(machine, store, ledger),
      jfr: new ObjectSampler(machine, store, ledger),
      jni: new OopStorage(machine, store, ledger, 'jni'),
      vm: new OopStorage(machine, store, ledger, 'vm'),
    };
    const included = { jvmti: valueOf(JVMTI, settings), jfr: valueOf(JFR, settings) };
    this.processorPhases = new WeakProcessorPhases(this.tables, included);
    this.gang = new Gang(
      machine,
      store,
      ledger,
      this.processorPhases,
      callsAny(program, 'weakHandle', 'tag', 'sample'),
    );
    this.phaseNames = [...WEAK_PHASE_NAMES.filter((name) => !isTablePhase(name)), ...this.processorPhases.all];
    this.state = store.record({ stage: Stage.Idle, handles: 0, retainsSoft: false });
    this.scansSoftEarly = settings.get(FAULT_OPTION) === WEAK_SCAN_BEFORE_CLOSURE.name;
  }

  /**
   * Does some of the work, and is true once all of it is done for this cycle. The world must be stopped and tracing
   * complete at every call, so after each false the collector traces whatever has been kept alive, and calls again
   * in a later packet. Nothing may be freed before the end. By then every weak slot of a live object is null or what
   * `keepAlive` gave, and the roots include the objects whose finalizers are due.
   */
  *advance(): Steps<boolean> {
    const { state, ephemerons, references } = this;
    const { tracer } = this.machine.collector;
    if (state.stage === Stage.Idle) this.machine.verifier?.reached('traced');
    if (state.stage === Stage.Idle && this.hasEntries(this.phaseNames)) {
      this.ledger.reset();
      ephemerons.begin();
      state.stage = Stage.Ephemerons;
      if (state.retainsSoft) {
        yield* references.softrefs.retain(tracer);
        yield* references.softrefs.process(tracer, false);
        return false;
      }
    }
    if (state.stage === Stage.Ephemerons) {
      if (yield* ephemerons.propagate(tracer, Reason.KeyAlive)) return false;
      state.stage = Stage.Resurrection;
      if (yield* this.clearAndResurrect(tracer)) return false;
    }
    if (state.stage === Stage.Resurrection) {
      if (yield* ephemerons.propagate(tracer, Reason.KeyResurrected)) return false;
      yield* ephemerons.clearPending(tracer);
      yield* references.softrefs.processDeferred(tracer);
      yield* references.weakrefs.processDeferred(tracer);
      yield* references.phantomrefs.process(tracer, false);
      state.stage = Stage.Tables;
      if (this.hasEntries(this.processorPhases.all)) this.gang.start();
    }
    if (this.gang.isAtWork) return false;
    this.machine.verifier?.weak.finished();
    this.finalizers.enqueueDead(this.queue);
    this.ledger.finish();
    state.stage = Stage.Idle;
    return true;
  }

  /** Whether this cycle's `advance` may yet keep alive an object that tracing from the roots has missed. */
  get mayKeepMoreAlive(): boolean {
    return !this.ledger.hasReached('phantomrefs') && (this.finalizers.size > 0 || !this.ephemerons.isEmpty);
  }

  /**
   * For a collector that moves objects after `advance` has finished: renews every address that is kept outside the
   * heap and is no root. The weak slots inside reference objects are its own to update, up to `objects.referencesEnd`.
   */
  updateAddresses(current: (object: Address) => Address): void {
    for (const list of [...Object.values(this.references), this.ephemerons, this.finalizers]) {
      list.updateAddresses(current);
    }
    for (const phase of this.processorPhases.all) this.tables[phase].oopsDo(current);
  }

  // The rest serves the machine and the debugger.

  beginCycle(clearSoft: boolean): void {
    // Soft referents are traced with the rest, so that their closure is complete before any reference is scanned.
    this.state.retainsSoft = !clearSoft && this.scansSoftEarly;
    this.references.softrefs.hold(!clearSoft && !this.scansSoftEarly);
    this.ledger.reset();
    this.ledger.log?.beginCycle();
  }

  addHandle(phase: TablePhase, object: Address): Handle {
    const handle = makeHandle(++this.state.handles, phase);
    this.tables[phase].add(handle, object);
    this.machine.verifier?.weak.madeHandle(handle, object);
    return handle;
  }

  kindOf(shape: number): ReferenceKind | undefined {
    return kindOfType(this.machine.shapes.type(shape));
  }

  /** The weak phase in progress. Workers do not keep in step, so each has its own. */
  phaseOf(thread: Thread | undefined): Phase | undefined {
    const own = thread?.kind === 'gc' && thread.work instanceof Worker ? thread.work.phase : undefined;
    const name = own ?? this.ledger.phase;
    return name && WEAK_PHASES[name];
  }

  private hasEntries(phases: readonly WeakPhaseName[]): boolean {
    return phases.some((phase) => {
      if (isTablePhase(phase)) return this.tables[phase].size > 0;
      return (phase === 'ephemerons' || phase === 'finalizers' ? this[phase] : this.references[phase]).size > 0;
    });
  }

  /** True if anything was resurrected. Until that has been traced, no ephemeron's key is dead for good. */
  private *clearAndResurrect(tracer: Tracer): Steps<boolean> {
    const mayResurrect = this.finalizers.size > 0;
    if (!mayResurrect) yield* this.ephemerons.clearPending(tracer);
    yield* this.references.softrefs.process(tracer, mayResurrect);
    yield* this.references.weakrefs.process(tracer, mayResurrect);
    return yield* this.finalizers.resurrect(tracer);
  }
}

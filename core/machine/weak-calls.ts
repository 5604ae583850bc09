import { type Address, NULL } from '../heap/address';
import type { WeakBuiltinId } from '../language/builtins';
import { KEY, VALUE } from '../weak/ephemerons';
import { type Handle, handleName, NO_HANDLE, phaseOfHandle } from '../weak/handles';
import { hotspot, isTablePhase, TABLE_PHASES, type TablePhase } from '../weak/phases';
import type { ReferenceKind } from '../weak/reference-kinds';
import { nonNull, scriptError } from './failure';
import type { HeapAccess } from './heap-access';
import type { Machine } from './machine';
import { protocol, type Steps } from './steps';
import { FINALIZER_THREAD, type ScriptThread, Wait } from './threads';

const RESOLVE = protocol(
  'resolve a weak handle',
  hotspot('runtime/jniHandles.inline.hpp', 'JNIHandles::resolve_impl'),
  {
    load: ['load', "load the handle's entry"],
    keep: [
      'local',
      "unless it is null, run the collector's barrier, so that a marking in progress learns of the object",
    ],
  },
);

/** Runs the built-ins for reference objects, ephemerons, weak handles and finalizers. */
export class WeakCalls {
  constructor(
    private readonly machine: Machine,
    private readonly access: HeapAccess,
  ) {}

  /** `imm` is an allocation site, or the index of a finalizer. */
  *execute(thread: ScriptThread, builtin: WeakBuiltinId, first: number, second: number, imm: number): Steps<number> {
    const { weak } = this.machine;
    switch (builtin) {
      case 'weakRef':
        return yield* this.make(thread, 'weakref', [first], imm);
      case 'softRef':
        return yield* this.make(thread, 'softref', [first], imm);
      case 'phantomRef':
        return yield* this.make(thread, 'phantomref', [first], imm);
      case 'ephemeron':
        return yield* this.make(thread, 'ephemeron', [nonNull(first), second], imm);
      case 'getWeakReferent':
      case 'getSoftReferent':
      case 'getPhantomReferent':
        return yield* this.load(first, 0);
      case 'ephemeronKey':
        return yield* this.load(first, KEY);
      case 'ephemeronValue':
        return yield* this.load(first, VALUE);

      case 'weakRefAsObject':
      case 'softRefAsObject':
      case 'phantomRefAsObject':
      case 'ephemeronAsObject':
        return first;
      case 'asWeakRef':
        return this.cast(first, 'weakref');
      case 'asSoftRef':
        return this.cast(first, 'softref');
      case 'asPhantomRef':
        return this.cast(first, 'phantomref');
      case 'asEphemeron':
        return this.cast(first, 'ephemeron');

      case 'weakHandle':
        return weak.addHandle(this.named(first, weak.processorPhases.oopStoragePhases), second);
      case 'tag':
        return weak.addHandle(this.included('jvmti'), nonNull(first));
      case 'sample':
        return weak.addHandle(this.included('jfr'), nonNull(first));
      case 'getHandleReferent':
        return first === NO_HANDLE ? NULL : yield* this.resolve(first);
      case 'releaseHandle':
        if (first !== NO_HANDLE) this.release(first);
        return 0;
      case 'handleCount':
        return weak.tables[this.named(first, TABLE_PHASES)].size;

      case 'addFinalizer':
        weak.finalizers.register(imm, nonNull(first));
        return 0;
      case 'awaitFinalizers':
        if (thread.id === FINALIZER_THREAD) throw scriptError('a finalizer cannot wait for the finalizers');
        if (!weak.queue.isIdle) this.machine.scheduler.park(Wait.Finalizers, 0);
        return 0;
    }
  }

  private *make(thread: ScriptThread, kind: ReferenceKind, slots: readonly Address[], site: number): Steps<Address> {
    const { allocation, weak } = this.machine;
    const reference = yield* allocation.allocate(thread, weak.shapes[kind], site);
    if (reference === NULL || slots[0] === NULL) return reference;
    thread.newborn = reference;
    for (let index = 0; index < slots.length; index++) yield* this.access.storeWeak(reference, index, slots[index]);
    (kind === 'ephemeron' ? weak.ephemerons : weak.references[`${kind}s`]).register(reference);
    thread.newborn = NULL;
    return reference;
  }

  private *load(reference: Address, index: number): Steps<Address> {
    return reference === NULL ? NULL : yield* this.strengthen(yield* this.access.loadWeak(reference, index));
  }

  private *resolve(handle: Handle): Steps<Address> {
    const { weak, verifier } = this.machine;
    const phase = phaseOfHandle(handle);
    yield RESOLVE.load.at(weak.tables[phase].locationOf(handle));
    const entry = weak.tables[phase].read(handle);
    if (entry === undefined && weak.processorPhases.isOopStorage(phase)) throw released(handle);
    verifier?.weak.resolved(handle, entry ?? NULL);
    return yield* this.strengthen(entry ?? NULL);
  }

  /** The script is about to hold an object that a marker may have passed by. */
  private *strengthen(object: Address): Steps<Address> {
    const { collector } = this.machine;
    return object === NULL || collector.resolveWeak === undefined ? object : yield* collector.resolveWeak(object);
  }

  private release(handle: Handle): void {
    const { weak, verifier } = this.machine;
    const phase = phaseOfHandle(handle);
    if (weak.processorPhases.isSerial(phase)) {
      throw scriptError(`${handleName(handle)} cannot be released: it goes when its object does`);
    }
    const storage = weak.processorPhases.oopStorage(phase);
    if (storage.read(handle) === undefined) throw released(handle);
    storage.release(handle);
    verifier?.weak.released(handle);
  }

  private cast(object: Address, wanted: ReferenceKind): Address {
    if (object === NULL) return NULL;
    const kind = this.machine.weak.kindOf(this.machine.objects.shapeOf(object)) ?? 'object';
    if (kind !== wanted) throw scriptError(`expected ${wanted}, but the value is ${kind}`);
    return object;
  }

  private named(string: number, choices: readonly TablePhase[]): TablePhase {
    const name = this.machine.strings.text(string);
    if (isTablePhase(name) && choices.includes(name)) return name;
    throw scriptError(`expected ${choices.map((choice) => `"${choice}"`).join(' or ')}, but the name is "${name}"`);
  }

  private included(phase: TablePhase): TablePhase {
    if (this.machine.weak.processorPhases.all.includes(phase)) return phase;
    throw scriptError(`${phase} is configured out: set the ${phase} option to true`);
  }
}

function released(handle: Handle): Error {
  return scriptError(`${handleName(handle)} has been released`);
}

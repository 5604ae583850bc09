import { type Address, hex, NULL } from '../heap/address';
import { NO_SHAPE } from '../heap/shapes';
import { type Instruction, NO_SLOT, Op } from '../language/bytecode';
import { described } from '../language/checker/fit';
import { NOT_FREED } from '../verify/invariants';
import { scriptError, violation } from './failure';
import { slotIndex } from './frames';
import type { Machine } from './machine';
import { globalSlot, isPointer } from './roots';
import { protocol, type Steps } from './steps';
import type { ScriptThread } from './threads';

const ACCESS = protocol('heap access', undefined, {
  load: ['load', 'load an int slot or a global'],
  store: ['store', 'store to an int slot or a global'],
});

/** The instructions that touch the heap. Each is a protocol, since the collector's barriers are part of it. */
export class HeapAccess {
  constructor(private readonly machine: Machine) {}

  /** The instruction's result. It means nothing if the thread has been parked. */
  *execute(thread: ScriptThread, instruction: Instruction): Steps<number> {
    const { allocation, memory, program } = this.machine;
    const { op, imm } = instruction;
    const ints = thread.stack.items;
    const { frame } = thread.state;
    const a = ints[slotIndex(frame, instruction.a)];
    const b = instruction.b === NO_SLOT ? imm : ints[slotIndex(frame, instruction.b)];
    const c = ints[slotIndex(frame, instruction.c)];

    switch (op) {
      case Op.Allocate: {
        const shape = allocation.siteShapes[imm];
        return yield* allocation.allocate(thread, shape === NO_SHAPE ? allocation.shapeFor(a, b) : shape, imm);
      }
      case Op.LoadReference:
        return yield* this.loadReference(a, b);
      case Op.StoreReference:
        return yield* this.storeReference(a, b, c);
      case Op.LoadInt:
        return yield* this.loadInt(a, this.intSlot(a, b));
      case Op.StoreInt:
        return yield* this.storeInt(a, this.intSlot(a, b), c);
      case Op.LoadGlobal: {
        const slot = globalSlot(imm);
        yield ACCESS.load.at(slot);
        return isPointer(program.globals[imm].kind) ? memory.loadReference(slot) : memory.i32[slot >> 2];
      }
      default: {
        const slot = globalSlot(imm);
        yield ACCESS.store.at(slot);
        const isReference = isPointer(program.globals[imm].kind);
        const old = isReference ? memory.loadReference(slot) : memory.i32[slot >> 2];
        if (isReference) memory.storeReference(slot, a);
        else memory.i32[slot >> 2] = a;
        this.machine.events.stored(undefined, slot, old, a);
        return a;
      }
    }
  }

  *loadReference(object: Address, index: number): Steps<Address> {
    return yield* this.read(object, this.referenceSlot(object, index));
  }

  /** From a slot of a reference object. */
  *loadWeak(reference: Address, index: number): Steps<Address> {
    this.shapeOf(reference);
    return yield* this.read(reference, this.machine.objects.referenceSlot(reference, index));
  }

  *storeWeak(reference: Address, index: number, target: Address): Steps {
    yield* this.write(reference, this.machine.objects.referenceSlot(reference, index), target);
  }

  *compareAndSwap(object: Address, index: number, expected: Address, target: Address): Steps<boolean> {
    const slot = this.referenceSlot(object, index);
    this.machine.meter?.storedReference();
    const swapped = yield* this.machine.collector.compareAndSwapReference(object, slot, expected, target);
    if (!swapped) return false;
    this.machine.verifier?.swapped(object, slot, expected, target);
    this.machine.events.stored(object, slot, expected, target);
    return true;
  }

  *storeReference(object: Address, index: number, target: Address): Steps<Address> {
    yield* this.write(object, this.referenceSlot(object, index), target);
    return target;
  }

  *loadInt(object: Address, slot: Address): Steps<number> {
    yield ACCESS.load.at(slot);
    const value = this.machine.memory.i32[slot >> 2];
    this.machine.verifier?.loaded(object, slot, value);
    return value;
  }

  *storeInt(object: Address, slot: Address, value: number): Steps<number> {
    yield ACCESS.store.at(slot);
    const old = this.machine.memory.i32[slot >> 2];
    this.machine.memory.i32[slot >> 2] = value;
    this.machine.verifier?.stored(object, slot, value);
    this.machine.events.stored(object, slot, old, value);
    return value;
  }

  intSlot(object: Address, index: number): Address {
    checkIndex('int', index, this.machine.shapes.ints(this.shapeOf(object)));
    return this.machine.objects.intSlot(object, index);
  }

  referenceSlot(object: Address, index: number): Address {
    const shape = this.shapeOf(object);
    const kind = this.machine.weak.kindOf(shape);
    if (kind !== undefined)
      throw scriptError(`the object is ${described(kind)}, whose slots only its built-ins can reach`);
    checkIndex('reference', index, this.machine.shapes.references(shape));
    return this.machine.objects.referenceSlot(object, index);
  }

  private *read(object: Address, slot: Address): Steps<Address> {
    const { collector, verifier, raw } = this.machine;
    raw?.checkSlot(object, slot);
    const load = verifier?.beginLoad(object, slot);
    this.machine.meter?.loadedReference();
    const target = yield* collector.readReference(object, slot);
    verifier?.endLoad(load!, target);
    return target;
  }

  private *write(object: Address, slot: Address, target: Address): Steps {
    const old = this.machine.memory.loadReference(slot);
    this.machine.meter?.storedReference();
    yield* this.machine.collector.writeReference(object, slot, target);
    this.machine.verifier?.stored(object, slot, target);
    this.machine.events.stored(object, slot, old, target);
  }

  private shapeOf(object: Address): number {
    if (object === NULL) throw scriptError('null dereference');
    this.machine.verifier?.using(object);
    const shape = this.machine.objects.shapeOf(object);
    if (this.machine.shapes.isKnown(shape)) return shape;
    throw violation(NOT_FREED, `the script uses ${hex(object)}, which holds no object`, {
      objects: [object],
      clues: [{ kind: 'free', object }],
    });
  }
}

function checkIndex(kind: string, index: number, count: number): void {
  if (index >>> 0 < count) return;
  const has = count === 0 ? 'none' : `${count}, counted from 0`;
  throw scriptError(`${kind} slot ${index} is out of range: the object has ${has}`);
}

import { type Address, hex } from '../heap/address';
import { depoison, isPoisoned } from '../heap/poison';
import type { Store } from '../heap/store';
import { type Instruction, NO_SLOT, Op } from '../language/bytecode';
import { POISON_BIT, POISON_NOT_USED } from '../verify/invariants';
import { violation } from './failure';
import { slotIndex, topFrame } from './frames';
import type { Machine } from './machine';
import { protocol, type Steps } from './steps';
import type { ScriptThread } from './threads';

const RAW = protocol('raw access', undefined, {
  load: ['load', 'load the word in the slot, with no read barrier'],
  store: ['store', 'store the bare address in the slot, with no write barrier'],
});

/** These only pass a value along, or show it. */
const HARMLESS = new Set([Op.Move, Op.Call, Op.Return, Op.Spawn, Op.Print, Op.FailAssertion]);

// What each raw instruction did last: the object, the slot's index and the slot's address.
const OWNER = 0;
const INDEX = 1;
const SLOT = 2;
const ROW = 3;

/**
 * `rawLoad` and `rawStore`, which play a VM's forgotten barrier. Where references are poisoned, the first use of what
 * they left stops the run. A raw load's pc travels with its result, in the high half of the frame slot.
 */
export class RawAccess {
  private readonly last: Int32Array;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.last = store.table(ROW * machine.program.code.length);
  }

  *load(thread: ScriptThread, dst: number, owner: Address, index: number, slot: Address): Steps<number> {
    yield RAW.load.at(slot);
    this.last.set([owner, index, slot], ROW * thread.pc);
    if (dst !== NO_SLOT) thread.stack.items[slotIndex(thread.state.frame, dst) + 1] = thread.pc;
    return this.machine.memory.i32[slot >> 2];
  }

  *store(thread: ScriptThread, owner: Address, index: number, slot: Address, target: Address): Steps<number> {
    yield RAW.store.at(slot);
    this.last.set([owner, index, slot], ROW * thread.pc);
    const old = this.machine.memory.loadReference(slot);
    this.machine.memory.i32[slot >> 2] = target;
    this.machine.verifier?.stored(owner, slot, target);
    this.machine.events.stored(owner, slot, old, target);
    return 0;
  }

  /** Before any instruction: none may use a poisoned word as a reference. */
  checkOperands(thread: ScriptThread, { op, a, b, c, args }: Instruction): void {
    if (HARMLESS.has(op)) return;
    const frame = topFrame(this.machine.program, thread);
    for (const slot of [a, b, c, ...args]) {
      if (slot === NO_SLOT) continue;
      const { kind, bits } = frame.read(slot);
      if (kind !== 'object' || !isPoisoned(bits)) continue;
      const load = this.describe(thread.stack.items[slotIndex(frame.start, slot) + 1], 'rawLoad');
      const word = depoison(bits) === 0 ? '0x1, a poisoned null,' : hex(bits);
      const detail = `${word} came from ${load ?? 'a raw load'}, which skipped the read barrier that removes the bit`;
      throw violation(POISON_NOT_USED, detail, depoison(bits) || undefined);
    }
  }

  /** Before a load through the read barrier. Upstream would let this pass, and only a CAS would go wrong. */
  checkSlot(owner: Address, slot: Address): void {
    const { memory, program } = this.machine;
    if (!memory.poisons || isPoisoned(memory.i32[slot >> 2])) return;
    const pc = program.code.findIndex(
      ({ builtin }, at) => builtin === 'rawStore' && this.last[ROW * at + SLOT] === slot,
    );
    const store = this.describe(pc, 'rawStore') ?? `the slot at ${hex(slot)}, by a raw store`;
    const detail = `${hex(memory.i32[slot >> 2])} was put in ${store}, which skipped the write barrier that sets the bit`;
    throw violation(POISON_BIT, detail, { objects: [owner], clues: [{ kind: 'store', object: owner, slot }] });
  }

  private describe(pc: number, builtin: 'rawLoad' | 'rawStore'): string | undefined {
    const instruction = this.machine.program.code[pc];
    if (instruction?.builtin !== builtin) return undefined;
    const [owner, index] = [this.last[ROW * pc + OWNER], this.last[ROW * pc + INDEX]];
    return `slot object[${index}] of ${hex(owner)} by the ${builtin} on line ${instruction.span.line}`;
  }
}

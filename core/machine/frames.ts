// A frame is a run of ints in its thread's stack: the pc, the start of the caller's frame, then a 64-bit word per slot.
// A slot's high half is used by two kinds only: an interior pointer's offset, and a dynamic value's kind.
import { formatBytes } from '../heap/address';
import { type Program, type ScriptFunction, type Slot, VALUE_KINDS, type ValueKind } from '../language/bytecode';
import { scriptError } from './failure';
import type { ScriptThread } from './threads';

export const FRAME_CALLER = 1;
export const FRAME_SLOTS = 2;
export const NO_CALLER = -1;

/** 32 MB for each thread. */
export const MAX_STACK_INTS = 2 ** 23;
/** 256 MB for all threads together. */
export const MAX_TOTAL_STACK_INTS = 2 ** 26;
/** The most threads, all with a stack this deep, just reach that total. */
const SHALLOW_STACK_INTS = 2 ** 16;

const asBytes = (ints: number): string => formatBytes(ints * Int32Array.BYTES_PER_ELEMENT);

/** Before each slice of a thread, so a run may pass the total by a slice's worth of calls. */
export function checkTotalStack(next: ScriptThread, threads: readonly ScriptThread[]): void {
  if (next.stack.length <= SHALLOW_STACK_INTS) return;
  if (threads.reduce((sum, { stack }) => sum + stack.length, 0) <= MAX_TOTAL_STACK_INTS) return;
  throw scriptError(`stack overflow: the stacks of all threads together may hold ${asBytes(MAX_TOTAL_STACK_INTS)}`);
}

export function frameInts(fn: ScriptFunction): number {
  return FRAME_SLOTS + 2 * fn.slots.length;
}

export function slotIndex(frame: number, slot: Slot): number {
  return frame + FRAME_SLOTS + 2 * slot;
}

/** A script value. */
export interface Value {
  readonly kind: ValueKind;
  readonly bits: number;
  /** For an interior pointer, how far into its object it points. */
  readonly offset: number;
}

/** A frame as it stands. Its pc is the instruction about to run, or the call in progress. */
export class Frame {
  readonly pc: number;
  readonly fn: ScriptFunction;

  constructor(
    private readonly program: Program,
    readonly thread: ScriptThread,
    readonly start: number,
  ) {
    this.pc = thread.stack.items[start];
    this.fn = program.functions[program.code[this.pc].owner];
  }

  get caller(): Frame | undefined {
    const start = this.thread.stack.items[this.start + FRAME_CALLER];
    return start === NO_CALLER ? undefined : new Frame(this.program, this.thread, start);
  }

  /** The variables, and the temporaries of the statement in progress. */
  liveSlots(): Slot[] {
    return [...this.fn.variables.keys(), ...this.program.code[this.pc].temporaries];
  }

  read(slot: Slot): Value {
    const index = slotIndex(this.start, slot);
    const [bits, high] = [this.thread.stack.items[index], this.thread.stack.items[index + 1]];
    const kind = this.fn.slots[slot];
    if (kind === 'dynamic') return { kind: VALUE_KINDS[high], bits, offset: 0 };
    return { kind, bits, offset: kind === 'interior' ? high : 0 };
  }
}

export function topFrame(program: Program, thread: ScriptThread): Frame {
  return new Frame(program, thread, thread.state.frame);
}

/** Innermost first. */
export function framesOf(program: Program, thread: ScriptThread): Frame[] {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = topFrame(program, thread); frame; frame = frame.caller) frames.push(frame);
  return frames;
}

/** Enters `fn` on `thread`, with the arguments that the slots `args` of the frame at `from` in `source` hold. */
export function pushFrame(
  thread: ScriptThread,
  fn: ScriptFunction,
  source: Int32Array,
  from: number,
  args: readonly Slot[],
): void {
  const { stack, state } = thread;
  const frame = stack.length;
  const end = frame + frameInts(fn);
  if (end > MAX_STACK_INTS)
    throw scriptError(
      `stack overflow: the calls of ${fn.name}() go deeper than a thread's ${asBytes(MAX_STACK_INTS)} of stack`,
    );
  stack.reserve(end);
  const ints = stack.items;
  ints[frame] = fn.entry;
  ints[frame + FRAME_CALLER] = frame === 0 ? NO_CALLER : state.frame;
  let index = frame + FRAME_SLOTS;
  for (const arg of args) {
    ints[index++] = source[slotIndex(from, arg)];
    ints[index++] = source[slotIndex(from, arg) + 1];
  }
  for (const variablesEnd = slotIndex(frame, fn.variables.length); index < variablesEnd;) ints[index++] = 0;
  stack.length = end;
  state.frame = frame;
}

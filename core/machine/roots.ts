import { type Address, NULL, WORD_BYTES } from '../heap/address';
import type { Memory } from '../heap/memory';
import { depoison } from '../heap/poison';
import { type Global, NO_SLOT, type Program, type Slot, type ValueKind } from '../language/bytecode';
import type { ReferenceKind } from '../weak/reference-kinds';
import { Frame, frameInts, slotIndex, topFrame, type Value } from './frames';
import { FINALIZER_THREAD, type ScriptThread } from './threads';

/** Globals lie here, a word each, below the heap. */
export const BOOT_IMAGE: Address = 0x1000;

export function globalSlot(index: number): Address {
  return BOOT_IMAGE + index * WORD_BYTES;
}

/** The global whose word holds the address. */
export function globalAt({ globals }: Program, address: Address): Global | undefined {
  return globals[Math.floor((address - BOOT_IMAGE) / WORD_BYTES)];
}

export interface Root {
  /** What a conservative scan sees: it may point into an object, or at nothing. */
  readonly word: Address;
  /** The object that it keeps alive, or NULL for an ambiguous word, which is no true root. */
  readonly object: Address;
  /** The frame that holds it in `slot`; with no frame, `slot` is the index of a global. */
  readonly frame: Frame | undefined;
  readonly slot: Slot;
  /** Set for an object whose finalizer is due. `slot` is then its place in the queue. */
  readonly isQueued?: boolean;
}

export function isPointer(kind: ValueKind): boolean {
  return kind === 'object' || kind === 'interior' || isReferenceKind(kind);
}

export function isReferenceKind(kind: string): kind is ReferenceKind {
  return kind === 'weakref' || kind === 'softref' || kind === 'phantomref' || kind === 'ephemeron';
}

export function readGlobal(program: Program, memory: Memory, index: number): Value {
  const { kind } = program.globals[index];
  const slot = globalSlot(index);
  return { kind, bits: isPointer(kind) ? memory.loadReference(slot) : memory.i32[slot >> 2], offset: 0 };
}

/** Every non-null root and ambiguous word: the globals, then each thread's frames from the outermost in. */
export function gatherRoots(program: Program, memory: Memory, threads: readonly ScriptThread[]): Root[] {
  const roots: Root[] = [];
  const add = ({ kind, bits, offset }: Value, frame: Frame | undefined, slot: Slot): void => {
    if (bits === NULL) return;
    if (isPointer(kind))
      roots.push({ word: bits, object: kind === 'interior' ? bits - offset : depoison(bits), frame, slot });
    else if (kind === 'word') roots.push({ word: bits, object: NULL, frame, slot });
  };
  program.globals.forEach((_, index) => add(readGlobal(program, memory, index), undefined, index));
  for (const thread of threads) {
    // Stacks can be 700,000 frames deep, so a frame with no root in it costs no allocation.
    const ints = thread.stack.items;
    for (let start = 0; start < thread.stack.length;) {
      const { owner, temporaries } = program.code[ints[start]];
      const fn = program.functions[owner];
      let frame: Frame | undefined;
      for (let live = 0; live < fn.variables.length + temporaries.length; live++) {
        const slot = live < fn.variables.length ? live : temporaries[live - fn.variables.length];
        if (fn.slots[slot] === 'int' || fn.slots[slot] === 'boolean' || ints[slotIndex(start, slot)] === NULL) continue;
        frame ??= new Frame(program, thread, start);
        add(frame.read(slot), frame, slot);
      }
      start += frameInts(fn);
    }
    add({ kind: 'object', bits: thread.newborn, offset: 0 }, topFrame(program, thread), NO_SLOT);
  }
  return roots;
}

export function updateRoot(memory: Memory, { word, object, frame, slot }: Root, to: Address): void {
  if (frame === undefined) memory.storeReference(globalSlot(slot), to);
  else frame.thread.stack.items[slotIndex(frame.start, slot)] = to + (word - object);
}

/** Puts null in each global that is a reference, through the boot-time write barrier. */
export function writeBootImage(program: Program, memory: Memory): void {
  memory.commit(BOOT_IMAGE, globalSlot(program.globals.length));
  program.globals.forEach(({ kind }, index) => isPointer(kind) && memory.storeReference(globalSlot(index), NULL));
}

/** Such as `list in main()`. */
export function describeRoot(program: Program, { frame, slot, isQueued }: Root): string {
  if (isQueued) return 'the finalizer queue';
  if (frame === undefined) return `global ${program.globals[slot].name}`;
  const { id } = frame.thread;
  const thread = id === 0 ? '' : id === FINALIZER_THREAD ? ' on the finalizer thread' : ` on thread ${id}`;
  return `${frame.fn.variables[slot]?.name ?? 'a temporary'} in ${frame.fn.name}()${thread}`;
}

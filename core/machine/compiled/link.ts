// Makes one JavaScript module of a program. Its helpers are generated with it, so that the host sees the machine's
// parts as constants, and folds the collector's fast paths down to a few loads and stores.
import { INT_BYTES, NULL, WORD_BYTES } from '../../heap/address';
import { poison } from '../../heap/poison';
import { NO_SHAPE } from '../../heap/shapes';
import { Op } from '../../language/bytecode';
import { FRAME_CALLER } from '../frames';
import type { HeapAccess } from '../heap-access';
import type { Machine } from '../machine';
import { plainForm } from '../steps';
import type { ScriptThread } from '../threads';
import { type Exposure, isCompilable, translateFunction, translateLoop } from './translate';
import { claimAllocation, claimSmallAllocation, verifiedHelpers, verifiedRuntime } from './verified';

/** Larger objects are cleared by a loop. */
const MAX_UNROLLED_BYTES = 128;

export type Entry = (frame: number) => number;

export interface Module {
  readonly functions: readonly (Entry | undefined)[];
  readonly loops: Readonly<Record<number, Entry>>;
  /** No frame may end past `limit` in the thread's stack. */
  begin(thread: ScriptThread, limit: number): void;
  /** Makes exposed code leave after the instruction in progress. */
  outdate(): void;
  /** The innermost frame that was handed back, or -1 if the entry returned. */
  leftAt(): number;
  /** Whether the observer has heard of the statement at which that frame stands. */
  isAnnounced(): boolean;
}

/** `hold` keeps what was thrown under compiled code, until the frames are back in memory. */
export function link(machine: Machine, access: HeapAccess, exposure: Exposure, hold: (error: unknown) => void): Module {
  const { program, objects, allocation, collector, memory, shapes, clock, cycles, counts } = machine;
  const context = { ...exposure, program, model: objects.model, siteShapes: allocation.siteShapes };
  const compilable = program.functions.map(isCompilable);
  const loops = [...program.code.keys()].filter(
    (pc) => program.code[pc].op === Op.Loop && compilable[program.code[pc].owner],
  );
  const runtime = {
    ...{ access, allocation, collector, memory, objects, cycles, counts, hold },
    ...verifiedRuntime(machine),
    observer: machine.observer,
    code: program.code,
    model: objects.model,
    heap: memory.i32,
    shapes: shapes.table,
    slice: clock.slice,
    imul: Math.imul,
    allocateSlowly: plainForm(allocation, 'allocate'),
    readBarrier: plainForm(collector, 'readReference'),
    writeBarrier: plainForm(collector, 'writeReference'),
    execute: plainForm(access, 'execute'),
    loadReference: plainForm(access, 'loadReference'),
    storeReference: plainForm(access, 'storeReference'),
    loadInt: plainForm(access, 'loadInt'),
    storeInt: plainForm(access, 'storeInt'),
  };
  const source = `'use strict';
    const { ${Object.keys(runtime)} } = runtime;
    var thread, stack, random, limit = 0, leftAt = -1, lastLeft = 0, isOutdated = false, isAnnounced = false;
    ${HELPERS}
    ${exposure.frames === 'barriers' ? verifiedHelpers(machine) : ''}
    ${[...new Set(allocation.siteShapes)].map((shape) => allocator(machine, shape)).join('\n')}
    ${compilable.map((yes, index) => (yes ? translateFunction(context, index) : '')).join('\n')}
    ${loops.map((pc) => translateLoop(context, pc)).join('\n')}
    return {
      functions: [${compilable.map((yes, index) => (yes ? `enter${index}` : 'undefined'))}],
      loops: { ${loops.map((pc) => `${pc}: loop${pc}`)} },
      begin(running, stackLimit) {
        thread = running; stack = running.stack.items; random = running.random;
        limit = stackLimit; leftAt = -1; isOutdated = isAnnounced = false;
      },
      outdate() { isOutdated = true; },
      leftAt: () => leftAt,
      isAnnounced: () => isAnnounced,
    };`;
  return new Function('runtime', source)(runtime);
}

/** Each says by its result whether the code must leave. */
const HELPERS = `
  function left(frame, pc) {
    stack[frame] = pc;
    if (leftAt < 0) leftAt = frame;
    else stack[lastLeft + ${FRAME_CALLER}] = frame;
    lastLeft = frame;
    return 0;
  }
  function read(owner, slot) {
    try { return readBarrier(owner, slot); } catch (error) { hold(error); return -1; }
  }
  function write(owner, slot, target) {
    try { writeBarrier(owner, slot, target); return true; } catch (error) { hold(error); return false; }
  }
  function announce(object) {
    try { allocation.announce(thread, object); return true; } catch (error) { hold(error); return false; }
  }`;

/** `Allocation.tryAllocate` with what is known of the shape written out, and then the slow path. */
function allocator({ shapes, objects, identities, verifier }: Machine, shape: number): string {
  const isKnown = shape !== NO_SHAPE;
  const [id, bytes, destructible] = isKnown
    ? [shape, shapes.bytes(shape), shapes.isDestructible(shape)]
    : ['shape', 'objects.shapes.bytes(shape)', false];
  const isUnrolled = isKnown && shapes.bytes(shape) <= MAX_UNROLLED_BYTES;
  const initialize = isUnrolled
    ? `model.initializeHeader(memory, object, ${id}); ${clearSlots(objects, shape)}`
    : `objects.initialize(object, ${id});`;
  return `function ${isKnown ? `allocate${shape}(site)` : 'allocateCounted(references, ints, site)'} {
    ${isKnown ? '' : `const shape = objects.shapes.findUntyped(references, ints); if (shape === ${NO_SHAPE}) return 0;`}
    try {
      const object = allocation.isForcedCollectionDue ? 0 : collector.tryAllocate(${bytes}, ${destructible});
      if (object === 0) return allocateSlowly(thread, ${id}, site);
      counts.allocations++;
      ${verifier ? (isUnrolled ? claimSmallAllocation(shapes, shape) : claimAllocation(id)) : ''}
      ${initialize}
      ${identities ? `allocation.identify(object, ${id}, site);` : ''}
      return object;
    } catch (error) { hold(error); return 0; }
  }`;
}

function clearSlots({ model, shapes, poisonsNulls }: Machine['objects'], shape: number): string {
  const referencesEnd = model.headerBytes + shapes.references(shape) * WORD_BYTES;
  const stores = ['const at = object >> 2;'];
  for (let offset = model.headerBytes; offset < shapes.bytes(shape); offset += INT_BYTES) {
    const isPoisoned = poisonsNulls && offset < referencesEnd && offset % WORD_BYTES === 0;
    stores.push(`heap[at + ${offset / INT_BYTES}] = ${isPoisoned ? poison(NULL) : 0};`);
  }
  return stores.join(' ');
}

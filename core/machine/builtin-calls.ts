import type { Census } from '../collectors/collector';
import { type Address, hex, NULL } from '../heap/address';
import { isWeakBuiltin } from '../language/builtins';
import type { Instruction } from '../language/bytecode';
import { GC_EVERY, IGNORE_SYSTEM_GC } from '../options/common';
import { translateOption } from '../options/harness';
import { OptionError } from '../options/option';
import { ArrayCopyCall } from './array-copy';
import type { CycleRequest } from './cycles';
import { nonNull, RunFailure, scriptError } from './failure';
import { slotIndex, topFrame } from './frames';
import type { HeapAccess } from './heap-access';
import { describeReachable } from './heap-dump';
import type { Machine } from './machine';
import { formatValue } from './printing';
import type { Steps } from './steps';
import { type ScriptThread, Wait } from './threads';
import { WeakCalls } from './weak-calls';

/** Runs the built-in functions. */
export class BuiltinCalls {
  private readonly weakCalls: WeakCalls;

  constructor(
    private readonly machine: Machine,
    private readonly access: HeapAccess,
  ) {
    this.weakCalls = new WeakCalls(machine, access);
  }

  /** The call's result, or 0 if it has none or has parked the thread. */
  *execute(thread: ScriptThread, instruction: Instruction): Steps<number> {
    const { machine, access } = this;
    const { collector, cycles, trackers } = machine;
    const { args, dst, imm } = instruction;
    const ints = thread.stack.items;
    const { frame } = thread.state;
    const [first = 0, second = 0, third = 0, fourth = 0, fifth = 0] = args.map((slot) => ints[slotIndex(frame, slot)]);

    const builtin = instruction.builtin!;
    if (isWeakBuiltin(builtin)) return yield* this.weakCalls.execute(thread, builtin, first, second, imm);
    switch (builtin) {
      case 'gc':
        if (machine.switches.ignoreSystemGc) return 0;
        return this.collect(thread, { scope: 'full', cause: 'script', concurrent: false, clearSoft: true });
      case 'gcEden':
        return this.collect(thread, { scope: 'eden', cause: 'script', concurrent: false });
      case 'gcConcurrent':
        return this.collect(thread, { scope: 'full', cause: 'script', concurrent: true });
      case 'gcWait':
        if (thread.state.stage++ === 0 && cycles.isRunning) cycles.awaitEnd();
        return 0;
      case 'gcCount':
        return cycles.completed;
      case 'destructorCount':
        return machine.counts.destructors | 0;
      case 'liveCount':
        return (yield* this.census()).live;
      case 'heapDump': {
        const { live, marked, notLive } = yield* this.census();
        const cells = `${machine.definition.name}: ${live} live cells, ${marked} marked, ${notLive} dead or free`;
        machine.observer.log([cells, ...describeReachable(machine)].join('\n'));
        return 0;
      }

      case 'tid':
        return thread.id;
      case 'setSeed':
        thread.random.setSeed(first);
        return 0;
      case 'random':
        if (((second - first + 1) | 0) <= 0)
          throw scriptError(`random(${first}, ${second}): ${badRange(first, second)}`);
        return (first + thread.random.below((second - first + 1) | 0)) | 0;
      case 'barrierWait':
        return thread.state.stage || this.arriveAtBarrier(thread, first, second);
      case 'setOption':
        return this.setOption(machine.strings.text(first));
      case 'testMethod': {
        const caller = topFrame(machine.program, thread);
        const shown = args.map((slot) => formatValue(machine, caller.read(slot)));
        return machine.strings.intern(`successfully called testMethod(${shown.join(',')})`);
      }

      case 'hash': {
        const hash = yield* collector.hash(nonNull(first));
        machine.verifier?.hashed(first, hash);
        return hash;
      }

      case 'addressOf':
      case 'ambiguous':
        return first;
      case 'interiorOf': {
        const slot = access.intSlot(first, second);
        if (dst >= 0) ints[slotIndex(frame, dst) + 1] = slot - first;
        return slot;
      }
      case 'loadInt':
        return yield* access.loadInt(nonNull(first) - ints[slotIndex(frame, args[0]) + 1], first);
      case 'storeInt':
        return yield* access.storeInt(nonNull(first) - ints[slotIndex(frame, args[0]) + 1], first, second);

      case 'cas':
        return Number(yield* access.compareAndSwap(first, second, third, fourth));
      case 'arrayCopy':
        yield* new ArrayCopyCall(machine, access, thread, [first, second], [third, fourth], fifth).run();
        return 0;
      case 'rawLoad':
        return yield* machine.raw!.load(thread, dst, first, second, access.referenceSlot(first, second));
      case 'rawStore':
        return yield* machine.raw!.store(thread, first, second, access.referenceSlot(first, second), third);
      case 'pin':
      case 'unpin':
        nonNull(first);
        return collector.setPinned ? Number(yield* collector.setPinned(first, instruction.builtin === 'pin')) : 1;
      case 'failEvacuation':
        collector.failEvacuation?.();
        return 0;

      case 'hasMoved':
        this.tracked(first);
        return Number(trackers.hasMoved(first));
      case 'assertMoved': {
        this.tracked(first);
        if (trackers.hasMoved(first)) return 0;
        const cell = trackers.cellOf(first);
        throw new RunFailure(
          'assertion',
          `assertion failed: #${trackers.idOf(first)} has not moved from ${hex(cell)}`,
          cell,
        );
      }
      case 'track':
        return trackers.track(nonNull(first));
      case 'isLive':
      case 'isLiveAddress':
        return Number(yield* this.isLive(first));
      case 'isLiveTracked':
        return Number(yield* this.isLive(this.tracked(first)));
      case 'assertLive':
      case 'assertDead':
        return yield* this.assertLiveness(first, instruction.builtin === 'assertLive');
      case 'sweep':
        yield* collector.sweep(nonNull(first));
        return 0;
      case 'sweepTracked':
        if (this.tracked(first) !== NULL) yield* collector.sweep(this.tracked(first));
        return 0;
      case 'sweepAll':
        yield* collector.sweep(NULL);
        return 0;
    }
  }

  /** It only looks, at a cost that depends on how the collector lays out its heap, so a comparison leaves it out. */
  private *census(): Steps<Census> {
    const { collector, clock, meter } = this.machine;
    const steps = collector.census();
    for (;;) {
      const before = clock.now;
      meter?.beginCensus();
      const next = steps.next();
      meter?.endCensus(clock.now - before);
      if (next.done) return next.value;
      yield next.value;
    }
  }

  private collect({ state }: ScriptThread, request: CycleRequest): 0 {
    if (state.stage++ === 0) this.machine.cycles.request(request);
    return 0;
  }

  private arriveAtBarrier(thread: ScriptThread, name: number, count: number): number {
    const { scheduler, clock } = this.machine;
    const waiting = scheduler.scriptThreads.members.filter(
      ({ state }) => state.wait === Wait.Barrier && state.waitsFor === name,
    );
    const order = waiting.length + 1;
    if (order < count) {
      thread.state.stage = order;
      scheduler.park(Wait.Barrier, name);
    } else {
      for (const { state } of waiting) state.wait = Wait.Nothing;
      clock.endSlice();
    }
    return order;
  }

  private *isLive(address: Address): Steps<boolean> {
    const live = address !== NULL && (yield* this.machine.collector.isLive(address));
    if (!live) this.machine.verifier?.claims.calledDead(address);
    return live;
  }

  private *assertLiveness(tracker: number, expected: boolean): Steps<0> {
    const { trackers, definition } = this.machine;
    if ((yield* this.isLive(this.tracked(tracker))) === expected) return 0;
    const cell = trackers.cellOf(tracker);
    const verdict = `${definition.name} says that it is ${expected ? 'dead' : 'live'}`;
    const claim = `#${trackers.idOf(tracker)} at ${hex(cell)} should be ${expected ? 'live' : 'dead'}`;
    throw new RunFailure('assertion', `assertion failed: ${claim}, but ${verdict}`, cell);
  }

  private tracked(tracker: number): Address {
    if (tracker === 0) throw scriptError('the tracker tracks nothing: set it with track(object)');
    return this.machine.trackers.objectOf(tracker);
  }

  /** As in the Harness, a setting that cannot be applied is logged, and the run goes on. */
  private setOption(setting: string): 0 {
    const { allocation, switches, observer } = this.machine;
    const [name, ...value] = setting.split('=');
    let problem: string | undefined;
    try {
      const meaning = translateOption(name.trim(), value.join('='), [GC_EVERY, IGNORE_SYSTEM_GC]);
      if (meaning === undefined) problem = 'only gcEvery and ignoreSystemGC can change during a run';
      else if ('idle' in meaning) problem = meaning.idle;
      else if (meaning.name === GC_EVERY.name) allocation.forceCollectionEvery(meaning.value as number);
      else if (meaning.name === IGNORE_SYSTEM_GC.name) switches.ignoreSystemGc = meaning.value as boolean;
      else if ('name' in meaning) problem = 'it is read only at the start';
    } catch (error) {
      if (!(error instanceof OptionError)) throw error;
      problem = error.message;
    }
    if (problem !== undefined) observer.log(`setOption("${setting}") has no effect: ${problem}`);
    return 0;
  }
}

function badRange(low: number, high: number): string {
  return high < low ? 'the range is empty' : 'the range has more than 2147483647 values';
}

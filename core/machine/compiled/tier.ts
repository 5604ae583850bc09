import { type Address, NULL } from '../../heap/address';
import { Op } from '../../language/bytecode';
import { frameInts } from '../frames';
import type { Machine } from '../machine';
import type { JavaRandom } from '../random';
import { plainForm } from '../steps';
import type { ScriptThread } from '../threads';
import { isCompilable, translateFunction, translateLoop } from './translate';

/** Short runs are over before compiling would pay. */
const WARM_UP_TICKS = 2000;
/** How far one entry may recurse on the host's stack, in ints of the script's. */
const MAX_ENTRY_INTS = 6000;

type Entry = (frame: number) => number;

interface Module {
  readonly functions: readonly (Entry | undefined)[];
  readonly loops: Readonly<Record<number, Entry>>;
  begin(stack: Int32Array, limit: number, random: JavaRandom): void;
  /** The innermost frame that was handed back, or -1 if the entry returned. */
  leftAt(): number;
}

/**
 * Runs hot script code as JavaScript. Its frames are not in memory meanwhile, so it is used only while nobody could
 * look: at packet grain, without the verifier, and while no event is watched that a script thread could raise.
 */
export class CompiledTier {
  private module: Module | undefined = undefined;
  private breakpoints: ReadonlySet<number> = new Set();
  private key = '';
  /** Replays take turns with the breakpoints and without, and a module that is linked anew starts cold. */
  private spare: { key: string; module: Module } | undefined = undefined;
  private enabled = false;
  private thread: ScriptThread | undefined = undefined;
  /** Thrown by the collector under compiled code, and held until the frames are back in memory. */
  private thrown: unknown = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly warmUp: boolean,
  ) {}

  disable(): void {
    this.enabled = false;
  }

  enable(breakpoints: ReadonlySet<number>): void {
    const key = [...breakpoints].sort().join();
    if (key !== this.key) {
      const { key: lastKey, module: lastModule } = this;
      this.module = key === this.spare?.key ? this.spare.module : undefined;
      if (lastModule !== undefined) this.spare = { key: lastKey, module: lastModule };
    }
    this.key = key;
    this.breakpoints = new Set(breakpoints);
    this.enabled = true;
  }

  functionAt(index: number): Entry | undefined {
    return this.ready()?.functions[index];
  }

  loopAt(pc: number): Entry | undefined {
    return this.ready()?.loops[pc];
  }

  /** The result if the innermost frame's function returned; otherwise the thread's frames say how far it got. */
  enter(thread: ScriptThread, entry: Entry): number | undefined {
    const { program } = this.machine;
    const { stack, state } = thread;
    const module = this.module!;
    this.thread = thread;
    module.begin(stack.items, Math.min(stack.items.length, state.frame + MAX_ENTRY_INTS), thread.random);
    const result = entry(state.frame);
    if (module.leftAt() < 0) return result;

    state.frame = module.leftAt();
    stack.length = state.frame + frameInts(program.functions[program.code[thread.pc].owner]);
    const { thrown } = this;
    this.thrown = undefined;
    if (thrown !== undefined) throw thrown;
    return undefined;
  }

  private ready(): Module | undefined {
    if (!this.enabled) return undefined;
    if (this.module === undefined && !(this.warmUp && this.machine.clock.now < WARM_UP_TICKS))
      this.module = this.link();
    return this.module;
  }

  private link(): Module {
    const { program, objects, allocation } = this.machine;
    const context = { program, model: objects.model, siteShapes: allocation.siteShapes, breakpoints: this.breakpoints };
    const compilable = program.functions.map(isCompilable);
    const loops = [...program.code.keys()].filter(
      (pc) => program.code[pc].op === Op.Loop && compilable[program.code[pc].owner],
    );
    const runtime = this.runtime();
    const source = `'use strict';
      const { ${Object.keys(runtime)} } = runtime;
      let stack, random, limit = 0, leftAt = -1;
      ${compilable.map((yes, index) => (yes ? translateFunction(context, index) : '')).join('\n')}
      ${loops.map((pc) => translateLoop(context, pc)).join('\n')}
      return {
        functions: [${compilable.map((yes, index) => (yes ? `enter${index}` : 'undefined'))}],
        loops: { ${loops.map((pc) => `${pc}: loop${pc}`)} },
        begin(threadStack, stackLimit, threadRandom) {
          stack = threadStack; limit = stackLimit; random = threadRandom; leftAt = -1;
        },
        leftAt: () => leftAt,
      };`;
    return new Function('runtime', source)(runtime);
  }

  /** What the generated code sees. A function here says by its result that the code must leave. */
  private runtime(): object {
    const { allocation, collector, memory, shapes, clock, cycles } = this.machine;
    const allocate = plainForm(allocation, 'allocate');
    const read = plainForm(collector, 'readReference');
    const write = plainForm(collector, 'writeReference');
    const allocateSlowly = (shape: number, site: number): Address => {
      try {
        return allocate(this.thread!, shape, site);
      } catch (error) {
        return this.hold(error, NULL);
      }
    };
    return {
      heap: memory.i32,
      shapes: shapes.table,
      slice: clock.slice,
      imul: Math.imul,
      memory,
      cycles,
      findShape: (references: number, ints: number): number => shapes.findUntyped(references, ints),
      allocate: (shape: number, site: number): Address =>
        allocation.tryAllocate(shape, site) || allocateSlowly(shape, site),
      read: (owner: Address, slot: Address): Address => {
        try {
          return read(owner, slot);
        } catch (error) {
          return this.hold(error, -1);
        }
      },
      write: (owner: Address, slot: Address, target: Address): boolean => {
        try {
          write(owner, slot, target);
          return true;
        } catch (error) {
          return this.hold(error, false);
        }
      },
    };
  }

  private hold<Result>(error: unknown, result: Result): Result {
    this.thrown = error;
    return result;
  }
}

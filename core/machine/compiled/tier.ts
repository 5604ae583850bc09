import { frameInts } from '../frames';
import type { HeapAccess } from '../heap-access';
import type { Machine } from '../machine';
import { type ScriptThread, Wait } from '../threads';
import { type Entry, link, type Module } from './link';
import type { Exposure } from './translate';

/** Short runs are over before compiling would pay. */
const WARM_UP_TICKS = 2000;
/** How far one entry may recurse on the host's stack, in ints of the script's. */
const MAX_ENTRY_INTS = 6000;
/** Replays take turns with several watches, and a module that is linked anew starts cold. */
const KEPT_MODULES = 4;

/** Runs hot script code as JavaScript, at packet grain. */
export class CompiledTier {
  /** Undefined while the interpreter must run everything. */
  private exposure: Exposure | undefined = undefined;
  private module: Module | undefined = undefined;
  private running: Module | undefined = undefined;
  /** By exposure, the most recently used last. */
  private readonly modules = new Map<string, Module>();
  private thrown: unknown = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly access: HeapAccess,
    private readonly warmUp: boolean,
  ) {}

  /** It may be called from under exposed code, which then leaves. */
  expose(exposure: Exposure | undefined): void {
    this.exposure = exposure && { ...exposure, breakpoints: new Set(exposure.breakpoints) };
    this.module = undefined;
    this.running?.outdate();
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
    const { stack, state, progress } = thread;
    const { frame } = state;
    const module = (this.running = this.module!);
    module.begin(thread, Math.min(stack.items.length, frame + MAX_ENTRY_INTS));
    // Any stop under compiled code is within an instruction.
    progress.announced = true;
    const result = entry(frame);
    if (module.leftAt() < 0) {
      state.frame = frame;
      return result;
    }

    state.frame = module.leftAt();
    stack.length = state.frame + frameInts(program.functions[program.code[thread.pc].owner]);
    const { thrown } = this;
    this.thrown = undefined;
    if (thrown !== undefined) throw thrown;
    progress.announced = module.isAnnounced() || state.wait !== Wait.Nothing;
    return undefined;
  }

  private ready(): Module | undefined {
    const { exposure, modules, machine } = this;
    if (this.module !== undefined || exposure === undefined) return this.module;
    if (this.warmUp && modules.size === 0 && machine.clock.now < WARM_UP_TICKS) return undefined;
    const key = [exposure.frames, ...[...exposure.breakpoints].sort()].join();
    this.module = modules.get(key) ?? link(machine, this.access, exposure, (error) => (this.thrown = error));
    modules.delete(key);
    modules.set(key, this.module);
    if (modules.size > KEPT_MODULES) modules.delete(modules.keys().next().value!);
    return this.module;
  }
}

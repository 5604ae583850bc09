import { ALLOCATING_BUILTINS } from '../language/builtins';
import { type Instruction, NO_SLOT, Op, VALUE_KINDS } from '../language/bytecode';
import { BuiltinCalls } from './builtin-calls';
import type { CompiledTier } from './compiled/tier';
import { RunFailure, scriptError } from './failure';
import { FRAME_CALLER, FRAME_SLOTS, NO_CALLER, pushFrame, slotIndex, topFrame } from './frames';
import type { HeapAccess } from './heap-access';
import type { Machine } from './machine';
import { formatValue } from './printing';
import { plainForm, type Steps } from './steps';
import { type ScriptThread, Wait } from './threads';

interface Executor {
  execute(thread: ScriptThread, instruction: Instruction): Steps<number>;
}

/**
 * Runs script threads over frames in memory. It defines what every instruction means; compiled code holds only the
 * usual case of each, and hands the frame back for anything else.
 */
export class Interpreter {
  private readonly builtins: BuiltinCalls;
  private readonly accessPlainly: (thread: ScriptThread, instruction: Instruction) => number;
  private readonly callPlainly: (thread: ScriptThread, instruction: Instruction) => number;

  constructor(
    private readonly machine: Machine,
    private readonly access: HeapAccess,
    private readonly compiled: CompiledTier,
    erased: boolean,
  ) {
    this.builtins = new BuiltinCalls(machine, this.access);
    this.accessPlainly = plainForm(this.access, 'execute', erased);
    this.callPlainly = plainForm(this.builtins, 'execute', erased);
  }

  /** Runs until the slice is over, or the thread waits or ends. */
  run(thread: ScriptThread): void {
    if (thread.suspended !== undefined && !this.resume(thread)) return;
    const { machine } = this;
    const { code } = machine.program;
    const { progress } = thread;
    for (;;) {
      const pc = thread.pc;
      const instruction = code[pc];
      if (instruction.statement !== undefined && !progress.announced) machine.reachStatement(thread, pc);
      progress.announced = true;
      machine.raw?.checkOperands(thread, instruction);
      if (!this.execute(thread, instruction, pc)) return;
    }
  }

  /** False if the thread cannot go on in this slice. */
  private execute(thread: ScriptThread, instruction: Instruction, pc: number): boolean {
    const { clock, program, strings } = this.machine;
    const { imm } = instruction;
    const ints = thread.stack.items;
    const { frame } = thread.state;
    // An absent operand reads the frame's own header, and is not used.
    const slots = frame + FRAME_SLOTS;
    const a = ints[slots + 2 * instruction.a];
    const dst = slots + 2 * instruction.dst;

    switch (instruction.op) {
      case Op.Nop:
        break;
      case Op.Const:
        ints[dst] = imm;
        break;
      case Op.Move:
        ints[dst] = a;
        ints[dst + 1] = ints[slots + 2 * instruction.a + 1];
        break;
      case Op.Box:
        ints[dst] = a;
        ints[dst + 1] = imm;
        break;
      case Op.Unbox: {
        const { kind } = topFrame(program, thread).read(instruction.a);
        if (kind !== VALUE_KINDS[imm]) throw scriptError(`expected ${VALUE_KINDS[imm]}, but the value is ${kind}`);
        ints[dst] = a;
        break;
      }

      case Op.Jump:
        return this.goTo(thread, imm);
      case Op.JumpUnless:
        return this.goTo(thread, a === 0 ? imm : pc + 1);
      case Op.Loop:
        if (clock.slice.fuel <= 0) return false;
        clock.tick(1);
        return this.goTo(thread, imm) && this.runCompiled(thread, this.compiled.loopAt(pc));
      case Op.Call:
        if (clock.slice.fuel <= 0) return false;
        pushFrame(thread, program.functions[imm], ints, frame, instruction.args);
        clock.tick(1);
        thread.progress.announced = false;
        return this.runCompiled(thread, this.compiled.functionAt(imm));
      case Op.Return:
        if (instruction.a === NO_SLOT) return this.leave(thread, 0, 0);
        return this.leave(thread, a, ints[slots + 2 * instruction.a + 1]);
      case Op.Spawn:
        this.machine.spawn(program.functions[imm], ints, frame, instruction.args);
        break;

      case Op.Allocate:
      case Op.LoadReference:
      case Op.LoadInt:
      case Op.StoreReference:
      case Op.StoreInt:
      case Op.LoadGlobal:
      case Op.StoreGlobal:
        if (this.takesSteps) return this.startProtocol(thread, this.access, instruction);
        return this.finishProtocol(thread, this.accessPlainly(thread, instruction));
      case Op.Builtin:
        if (this.takesSteps) return this.startProtocol(thread, this.builtins, instruction);
        return this.finishProtocol(thread, this.callPlainly(thread, instruction));

      case Op.Print:
        this.print(thread, instruction);
        break;
      case Op.FailAssertion:
        throw new RunFailure('assertion', `assertion failed: ${this.print(thread, instruction)}`);
      case Op.Fail:
        throw scriptError(strings.text(imm));
      case Op.ExpectOutOfMemory:
        thread.state.expectsOutOfMemory = true;
        break;
      default:
        ints[dst] = calculate(instruction.op, a, ints[slots + 2 * instruction.b]);
    }
    return this.goTo(thread, pc + 1);
  }

  private goTo(thread: ScriptThread, pc: number): true {
    thread.stack.items[thread.state.frame] = pc;
    thread.progress.announced = false;
    return true;
  }

  private runCompiled(thread: ScriptThread, entry: ((frame: number) => number) | undefined): boolean {
    if (entry === undefined) return true;
    const result = this.compiled.enter(thread, entry);
    if (result !== undefined) return this.leave(thread, result, 0);
    return thread.state.wait === Wait.Nothing;
  }

  /** Returns from the innermost frame. */
  private leave(thread: ScriptThread, low: number, high: number): boolean {
    const { stack, state } = thread;
    const caller = stack.items[state.frame + FRAME_CALLER];
    if (caller === NO_CALLER) {
      this.machine.retire(thread);
      return false;
    }
    stack.length = state.frame;
    state.frame = caller;
    const { dst } = this.machine.program.code[thread.pc];
    if (dst !== NO_SLOT) {
      stack.items[slotIndex(caller, dst)] = low;
      stack.items[slotIndex(caller, dst) + 1] = high;
    }
    return this.goTo(thread, thread.pc + 1);
  }

  private get takesSteps(): boolean {
    return this.machine.scheduler.atomic || this.machine.events.watched.stepped;
  }

  private startProtocol(thread: ScriptThread, executor: Executor, instruction: Instruction): boolean {
    const { scheduler, events } = this.machine;
    const steps = executor.execute(thread, instruction);
    if (!scheduler.atomic) return this.finishProtocol(thread, events.stepThrough(steps));
    thread.suspended = steps;
    return this.resume(thread);
  }

  private resume(thread: ScriptThread): boolean {
    const { scheduler } = this.machine;
    const next = scheduler.advance(thread);
    return next.done === true && this.finishProtocol(thread, next.value) && !scheduler.isWorldStopping;
  }

  private finishProtocol(thread: ScriptThread, result: number): boolean {
    const { state, pc } = thread;
    if (state.wait !== Wait.Nothing) return false;
    state.stage = 0;
    const instruction = this.machine.program.code[pc];
    const { dst } = instruction;
    if (dst !== NO_SLOT) thread.stack.items[slotIndex(state.frame, dst)] = result;
    if (this.machine.events.watched.allocate && allocates(instruction))
      this.machine.allocation.announce(thread, result);
    return this.goTo(thread, pc + 1);
  }

  private print(thread: ScriptThread, { args }: Instruction): string {
    const frame = topFrame(this.machine.program, thread);
    const line = args.map((slot) => formatValue(this.machine, frame.read(slot))).join('');
    this.machine.observer.print(line);
    return line;
  }
}

function allocates({ op, builtin }: Instruction): boolean {
  return op === Op.Allocate || ALLOCATING_BUILTINS.includes(builtin!);
}

function calculate(op: Op, a: number, b: number): number {
  switch (op) {
    case Op.Add:
      return (a + b) | 0;
    case Op.Subtract:
      return (a - b) | 0;
    case Op.Multiply:
      return Math.imul(a, b);
    case Op.Divide:
    case Op.Remainder:
      if (b === 0) throw scriptError('division by zero');
      return (op === Op.Divide ? a / b : a % b) | 0;
    case Op.Less:
      return Number(a < b);
    case Op.LessOrEqual:
      return Number(a <= b);
    case Op.Greater:
      return Number(a > b);
    case Op.GreaterOrEqual:
      return Number(a >= b);
    case Op.Equal:
      return Number(a === b);
    case Op.NotEqual:
      return Number(a !== b);
    case Op.And:
      return Number(a !== 0 && b !== 0);
    case Op.Or:
      return Number(a !== 0 || b !== 0);
    case Op.Not:
      return Number(a === 0);
    case Op.Negate:
      return -a | 0;
    default:
      throw new Error(`${Op[op]} is no operator`);
  }
}

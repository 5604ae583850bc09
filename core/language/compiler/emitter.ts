import { NO_SLOT, type Op, type Slot, type SlotKind } from '../bytecode';
import type { Span } from '../diagnostic';
import { OpenInstruction, type Operands } from './instruction';
import type { ProgramBuilder } from './program-builder';

/** Appends one function's instructions, and keeps its frame. */
export class Emitter {
  readonly slots: SlotKind[];
  private readonly variableCount: number;
  private readonly pools = new Map<SlotKind, { readonly temporaries: Slot[]; taken: number }>();
  /** The temporaries of the statement in hand, in the order in which it writes them. */
  private written: Slot[] = [];
  private pendingStatement: Span | undefined;
  private hasFailed = false;

  constructor(
    readonly program: ProgramBuilder,
    private readonly owner: number,
    readonly functionName: string,
    variableKinds: readonly SlotKind[],
  ) {
    this.slots = [...variableKinds];
    this.variableCount = variableKinds.length;
  }

  get position(): number {
    return this.program.code.length;
  }

  /** Frees the temporaries. With a span, the next instruction is a place to stop. */
  startStatement(span?: Span): void {
    for (const pool of this.pools.values()) pool.taken = 0;
    if (this.written.length > 0) this.written = [];
    this.pendingStatement = span;
    this.hasFailed = false;
  }

  /** Returns whether this is the statement's first certain failure. */
  noteFailure(): boolean {
    const isFirst = !this.hasFailed;
    this.hasFailed = true;
    return isFirst;
  }

  emit(op: Op, span: Span, operands: Operands = {}, dst = operands.dst ?? NO_SLOT): OpenInstruction {
    const instruction = new OpenInstruction(op, dst, operands, this.owner, span, this.pendingStatement, this.written);
    this.program.code.push(instruction);
    this.pendingStatement = undefined;
    if (dst >= this.variableCount) this.written.push(dst);
    return instruction;
  }

  /** Emits an instruction with a result, which goes into `preferred` if that has the right kind. */
  produce(kind: SlotKind, op: Op, span: Span, operands: Operands, preferred = NO_SLOT): Slot {
    const dst = preferred !== NO_SLOT && this.slots[preferred] === kind ? preferred : this.takeTemporary(kind);
    this.emit(op, span, operands, dst);
    return dst;
  }

  private takeTemporary(kind: SlotKind): Slot {
    let pool = this.pools.get(kind);
    if (pool === undefined) this.pools.set(kind, (pool = { temporaries: [], taken: 0 }));
    return (pool.temporaries[pool.taken++] ??= this.slots.push(kind) - 1);
  }
}

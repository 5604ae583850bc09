import { type Instruction, NO_SLOT, type Op, type Slot, type SlotKind } from '../bytecode';
import type { Span } from '../diagnostic';
import type { OpenInstruction, ProgramBuilder } from './program-builder';

export type Operands = Partial<Pick<Instruction, 'dst' | 'a' | 'b' | 'c' | 'imm' | 'args' | 'builtin'>>;

const NO_SLOTS: readonly Slot[] = [];

/** Statements mostly write the same temporaries in the same order, so their lists are shared through a trie. */
interface Written {
  readonly slots: readonly Slot[];
  readonly longer: Map<Slot, Written>;
}

/** Appends one function's instructions, and keeps its frame. */
export class Emitter {
  readonly slots: SlotKind[];
  private readonly variableCount: number;
  private readonly temporariesByKind = new Map<SlotKind, Slot[]>();
  private readonly takenByKind = new Map<SlotKind, number>();
  private readonly nothingWritten: Written = { slots: NO_SLOTS, longer: new Map() };
  private written = this.nothingWritten;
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
    this.takenByKind.clear();
    this.written = this.nothingWritten;
    this.pendingStatement = span;
    this.hasFailed = false;
  }

  /** Returns whether this is the statement's first certain failure. */
  noteFailure(): boolean {
    const isFirst = !this.hasFailed;
    this.hasFailed = true;
    return isFirst;
  }

  emit(op: Op, span: Span, operands: Operands = {}): OpenInstruction {
    const { dst = NO_SLOT, a = NO_SLOT, b = NO_SLOT, c = NO_SLOT, imm = 0, args = NO_SLOTS, builtin } = operands;
    const { owner, pendingStatement: statement } = this;
    const instruction = {
      op,
      dst,
      a,
      b,
      c,
      imm,
      args,
      builtin,
      owner,
      span,
      statement,
      temporaries: this.written.slots,
    };
    this.program.code.push(instruction);
    this.pendingStatement = undefined;
    if (dst >= this.variableCount) this.noteWritten(dst);
    return instruction;
  }

  /** Emits an instruction with a result, which goes into `preferred` if that has the right kind. */
  produce(kind: SlotKind, op: Op, span: Span, operands: Operands, preferred = NO_SLOT): Slot {
    const dst = preferred !== NO_SLOT && this.slots[preferred] === kind ? preferred : this.takeTemporary(kind);
    this.emit(op, span, { ...operands, dst });
    return dst;
  }

  private takeTemporary(kind: SlotKind): Slot {
    if (!this.temporariesByKind.has(kind)) this.temporariesByKind.set(kind, []);
    const pool = this.temporariesByKind.get(kind)!;
    const taken = this.takenByKind.get(kind) ?? 0;
    this.takenByKind.set(kind, taken + 1);
    return (pool[taken] ??= this.slots.push(kind) - 1);
  }

  private noteWritten(slot: Slot): void {
    const { slots, longer } = this.written;
    if (!longer.has(slot)) longer.set(slot, { slots: [...slots, slot], longer: new Map() });
    this.written = longer.get(slot)!;
  }
}

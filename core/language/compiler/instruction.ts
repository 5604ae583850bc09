import type { BuiltinId } from '../builtins';
import { type Instruction, NO_SLOT, type Op, type Slot } from '../bytecode';
import type { Span } from '../diagnostic';

export type Operands = Partial<Pick<Instruction, 'dst' | 'a' | 'b' | 'c' | 'imm' | 'args' | 'builtin'>>;

const NO_SLOTS: readonly Slot[] = [];

/** An instruction whose jump target may still be filled in. */
export class OpenInstruction implements Instruction {
  readonly a: Slot;
  readonly b: Slot;
  readonly c: Slot;
  imm: number;
  readonly args: readonly Slot[];
  readonly builtin: BuiltinId | undefined;
  private readonly temporaryCount: number;

  /** `written` is the statement's own list of temporaries, which goes on growing. */
  constructor(
    readonly op: Op,
    readonly dst: Slot,
    operands: Operands,
    readonly owner: number,
    readonly span: Span,
    readonly statement: Span | undefined,
    private written: readonly Slot[],
  ) {
    this.a = operands.a ?? NO_SLOT;
    this.b = operands.b ?? NO_SLOT;
    this.c = operands.c ?? NO_SLOT;
    this.imm = operands.imm ?? 0;
    this.args = operands.args ?? NO_SLOTS;
    this.builtin = operands.builtin;
    this.temporaryCount = written.length;
  }

  /** Copied only when asked for: a copy in every instruction would take the square of a statement's length. */
  get temporaries(): readonly Slot[] {
    if (this.written.length > this.temporaryCount) this.written = this.written.slice(0, this.temporaryCount);
    return this.written;
  }
}

import type { BuiltinId } from './builtins';
import type { Span } from './diagnostic';

/** The index of a register in its function's frame. */
export type Slot = number;
export const NO_SLOT: Slot = -1;

/**
 * What a value is at run time. Every kind starts as 0: zero, false, the empty string, null, a handle to nothing.
 * A string is an index into `Program.strings`.
 */
export const VALUE_KINDS = [
  'int',
  'boolean',
  'string',
  'object',
  'weakref',
  'softref',
  'phantomref',
  'word',
  'tracker',
  'interior',
  'ephemeron',
  'weakhandle',
] as const;
export type ValueKind = (typeof VALUE_KINDS)[number];

/**
 * A slot keeps one kind for its function's whole text, which is what makes roots exact. Assignment is unchecked, so
 * a variable that is given several kinds is `dynamic` and carries its kind with it. An `interior` is never boxed.
 * Move, Call and Spawn copy a dynamic slot with its kind. And, Or, Not and JumpUnless may test one that only ever
 * holds booleans and references. A zeroed one holds the int 0.
 */
export type SlotKind = ValueKind | 'dynamic';

/** `dst`, `a`, `b` and `c` are slots; `imm` is a constant. An operand may be the same slot as `dst`. */
export enum Op {
  /** Nothing: gives a statement that needs no code a place to stop. */
  Nop,
  /** dst = imm */
  Const,
  /** dst = a; both have the same kind. */
  Move,
  /** The dynamic slot dst = a, whose kind is VALUE_KINDS[imm]. */
  Box,
  /** dst = the dynamic slot a; a run-time error unless it holds a VALUE_KINDS[imm]. */
  Unbox,

  /** dst = a op b, on ints. */
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  /** dst = a op b, on two values of one kind. */
  Equal,
  NotEqual,
  /** dst = a op b, where 0 (false or null) is false and all else true. The result is 0 or 1. */
  And,
  Or,
  /** dst = op a */
  Not,
  Negate,

  /** Goes forward to imm. */
  Jump,
  /** Goes forward to imm if a is 0. */
  JumpUnless,
  /** Ticks the clock and goes back to imm. The only backward jump: each loop has one, as its last instruction. */
  Loop,
  /** Ticks the clock; dst (or NO_SLOT) = functions[imm](args). Arguments have the kinds of the parameters. */
  Call,
  /** Returns a, or 0 for NO_SLOT. Every function ends with one. */
  Return,
  /** dst (or NO_SLOT) = builtin(args) */
  Builtin,
  /** Starts a thread on functions[imm](args). */
  Spawn,

  /** dst = a new object as sites[imm] describes; with no type there, a and b hold its reference and int counts. */
  Allocate,
  /** dst = a.object[index], where index is slot b, or imm when b is NO_SLOT. Likewise the next three. */
  LoadReference,
  LoadInt,
  /** a.object[index] = c */
  StoreReference,
  StoreInt,
  /** dst = globals[imm] */
  LoadGlobal,
  /** globals[imm] = a */
  StoreGlobal,

  /** Writes args, which may be dynamic, as one line. */
  Print,
  /** A failed assertion: prints args and ends the run. */
  FailAssertion,
  /** A run-time error that the checker foresaw; the message is strings[imm]. */
  Fail,
  ExpectOutOfMemory,
}

/** Every instruction has every field, so that they all share one hidden class. */
export interface Instruction {
  readonly op: Op;
  readonly dst: Slot;
  readonly a: Slot;
  readonly b: Slot;
  readonly c: Slot;
  readonly imm: number;
  readonly args: readonly Slot[];
  readonly builtin: BuiltinId | undefined;
  /** The index of the function that this belongs to. */
  readonly owner: number;
  /** The text that a run-time error here points at. */
  readonly span: Span;
  /** Set on the first instruction of a statement, or of an `if`, `elif` or `while` test: a place to stop. */
  readonly statement: Span | undefined;
  /** The temporaries written earlier in this statement. They and the variables are the frame's live slots. */
  readonly temporaries: readonly Slot[];
}

export interface Variable {
  readonly name: string;
  /** As declared, such as `int` or `Node`. */
  readonly typeName: string;
  /** The name where it is declared. */
  readonly span: Span;
  /** From its name to the end of its block. It stays a root after that. */
  readonly scope: Span;
  /** The names in assignments to it, in text order; inline verdicts stand beside them. */
  readonly assignments: readonly Span[];
}

export interface ScriptFunction {
  readonly name: string;
  /** The whole definition. */
  readonly span: Span;
  /** Its instructions are code[entry] up to, and not including, code[end]. */
  readonly entry: number;
  readonly end: number;
  readonly parameterCount: number;
  /** Variable i lives in slot i: first the parameters, then the locals. Temporaries follow. */
  readonly variables: readonly Variable[];
  readonly slots: readonly SlotKind[];
}

export interface UserType {
  readonly name: string;
  /** Member names, by slot. */
  readonly references: readonly string[];
  readonly ints: readonly string[];
  readonly destructible: boolean;
}

export interface Global extends Variable {
  readonly kind: Exclude<ValueKind, 'interior' | 'word'>;
}

export const NO_TYPE = -1;

/** A place that allocates: an `alloc`, or a built-in that makes a reference object (whose `imm` names the site). */
export interface AllocationSite {
  readonly span: Span;
  readonly functionName: string;
  /** An index into `Program.types`, or NO_TYPE. */
  readonly type: number;
  /** The slot counts of an untyped `alloc`, when both are literals. */
  readonly counts?: { readonly references: number; readonly ints: number };
}
export const MAX_ALLOCATION_SITES = 0xfffe;

/** `option name "a", "b";` has the value `a,b`. What the names mean is not the compiler's business. */
export interface OptionLine {
  readonly name: string;
  readonly value: string;
  readonly span: Span;
}

export interface Program {
  readonly code: readonly Instruction[];
  readonly functions: readonly ScriptFunction[];
  /** The function that thread 0 starts in: `main`, or one that sets the globals and then calls it. */
  readonly start: number;
  readonly types: readonly UserType[];
  readonly globals: readonly Global[];
  readonly sites: readonly AllocationSite[];
  /** Distinct texts, so that equal strings have equal indices. The first is empty. */
  readonly strings: readonly string[];
  readonly options: readonly OptionLine[];
}

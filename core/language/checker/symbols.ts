import type { BuiltinId } from '../builtins';
import { VALUE_KINDS, type ValueKind } from '../bytecode';
import type { Span } from '../diagnostic';
import type { Block, Declaration, Expression, FunctionDefinition, Name, TypeDefinition } from '../syntax/ast';

/** A static type. Types are compared by identity. */
export interface Type {
  readonly symbol: 'type';
  readonly name: string;
  readonly kind: ValueKind;
  /** Present on user types. */
  readonly record?: RecordLayout;
}

interface RecordLayout {
  readonly index: number;
  readonly definition: TypeDefinition;
  readonly members: Map<string, MemberSymbol>;
}

function builtinType(name: string, kind: ValueKind): Type {
  return { symbol: 'type', name, kind };
}

export const TYPES = {
  ...(Object.fromEntries(VALUE_KINDS.map((kind) => [kind, builtinType(kind, kind)])) as Record<ValueKind, Type>),
  /** A void call, used as a value, gives null. */
  void: builtinType('void', 'object'),
};
export const NULL_TYPE = builtinType('null', 'object');
/** The type of something already reported. It fits everywhere, so that one mistake gives one error. */
export const UNKNOWN_TYPE = builtinType('unknown', 'int');

/** The Harness lacks these, so a script may give their names to types of its own. */
export function isExtensionType(type: Type): boolean {
  return [TYPES.word, TYPES.interior, TYPES.tracker, TYPES.ephemeron, TYPES.weakhandle].includes(type);
}

export function isReference(type: Type): boolean {
  return type.kind === 'object' && type !== TYPES.void;
}

export interface MemberSymbol {
  readonly symbol: 'member';
  readonly name: Name;
  readonly type: Type;
  /** Among the reference slots if its type is a reference, and among the int slots otherwise. */
  readonly slot: number;
}

export interface VariableSymbol {
  readonly symbol: 'local' | 'global';
  readonly name: Name;
  readonly type: Type;
  /** Its slot, or its place among the globals. */
  readonly index: number;
  readonly scope: Span;
  readonly assignments: Span[];
}

export interface FunctionSymbol {
  readonly symbol: 'function';
  readonly index: number;
  readonly definition: FunctionDefinition;
  readonly body: Block;
  readonly result: Type;
  readonly parameters: readonly VariableSymbol[];
  /** The parameters, then the locals. */
  readonly variables: VariableSymbol[];
}

export interface BuiltinSymbol {
  readonly symbol: 'builtin';
  readonly id: BuiltinId;
  /** The name in the intrinsic declaration that bound it. */
  readonly declaredAs?: Name;
}

type ScriptSymbol = Type | MemberSymbol | VariableSymbol | FunctionSymbol | BuiltinSymbol;

/** A value on its way into a local variable or a parameter, which takes it whatever its kind. */
interface Flow {
  readonly target: VariableSymbol;
  readonly value: Expression;
}

/** What the checker learns of a script. */
export class Model {
  readonly userTypes: Type[] = [];
  readonly globals: { readonly variable: VariableSymbol; readonly declaration: Declaration }[] = [];
  readonly functions: FunctionSymbol[] = [];
  main: FunctionSymbol | undefined;
  /** Every name that resolves, in declarations and uses alike. */
  readonly symbols = new Map<Name, ScriptSymbol>();
  /** Of nulls, fields, calls and allocations. */
  readonly types = new Map<Expression, Type>();
  readonly flows: Flow[] = [];

  /** For a script without errors, in which every variable resolves. */
  variable(name: Name): VariableSymbol {
    return this.symbols.get(name) as VariableSymbol;
  }
}

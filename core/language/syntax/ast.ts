import type { OptionLine } from '../bytecode';
import type { Span } from '../diagnostic';

/** One occurrence of an identifier. The checker maps each to its symbol. */
export interface Name {
  readonly text: string;
  readonly span: Span;
}

export type PrefixOperator = '!' | '-';
type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
type ComparisonOperator = '<' | '<=' | '>' | '>=' | '==' | '!=';
type LogicOperator = '&&' | '||';
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | LogicOperator;

type Node<Kind extends string, Fields = unknown> = Readonly<{ kind: Kind; span: Span } & Fields>;

export type VariableUse = Node<'variable', { name: Name }>;
/** `holder.member`, or `holder.int[index]` and `holder.object[index]`. */
export type Field = Node<'field', { holder: VariableUse; member: Name; index: Expression | undefined }>;
export type Call = Node<'call', { callee: Name; args: readonly Expression[] }>;
export type Alloc = Node<'alloc', { args: readonly Expression[] }>;
export type Prefix = Node<'prefix', { operator: PrefixOperator; operatorSpan: Span; operand: Expression }>;
export type Binary = Node<
  'binary',
  { operator: BinaryOperator; operatorSpan: Span; left: Expression; right: Expression }
>;

export type Expression =
  | Node<'int', { value: number }>
  | Node<'boolean', { value: boolean }>
  | Node<'string', { value: string }>
  | Node<'null'>
  | Node<'parentheses', { inner: Expression }>
  | VariableUse
  | Field
  | Call
  | Alloc
  | Prefix
  | Binary;

export interface TypedName {
  readonly type: Name;
  readonly name: Name;
}

export interface Block {
  readonly span: Span;
  readonly statements: readonly Statement[];
  readonly closingBrace: Span;
}

export interface Guarded {
  /** From the keyword to the closing parenthesis. */
  readonly head: Span;
  readonly condition: Expression;
  readonly body: Block;
}

export type Declaration = Node<'declaration', TypedName & { value: Expression | undefined }>;
export type Assignment = Node<'assignment', { target: VariableUse | Field; value: Expression }>;
export type If = Node<'if', { branches: readonly Guarded[]; otherwise: Block | undefined }>;
export type Return = Node<'return', { value: Expression | undefined }>;
export type Spawn = Node<'spawn', { callee: Name; args: readonly Expression[] }>;
export type Assert = Node<'assert', { condition: Expression; message: readonly Expression[] }>;

export type Statement =
  | Declaration
  | Assignment
  | If
  | Return
  | Spawn
  | Assert
  | Node<'while', Guarded>
  | Node<'evaluate', { call: Call }>
  | Node<'print', { args: readonly Expression[] }>
  | Node<'expect', { name: Name }>;

/** The strings of `intrinsic class "..." method "..." signature (...)`, without their quotes. */
export type Binding = Node<'binding', { className: Name; method: Name; signature: readonly Name[] }>;
export type FunctionDefinition = Node<
  'function',
  TypedName & { parameters: readonly TypedName[]; body: Block | Binding }
>;
export type TypeDefinition = Node<'type', { name: Name; destructible: boolean; members: readonly TypedName[] }>;
export type Definition = FunctionDefinition | TypeDefinition | Declaration;

/** After a syntax error it holds whatever could be read; a broken statement or definition is left out. */
export interface Script {
  readonly span: Span;
  readonly options: readonly OptionLine[];
  readonly definitions: readonly Definition[];
}

export function withoutParentheses(expression: Expression): Expression {
  return expression.kind === 'parentheses' ? withoutParentheses(expression.inner) : expression;
}

export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'parentheses':
      return [expression.inner];
    case 'prefix':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'call':
    case 'alloc':
      return expression.args;
    case 'field':
      return expression.index ? [expression.holder, expression.index] : [expression.holder];
    default:
      return [];
  }
}

import { ALLOCATING_BUILTINS, BUILTINS } from '../builtins';
import { NO_SLOT, NO_TYPE, Op, type Slot } from '../bytecode';
import { described } from '../checker/fit';
import { type FunctionSymbol, type MemberSymbol, type Model, TYPES } from '../checker/symbols';
import type { Callee } from '../checker/top-level';
import {
  type Alloc,
  type Binary,
  type BinaryOperator,
  type Call,
  type Expression,
  type Field,
  type Name,
  withoutParentheses,
} from '../syntax/ast';
import { convert, truthOf, type Value } from './conversions';
import type { Emitter } from './emitter';
import type { Operands } from './instruction';
import type { SlotKinds } from './slot-kinds';

const BINARY_OPS: Readonly<Record<BinaryOperator, Op>> = {
  '+': Op.Add,
  '-': Op.Subtract,
  '*': Op.Multiply,
  '/': Op.Divide,
  '%': Op.Remainder,
  '<': Op.Less,
  '<=': Op.LessOrEqual,
  '>': Op.Greater,
  '>=': Op.GreaterOrEqual,
  '==': Op.Equal,
  '!=': Op.NotEqual,
  '&&': Op.And,
  '||': Op.Or,
};

/**
 * Operands are all evaluated, left to right, before any is converted: a wrong kind fails after their side effects.
 * A local is used in place, which is safe because no expression can assign to one.
 */
export class ExpressionCompiler {
  private readonly model: Model;
  private readonly kinds: SlotKinds;

  constructor(private readonly emitter: Emitter) {
    this.model = emitter.program.model;
    this.kinds = emitter.program.kinds;
  }

  /** Only the last instruction writes `preferred`, so the expression may also read it. */
  evaluate(expression: Expression, preferred = NO_SLOT): Value {
    const slot = this.compute(expression, preferred);
    const expected = this.kinds.expected(expression);
    return { slot, expected, isTestable: this.kinds.isTestable(expression, expected), span: expression.span };
  }

  evaluateAll(expressions: readonly Expression[]): Value[] {
    return expressions.map((expression) => this.evaluate(expression));
  }

  /** Evaluates a field's holder and index; the result converts them, once any stored value is evaluated too. */
  locate({ holder, member, index }: Field): () => Operands {
    const object = this.evaluate(holder);
    const bareIndex = index && withoutParentheses(index);
    const position =
      bareIndex === undefined
        ? (this.model.symbols.get(member) as MemberSymbol).slot
        : bareIndex.kind === 'int'
          ? bareIndex.value
          : this.evaluate(bareIndex);
    return () => {
      const a = convert(this.emitter, object, 'object', "'.'");
      return typeof position === 'number'
        ? { a, imm: position }
        : { a, b: convert(this.emitter, position, 'int', 'An index') };
    };
  }

  argumentsFor({ parameters, definition }: FunctionSymbol, args: readonly Expression[]): Slot[] {
    const values = this.evaluateAll(args);
    return parameters.map((parameter, index) =>
      convert(this.emitter, values[index], this.kinds.ofVariable(parameter), `'${definition.name.text}'`),
    );
  }

  /** Evaluates the arguments, and describes the instruction that makes the call. */
  prepareCall({ callee: name, args, span }: Call): { op: Op; operands: Operands } {
    const callee = this.model.symbols.get(name) as Callee;
    if (callee.symbol === 'function') {
      return { op: Op.Call, operands: { imm: callee.index, args: this.argumentsFor(callee, args) } };
    }
    if (callee.id === 'addFinalizer') {
      const finalizer = this.model.symbols.get((withoutParentheses(args[0]) as { name: Name }).name) as FunctionSymbol;
      const object = convert(this.emitter, this.evaluate(args[1]), 'object', `'${name.text}'`);
      return { op: Op.Builtin, operands: { builtin: callee.id, args: [object], imm: finalizer.index } };
    }
    const { parameters } = BUILTINS[callee.id];
    const slots = this.evaluateAll(args).map((value, index) =>
      convert(this.emitter, value, parameters[index], `'${name.text}'`),
    );
    const { program, functionName } = this.emitter;
    const imm = ALLOCATING_BUILTINS.includes(callee.id) ? program.addSite({ span, functionName, type: NO_TYPE }) : 0;
    return { op: Op.Builtin, operands: { builtin: callee.id, args: slots, imm } };
  }

  private compute(expression: Expression, preferred: Slot): Slot {
    const { emitter } = this;
    const produce = (op: Op, operands: Operands): Slot =>
      emitter.produce(this.kinds.expected(expression), op, expression.span, operands, preferred);

    switch (expression.kind) {
      case 'int':
      case 'boolean':
        return produce(Op.Const, { imm: Number(expression.value) });
      case 'string':
        return produce(Op.Const, { imm: emitter.program.intern(expression.value) });
      case 'null':
        return produce(Op.Const, {});
      case 'parentheses':
        return this.compute(expression.inner, preferred);
      case 'variable': {
        const { symbol, index } = this.model.variable(expression.name);
        return symbol === 'local' ? index : produce(Op.LoadGlobal, { imm: index });
      }
      case 'field': {
        const op = this.kinds.expected(expression) === 'object' ? Op.LoadReference : Op.LoadInt;
        return produce(op, this.locate(expression)());
      }
      case 'call': {
        const { op, operands } = this.prepareCall(expression);
        if (this.model.types.get(expression) !== TYPES.void) return produce(op, operands);
        emitter.emit(op, expression.span, operands);
        return produce(Op.Const, {});
      }
      case 'alloc':
        return produce(Op.Allocate, this.allocation(expression));
      case 'prefix': {
        const operand = this.evaluate(expression.operand);
        return expression.operator === '!'
          ? produce(Op.Not, { a: truthOf(emitter, operand, "'!'") })
          : produce(Op.Negate, { a: convert(emitter, operand, 'int', "'-'") });
      }
      case 'binary':
        return produce(...this.binary(expression));
    }
  }

  private allocation(alloc: Alloc): Operands {
    const { args, span } = alloc;
    const { program, functionName } = this.emitter;
    const { record } = this.model.types.get(alloc)!;
    const counts = record ? [] : args.slice(0, 2);
    const values = this.evaluateAll(counts);
    const alignment = args.at(record ? 1 : 2);
    if (alignment) this.evaluate(alignment);
    if (record) return { imm: program.addSite({ span, functionName, type: record.index }) };

    const [a, b] = values.map((value) => convert(this.emitter, value, 'int', "'alloc'"));
    const [references, ints] = counts.map(withoutParentheses);
    const literals = references.kind === 'int' &&
      ints.kind === 'int' && { counts: { references: references.value, ints: ints.value } };
    return { a, b, imm: program.addSite({ span, functionName, type: NO_TYPE, ...literals }) };
  }

  private binary(expression: Binary): [Op, Operands] {
    const { emitter } = this;
    const op = BINARY_OPS[expression.operator];
    const user = `'${expression.operator}'`;
    const values = this.evaluateAll([expression.left, expression.right]);
    const [left, right] = values.map(({ expected }) => expected);
    const isEquality = op === Op.Equal || op === Op.NotEqual;

    if (isEquality && left !== right) {
      const never = `${described(left)} never equals ${described(right)}`;
      emitter.program.reporter.warning(expression.operatorSpan, `This is always ${op === Op.NotEqual}: ${never}.`);
      return [Op.Const, { imm: Number(op === Op.NotEqual) }];
    }
    const [a, b] = values.map((value) =>
      op === Op.And || op === Op.Or
        ? truthOf(emitter, value, user)
        : convert(emitter, value, isEquality ? left : 'int', user),
    );
    return [op, { a, b }];
  }
}

import type { Reporter } from '../reporter';
import { type Alloc, type Binary, type Expression, type Field, withoutParentheses } from '../syntax/ast';
import { Level, levelOf } from '../syntax/grouping';
import { checkCall } from './calls';
import { checkFinalizerCall, isFinalizerCall } from './finalizer-call';
import { canCompare, described, isSame, mismatch } from './fit';
import type { Scope } from './scope';
import { didYouMean } from './spelling';
import { warnOfSurprises } from './surprises';
import { isReference, type Model, NULL_TYPE, type Type, TYPES, UNKNOWN_TYPE, type VariableSymbol } from './symbols';

/** Of the rest, the kind is plain to see, and a table of them all is slow in a large script. */
const HAS_RECORDED_TYPE = new Set<Expression['kind']>(['null', 'field', 'call', 'alloc']);

export class ExpressionChecker {
  private readonly model: Model;
  private readonly reporter: Reporter;

  constructor(
    private readonly scope: Scope,
    private readonly parameterCount: number,
  ) {
    this.model = scope.topLevel.model;
    this.reporter = scope.topLevel.reporter;
  }

  check(expression: Expression): Type {
    const type = this.infer(expression);
    if (HAS_RECORDED_TYPE.has(expression.kind)) this.model.types.set(expression, type);
    warnOfSurprises(expression, this.reporter);
    return type;
  }

  checkAll(expressions: readonly Expression[]): Type[] {
    return expressions.map((expression) => this.check(expression));
  }

  private require(place: string, wanted: Type, expression: Expression): void {
    const given = this.check(expression);
    if (!isSame(wanted, given)) this.reporter.error(expression.span, mismatch(place, wanted, given));
  }

  private infer(expression: Expression): Type {
    switch (expression.kind) {
      case 'int':
      case 'boolean':
      case 'string':
        return TYPES[expression.kind];
      case 'null':
        return NULL_TYPE;
      case 'parentheses':
        return this.check(expression.inner);
      case 'variable': {
        const variable = this.scope.resolve(expression.name);
        if (variable && !this.hasValue(variable)) {
          this.reporter.error(expression.span, `'${variable.name.text}' is read before anything is assigned to it.`);
        }
        return variable?.type ?? UNKNOWN_TYPE;
      }
      case 'field':
        return this.field(expression);
      case 'call':
        if (isFinalizerCall(expression, this.scope.topLevel))
          return checkFinalizerCall(expression, this, this.scope.topLevel);
        return checkCall(expression, this.checkAll(expression.args), this.scope.topLevel);
      case 'alloc':
        return this.alloc(expression);
      case 'prefix': {
        const operand = this.check(expression.operand);
        return expression.operator === '!' && operand === TYPES.object ? TYPES.boolean : operand;
      }
      case 'binary':
        return this.binary(expression);
    }
  }

  /** As in the Harness, this goes by the order of the text and not by the flow of control. */
  private hasValue(variable: VariableSymbol): boolean {
    return variable.symbol === 'global' || variable.index < this.parameterCount || variable.assignments.length > 0;
  }

  private field({ holder, member, index }: Field): Type {
    const owner = this.scope.resolve(holder.name)?.type ?? UNKNOWN_TYPE;
    if (index) this.require('An index', TYPES.int, index);
    if (owner === UNKNOWN_TYPE) return UNKNOWN_TYPE;

    const is = `'${holder.name.text}' is ${described(owner.name)}`;
    const found = owner.record?.members.get(member.text);
    if (!isReference(owner)) {
      this.reporter.error(holder.span, `${is}, which has no slots or members.`);
    } else if (owner.record && index) {
      this.reporter.error(holder.span, `${is}. To reach its slots by number, put it in a variable of type object.`);
    } else if (found) {
      this.model.symbols.set(member, found);
      return found.type;
    } else if (owner.record) {
      const hint = didYouMean(member.text, owner.record.members.keys());
      this.reporter.error(member.span, `${owner.name} has no member '${member.text}'.${hint}`);
    } else if (index && (member.text === 'int' || member.text === 'object')) {
      return TYPES[member.text];
    } else {
      const hint = index ? '' : ' To use member names, put it in a variable of its own type.';
      this.reporter.error(member.span, `${is}, whose slots are '.int[i]' and '.object[i]'.${hint}`);
    }
    return UNKNOWN_TYPE;
  }

  private alloc({ args, span }: Alloc): Type {
    const type = args.length > 0 ? this.typeNamedBy(args[0]) : undefined;
    if (!type && args.length < 2) {
      const first = args.length > 0 ? withoutParentheses(args[0]) : undefined;
      const hint = first?.kind === 'variable' ? didYouMean(first.name.text, this.scope.topLevel.types.keys()) : '';
      this.reporter.error(span, `'alloc' takes a user type, or the counts of reference slots and int slots.${hint}`);
      return UNKNOWN_TYPE;
    }
    if (!type) for (const count of args.slice(0, 2)) this.require('A slot count', TYPES.int, count);
    const rest = args.slice(type ? 1 : 2);
    if (rest.length > 0) this.require("The alignment argument of 'alloc'", TYPES.boolean, rest[0]);
    if (rest.length > 1) this.reporter.warning(rest[1].span, "'alloc' has no use for this, and never evaluates it.");
    this.checkAll(rest.slice(1));
    return type ?? TYPES.object;
  }

  private typeNamedBy(argument: Expression): Type | undefined {
    const use = withoutParentheses(argument);
    if (use.kind !== 'variable') return undefined;
    const type = this.scope.topLevel.types.get(use.name.text);
    if (!type?.record) return undefined;
    // The Harness knows only the types above this point, so a later one must not capture a local's name.
    const defined = type.record.definition.span;
    const isBelow = (defined.line - use.span.line || defined.column - use.span.column) > 0;
    if (isBelow && this.scope.hasLocal(use.name)) return undefined;
    this.model.symbols.set(use.name, type);
    return type;
  }

  private binary({ operator, operatorSpan, left, right }: Binary): Type {
    const [leftType, rightType] = this.checkAll([left, right]);
    const level = levelOf(operator);
    const isArithmetic = level === Level.Sum || level === Level.Product;
    if (operator === '==' || operator === '!=' ? canCompare(leftType, rightType) : isSame(leftType, rightType)) {
      return isArithmetic ? leftType : TYPES.boolean;
    }
    let hint = '';
    if (operator === '+' && [leftType, rightType].includes(TYPES.string)) {
      hint = ' To print several values, separate them with commas.';
    } else if (level === Level.Logic && [leftType, rightType].some(isReference)) {
      hint = " Test a reference with '!= null'.";
    }
    const operands = `${described(leftType.name)} and ${described(rightType.name)}`;
    this.reporter.error(operatorSpan, `'${operator}' cannot be used between ${operands}.${hint}`);
    return isArithmetic ? UNKNOWN_TYPE : TYPES.boolean;
  }
}

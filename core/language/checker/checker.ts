import type { Reporter } from '../reporter';
import { spanning } from '../source-text';
import {
  type Assignment,
  type Block,
  type Expression,
  type Guarded,
  type Name,
  type Return,
  type Script,
  type Statement,
  withoutParentheses,
} from '../syntax/ast';
import { checkCall } from './calls';
import { ExpressionChecker } from './expressions';
import { described, fitsGlobal, fitsStore, isSame, mismatch } from './fit';
import { Scope } from './scope';
import {
  type FunctionSymbol,
  isExtensionType,
  isReference,
  Model,
  TYPES,
  UNKNOWN_TYPE,
  type VariableSymbol,
} from './symbols';
import { TopLevel } from './top-level';

/** Resolves names and checks types. It accepts the partial tree that a syntax error leaves. */
export function check(script: Script, reporter: Reporter): Model {
  const model = new Model();
  const topLevel = new TopLevel(script, model, reporter);
  const initialisers = new ExpressionChecker(new Scope(topLevel), 0);
  for (const { variable, declaration } of model.globals) {
    if (declaration.value)
      checkVariableAssignment(variable, declaration.name, declaration.value, initialisers, topLevel);
  }
  for (const owner of model.functions) new FunctionChecker(owner, topLevel).check();
  return model;
}

function checkVariableAssignment(
  target: VariableSymbol,
  name: Name,
  value: Expression,
  expressions: ExpressionChecker,
  { model, reporter }: TopLevel,
): void {
  target.assignments.push(name.span);
  const given = expressions.check(value);
  // Only what the Harness has is left unchecked, as it is there.
  if (target.symbol === 'local' && !isExtensionType(target.type) && !isExtensionType(given)) {
    model.flows.push({ target, value });
  } else if (!fitsGlobal(target.type, given)) {
    reporter.error(value.span, mismatch(`The value of '${name.text}'`, target.type, given));
  }
}

class FunctionChecker {
  private readonly scope: Scope;
  private readonly expressions: ExpressionChecker;
  private readonly reporter: Reporter;

  constructor(
    private readonly owner: FunctionSymbol,
    private readonly topLevel: TopLevel,
  ) {
    this.scope = new Scope(topLevel);
    this.expressions = new ExpressionChecker(this.scope, owner.parameters.length);
    this.reporter = topLevel.reporter;
  }

  check(): void {
    const { parameters, body, result, definition } = this.owner;
    for (const parameter of parameters) this.scope.declare(parameter);
    this.block(body);
    if (!isSame(TYPES.void, result) && this.owner !== this.topLevel.model.main && canReachEnd(body)) {
      const value = isReference(result) ? 'null' : (STARTING_VALUES[result.kind] ?? 'a handle to nothing');
      const message = `'${definition.name.text}' can reach its end without a 'return', and then gives ${value}.`;
      this.reporter.warning(body.closingBrace, message);
    }
  }

  private block(block: Block): void {
    this.scope.inBlock(() => block.statements.forEach((statement) => this.statement(statement, block)));
  }

  private statement(statement: Statement, block: Block): void {
    if (this.reporter.isFull) return;
    switch (statement.kind) {
      case 'declaration': {
        const { name, value } = statement;
        const { variables } = this.owner;
        const scope = spanning(name.span, block.span);
        const variable = this.topLevel.createVariable('local', statement, variables.length, scope);
        variables.push(variable);
        this.scope.declare(variable);
        if (value) checkVariableAssignment(variable, name, value, this.expressions, this.topLevel);
        break;
      }
      case 'assignment':
        this.assignment(statement);
        break;
      case 'if':
        for (const branch of statement.branches) this.guarded(branch, false);
        if (statement.otherwise) this.block(statement.otherwise);
        break;
      case 'while':
        this.guarded(statement, true);
        break;
      case 'return':
        this.return(statement);
        break;
      case 'evaluate':
        this.expressions.check(statement.call);
        break;
      case 'print':
        this.expressions.checkAll(statement.args);
        break;
      case 'assert':
        this.expressions.checkAll([statement.condition, ...statement.message]);
        break;
      case 'spawn':
        checkCall(statement, this.expressions.checkAll(statement.args), this.topLevel);
        break;
      case 'expect':
        if (statement.name.text !== 'OutOfMemory') {
          this.reporter.error(statement.name.span, "The only thing that a script can expect is 'OutOfMemory'.");
        }
    }
  }

  private assignment({ target, value }: Assignment): void {
    if (target.kind === 'field') {
      const [wanted, given] = this.expressions.checkAll([target, value]);
      if (!fitsStore(wanted, given)) this.reporter.error(value.span, mismatch('The stored value', wanted, given));
      return;
    }
    const variable = this.scope.resolve(target.name);
    if (variable) checkVariableAssignment(variable, target.name, value, this.expressions, this.topLevel);
    else this.expressions.check(value);
  }

  private guarded({ condition, body }: Guarded, isLoop: boolean): void {
    const type = this.expressions.check(condition);
    if (!isSame(TYPES.boolean, type) && !(isLoop && type === TYPES.object)) {
      const bare = withoutParentheses(condition);
      const isNegated = bare.kind === 'prefix' && bare.operator === '!';
      const tested = isNegated ? bare.operand : bare;
      const test = `${tested.kind === 'variable' ? tested.name.text : '...'} ${isNegated ? '==' : '!='}`;
      const zero = isReference(type) ? 'null' : type === TYPES.int ? '0' : undefined;
      const hint = zero ? ` Write '${test} ${zero}'.` : '';
      this.reporter.error(condition.span, mismatch('A condition', TYPES.boolean, type) + hint);
    }
    this.block(body);
  }

  private return({ value, span }: Return): void {
    const { result, definition } = this.owner;
    const name = definition.name.text;
    if (!value) {
      if (!isSame(TYPES.void, result)) this.reporter.error(span, `'${name}' must return ${described(result.name)}.`);
      return;
    }
    const given = this.expressions.check(value);
    if (result === TYPES.void) this.reporter.error(value.span, `'${name}' is void, so it cannot return a value.`);
    else if (result !== UNKNOWN_TYPE && !fitsStore(result, given)) {
      this.reporter.error(value.span, mismatch(`The result of '${name}'`, result, given));
    }
  }
}

const STARTING_VALUES: Readonly<Record<string, string>> = { int: '0', boolean: 'false', string: 'an empty string' };

function canReachEnd(block: Block): boolean {
  const isLiteral = (condition: Expression, value: boolean): boolean => {
    const bare = withoutParentheses(condition);
    return bare.kind === 'boolean' && bare.value === value;
  };
  return block.statements.every((statement) => {
    switch (statement.kind) {
      case 'return':
        return false;
      case 'assert':
        return !isLiteral(statement.condition, false);
      case 'while':
        return !isLiteral(statement.condition, true);
      case 'if': {
        const { branches, otherwise } = statement;
        return !otherwise || canReachEnd(otherwise) || branches.some(({ body }) => canReachEnd(body));
      }
      default:
        return true;
    }
  });
}

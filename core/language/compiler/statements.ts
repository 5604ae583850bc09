import { Op, type Slot } from '../bytecode';
import type { FunctionSymbol, Model, Type } from '../checker/symbols';
import type { Span } from '../diagnostic';
import type { Assert, Block, Expression, Field, Guarded, If, Name, Return, Statement } from '../syntax/ast';
import { convert, truthOf } from './conversions';
import type { Emitter } from './emitter';
import { ExpressionCompiler } from './expressions';
import type { OpenInstruction } from './instruction';

export class StatementCompiler {
  private readonly expressions: ExpressionCompiler;
  private readonly model: Model;

  constructor(
    private readonly emitter: Emitter,
    private readonly result: Type,
  ) {
    this.expressions = new ExpressionCompiler(emitter);
    this.model = emitter.program.model;
  }

  block({ statements }: Block): void {
    for (const statement of statements) this.statement(statement);
    this.emitter.startStatement();
  }

  statement(statement: Statement): void {
    const { emitter, expressions } = this;
    const { span } = statement;
    emitter.startStatement(span);
    switch (statement.kind) {
      case 'declaration':
        if (statement.value) this.assign(statement.name, statement.value, span);
        else emitter.emit(Op.Nop, span);
        break;
      case 'assignment':
        if (statement.target.kind === 'field') this.store(statement.target, statement.value);
        else this.assign(statement.target.name, statement.value, span);
        break;
      case 'if':
        this.if(statement);
        break;
      case 'while': {
        const test = emitter.position;
        const exit = this.guarded(statement);
        emitter.emit(Op.Loop, statement.head, { imm: test });
        exit.imm = emitter.position;
        break;
      }
      case 'return':
        this.return(statement);
        break;
      case 'evaluate': {
        const { op, operands } = expressions.prepareCall(statement.call);
        emitter.emit(op, span, operands);
        break;
      }
      case 'print':
        emitter.emit(Op.Print, span, { args: this.printed(statement.args) });
        break;
      case 'assert':
        this.assert(statement);
        break;
      case 'spawn': {
        const callee = this.model.symbols.get(statement.callee) as FunctionSymbol;
        emitter.emit(Op.Spawn, span, { imm: callee.index, args: expressions.argumentsFor(callee, statement.args) });
        break;
      }
      case 'expect':
        emitter.emit(Op.ExpectOutOfMemory, span);
    }
  }

  private assign(name: Name, expression: Expression, span: Span): void {
    const { emitter, expressions } = this;
    const { symbol, index, type } = this.model.variable(name);
    const user = `'${name.text}'`;
    if (symbol === 'global') {
      const a = convert(emitter, expressions.evaluate(expression), type.kind, user);
      emitter.emit(Op.StoreGlobal, span, { a, imm: index });
      return;
    }
    const start = emitter.position;
    const a = convert(emitter, expressions.evaluate(expression, index), emitter.slots[index], user, index);
    // Even `x = x` needs an instruction, as a place to stop.
    if (a !== index || emitter.position === start) emitter.emit(Op.Move, span, { dst: index, a });
  }

  private store(target: Field, expression: Expression): void {
    const { emitter, expressions } = this;
    const kind = emitter.program.kinds.expected(target);
    const place = expressions.locate(target);
    const value = expressions.evaluate(expression);
    const user = 'The heap holds only ints and references. This slot';
    const operands = { ...place(), c: convert(emitter, value, kind, user) };
    emitter.emit(kind === 'object' ? Op.StoreReference : Op.StoreInt, target.span, operands);
  }

  private if({ branches, otherwise }: If): void {
    const { emitter } = this;
    const exits: OpenInstruction[] = [];
    for (const branch of branches) {
      const skip = this.guarded(branch);
      if (otherwise || branch !== branches.at(-1)) exits.push(emitter.emit(Op.Jump, branch.body.closingBrace));
      skip.imm = emitter.position;
    }
    if (otherwise) this.block(otherwise);
    for (const exit of exits) exit.imm = emitter.position;
  }

  /** Emits a test and its body, and returns the jump that skips the body, for the caller to aim. */
  private guarded({ head, condition, body }: Guarded): OpenInstruction {
    const { emitter } = this;
    emitter.startStatement(head);
    const a = truthOf(emitter, this.expressions.evaluate(condition), 'A condition');
    const skip = emitter.emit(Op.JumpUnless, condition.span, { a });
    this.block(body);
    return skip;
  }

  private return({ value: expression, span }: Return): void {
    const { emitter, result } = this;
    if (!expression) {
      emitter.emit(Op.Return, span);
      return;
    }
    const value = this.expressions.evaluate(expression);
    const not = (a: Slot): Slot => emitter.produce('boolean', Op.Not, span, { a });
    const a =
      result.kind === 'boolean' && value.expected === 'object'
        ? not(not(truthOf(emitter, value, "'return'")))
        : convert(emitter, value, result.kind, "'return'");
    emitter.emit(Op.Return, span, { a });
  }

  private assert({ condition, message, span }: Assert): void {
    const { emitter } = this;
    const holds = truthOf(emitter, this.expressions.evaluate(condition), "'assert'");
    const fails = emitter.produce('boolean', Op.Not, condition.span, { a: holds });
    const skip = emitter.emit(Op.JumpUnless, condition.span, { a: fails });
    emitter.emit(Op.FailAssertion, span, { args: this.printed(message) });
    skip.imm = emitter.position;
  }

  private printed(args: readonly Expression[]): Slot[] {
    return this.expressions.evaluateAll(args).map(({ slot }) => slot);
  }
}

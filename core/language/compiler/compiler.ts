import {
  type Global,
  Op,
  type OptionLine,
  type Program,
  type ScriptFunction,
  type Slot,
  type UserType,
  type Variable,
} from '../bytecode';
import {
  type FunctionSymbol,
  isReference,
  type Model,
  type Type,
  TYPES,
  type VariableSymbol,
} from '../checker/symbols';
import type { Reporter } from '../reporter';
import { spanning } from '../source-text';
import { convert } from './conversions';
import { Emitter } from './emitter';
import { ProgramBuilder } from './program-builder';
import { StatementCompiler } from './statements';

const GLOBALS_FUNCTION = '<globals>';

/** Turns a script that has no errors into bytecode. */
export function generate(model: Model, options: readonly OptionLine[], reporter: Reporter): Program {
  const builder = new ProgramBuilder(model, reporter);
  const main = model.main!;
  const functions = model.functions.map((symbol) => compileFunction(builder, symbol));
  const hasInitialisers = model.globals.some(({ declaration }) => declaration.value);
  if (hasInitialisers) functions.push(compileGlobals(builder, main));
  return {
    code: builder.code,
    functions,
    start: hasInitialisers ? functions.length - 1 : main.index,
    types: model.userTypes.map(describeType),
    globals: model.globals.map(({ variable }) => ({
      ...describeVariable(variable),
      kind: variable.type.kind as Global['kind'],
    })),
    sites: builder.sites,
    strings: builder.strings,
    options,
  };
}

function compileFunction(builder: ProgramBuilder, symbol: FunctionSymbol): ScriptFunction {
  const { index, definition, body, variables, parameters } = symbol;
  const name = definition.name.text;
  const kinds = variables.map((variable) => builder.kinds.ofVariable(variable));
  const emitter = new Emitter(builder, index, name, kinds);
  const entry = emitter.position;

  // A zeroed dynamic slot holds the int 0, which is not every variable's starting value.
  const isCalled = symbol !== builder.model.main || builder.model.flows.some(({ target }) => parameters[0] === target);
  for (const variable of variables.slice(isCalled ? parameters.length : 0)) {
    if (kinds[variable.index] !== 'dynamic') continue;
    emitter.startStatement();
    startingValue(emitter, variable, variable.index);
  }
  // A loop comes back to its first statement, so that cannot be where a breakpoint on the function stops.
  if (body.statements[0]?.kind === 'while') {
    emitter.startStatement(definition.name.span);
    emitter.emit(Op.Nop, definition.name.span);
  }
  new StatementCompiler(emitter, symbol.result).block(body);
  emitter.startStatement(body.closingBrace);
  emitter.emit(Op.Return, body.closingBrace);

  return {
    name,
    span: definition.span,
    entry,
    end: emitter.position,
    parameterCount: parameters.length,
    variables: variables.map(describeVariable),
    slots: emitter.slots,
  };
}

function compileGlobals(builder: ProgramBuilder, main: FunctionSymbol): ScriptFunction {
  const { functions, globals } = builder.model;
  const emitter = new Emitter(builder, functions.length, GLOBALS_FUNCTION, []);
  const entry = emitter.position;
  const initialised = globals.map(({ declaration }) => declaration).filter(({ value }) => value);
  const statements = new StatementCompiler(emitter, TYPES.void);
  for (const declaration of initialised) statements.statement(declaration);

  const mainName = main.definition.name.span;
  emitter.startStatement();
  const args = main.parameters.map((parameter) => startingValue(emitter, parameter));
  emitter.emit(Op.Call, mainName, { imm: main.index, args });
  emitter.startStatement();
  emitter.emit(Op.Return, main.body.closingBrace);

  const span = spanning(initialised[0].span, initialised.at(-1)!.span);
  const { slots, position: end } = emitter;
  return { name: GLOBALS_FUNCTION, span, entry, end, parameterCount: 0, variables: [], slots };
}

function startingValue(emitter: Emitter, variable: VariableSymbol, preferred?: Slot): Slot {
  const { span, text } = variable.name;
  const { kind } = variable.type;
  const zero = { slot: emitter.produce(kind, Op.Const, span, {}), expected: kind, isTestable: false, span };
  return convert(emitter, zero, emitter.program.kinds.ofVariable(variable), text, preferred);
}

function describeVariable({ name, type, scope, assignments }: VariableSymbol): Variable {
  const inTextOrder = assignments.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return { name: name.text, typeName: type.name, span: name.span, scope, assignments: inTextOrder };
}

function describeType({ name, record }: Type): UserType {
  const members = [...record!.members.values()];
  return {
    name,
    references: members.filter(({ type }) => isReference(type)).map((member) => member.name.text),
    ints: members.filter(({ type }) => !isReference(type)).map((member) => member.name.text),
    destructible: record!.definition.destructible,
  };
}

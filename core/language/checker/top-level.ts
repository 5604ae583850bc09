import { type BuiltinId, BUILTINS } from '../builtins';
import type { Span } from '../diagnostic';
import type { Reporter } from '../reporter';
import { spanning, START_OF_TEXT } from '../source-text';
import type { Declaration, FunctionDefinition, Name, Script, TypeDefinition, TypedName } from '../syntax/ast';
import { resolveIntrinsic } from './intrinsics';
import { didYouMean } from './spelling';
import {
  type BuiltinSymbol,
  type FunctionSymbol,
  isExtensionType,
  isReference,
  type Model,
  type Type,
  TYPES,
  UNKNOWN_TYPE,
  type VariableSymbol,
} from './symbols';

export type Callee = FunctionSymbol | BuiltinSymbol;

const TYPE_HINTS = new Map([
  ['bool', " Did you mean 'boolean'?"],
  ...['var', 'let', 'const', 'auto'].map((name) => [name, " Name the type, such as 'int' or 'object'."] as const),
  ...['long', 'float', 'double', 'char'].map((name) => [name, " The only numbers are of type 'int'."] as const),
]);

/** The names that are visible everywhere: types, functions and globals, whatever their order in the text. */
export class TopLevel {
  readonly types = new Map<string, Type>(Object.entries(TYPES));
  /** A name's overloads. None means that its declaration is wrong, and has been reported. */
  readonly callees = new Map<string, readonly Callee[]>();
  readonly globals = new Map<string, VariableSymbol>();

  constructor(
    script: Script,
    readonly model: Model,
    readonly reporter: Reporter,
  ) {
    for (const id of Object.keys(BUILTINS) as BuiltinId[]) {
      const { name, origin } = BUILTINS[id];
      if (origin !== 'intrinsic')
        this.callees.set(name, [...(this.callees.get(name) ?? []), { symbol: 'builtin', id }]);
    }
    for (const definition of script.definitions) if (definition.kind === 'type') this.declareType(definition);
    for (const type of model.userTypes) this.declareMembers(type);
    for (const definition of script.definitions) {
      if (definition.kind === 'function') this.declareFunction(definition);
      if (definition.kind === 'declaration') this.declareGlobal(definition, script.span);
    }
    model.main = model.functions.find(({ definition }) => definition.name.text === 'main');
    if (!model.main) reporter.error(START_OF_TEXT, "A script starts at 'main', and has none. Add 'void main() { }'.");
  }

  createVariable(symbol: VariableSymbol['symbol'], declared: TypedName, index: number, scope: Span): VariableSymbol {
    const { name } = declared;
    this.checkNotReserved(name);
    const variable = { symbol, name, type: this.valueType(declared.type), index, scope, assignments: [] };
    this.model.symbols.set(name, variable);
    return variable;
  }

  private resolveType(name: Name): Type {
    const type = this.types.get(name.text);
    if (type) this.model.symbols.set(name, type);
    else {
      const hint = TYPE_HINTS.get(name.text) ?? didYouMean(name.text, this.types.keys());
      this.reporter.error(name.span, `There is no type '${name.text}'.${hint}`);
    }
    return type ?? UNKNOWN_TYPE;
  }

  private valueType(name: Name): Type {
    const type = this.resolveType(name);
    if (type !== TYPES.void) return type;
    this.reporter.error(name.span, "Only a function's result can be 'void'.");
    return UNKNOWN_TYPE;
  }

  private checkNotReserved({ text, span }: Name): void {
    if (text === 'int' || text === 'object') this.reporter.error(span, `'${text}' is a type and cannot be a name.`);
  }

  private declareType(definition: TypeDefinition): void {
    const { name } = definition;
    const existing = this.types.get(name.text);
    if (existing && !isExtensionType(existing)) {
      this.reporter.error(name.span, `There is already a type '${name.text}'.`);
      return;
    }
    const record = { index: this.model.userTypes.length, definition, members: new Map() };
    const type: Type = { symbol: 'type', name: name.text, kind: 'object', record };
    this.types.set(name.text, type);
    this.model.userTypes.push(type);
    this.model.symbols.set(name, type);
  }

  private declareMembers(owner: Type): void {
    const { definition, members } = owner.record!;
    let references = 0;
    let ints = 0;
    for (const { name, type: typeName } of definition.members) {
      const type = this.valueType(typeName);
      if (isExtensionType(type))
        this.reporter.error(typeName.span, `The heap cannot hold a value of type ${type.name}.`);
      if (members.has(name.text)) this.reporter.error(name.span, `${owner.name} already has a member '${name.text}'.`);
      const member = { symbol: 'member', name, type, slot: isReference(type) ? references++ : ints++ } as const;
      members.set(name.text, member);
      this.model.symbols.set(name, member);
    }
  }

  private declareFunction(definition: FunctionDefinition): void {
    const { name, body } = definition;
    this.checkNotReserved(name);
    const existing = this.callees.get(name.text)?.at(0);
    if (existing?.symbol === 'function' || existing?.declaredAs) {
      this.reporter.error(name.span, `There is already a function '${name.text}'.`);
    } else if (existing && BUILTINS[existing.id].origin === 'harness') {
      this.reporter.error(name.span, `'${name.text}' is a built-in function. Choose another name.`);
    }

    let callee: Callee | undefined;
    if ('kind' in body) {
      const id = resolveIntrinsic(body, this.reporter);
      callee = id && { symbol: 'builtin', id, declaredAs: name };
    } else {
      const parameters = definition.parameters.map((parameter, index) =>
        this.createVariable('local', parameter, index, spanning(parameter.name.span, body.span)),
      );
      const result = this.resolveType(definition.type);
      const index = this.model.functions.length;
      callee = { symbol: 'function', index, definition, body, result, parameters, variables: [...parameters] };
      this.model.functions.push(callee);
    }
    this.callees.set(name.text, callee ? [callee] : []);
    if (callee) this.model.symbols.set(name, callee);
  }

  private declareGlobal(declaration: Declaration, scope: Span): void {
    const { name } = declaration;
    if (this.globals.has(name.text)) this.reporter.error(name.span, `There is already a global '${name.text}'.`);
    const variable = this.createVariable('global', declaration, this.model.globals.length, scope);
    if (variable.type === TYPES.word || variable.type === TYPES.interior) {
      this.reporter.error(
        declaration.type.span,
        `A global cannot have type ${variable.type.name}: it belongs on a stack.`,
      );
    }
    this.globals.set(name.text, variable);
    this.model.globals.push({ variable, declaration });
  }
}

import { described } from '../checker/fit';
import { isReference, type Model, type VariableSymbol } from '../checker/symbols';
import type { SlotKind, ValueKind } from '../bytecode';
import type { Reporter } from '../reporter';
import { type Expression, withoutParentheses } from '../syntax/ast';
import { Level, levelOf } from '../syntax/grouping';

/** What values are at run time, which the Harness's static types do not always say. */
export class SlotKinds {
  private readonly dynamic = new Set<VariableSymbol>();
  /** The dynamic variables that may hold something other than a boolean or a reference. */
  private readonly untestable = new Set<VariableSymbol>();

  constructor(
    private readonly model: Model,
    reporter: Reporter,
  ) {
    const copies = new Map<VariableSymbol, VariableSymbol[]>();
    for (const { target, value } of model.flows) {
      const source = withoutParentheses(value);
      const kind = this.expected(source);
      if (kind !== target.type.kind) {
        this.dynamic.add(target);
        if (!hasTruthValue(kind) || !hasTruthValue(target.type.kind)) this.untestable.add(target);
        const type = source.kind === 'variable' ? model.variable(source.name).type : model.types.get(source);
        const given = described(kind === 'object' ? type!.name : kind);
        const declared = `'${target.name.text}' is declared as ${described(target.type.name)}`;
        reporter.warning(value.span, `${declared}, but this is ${given}. It will hold the value unconverted.`);
      }
      if (source.kind === 'variable') {
        const variable = model.variable(source.name);
        if (!copies.has(variable)) copies.set(variable, []);
        copies.get(variable)!.push(target);
      }
    }
    // Iterating a set also visits what is added on the way.
    for (const set of [this.dynamic, this.untestable]) {
      for (const variable of set) copies.get(variable)?.forEach((copy) => set.add(copy));
    }
  }

  /** Whether the value is always a boolean or a reference, and so is false exactly when its bits are 0. */
  isTestable(expression: Expression, expected: ValueKind): boolean {
    if (!hasTruthValue(expected)) return false;
    const bare = withoutParentheses(expression);
    return (
      bare.kind !== 'variable' || this.untestable.size === 0 || !this.untestable.has(this.model.variable(bare.name))
    );
  }

  ofVariable(variable: VariableSymbol): SlotKind {
    return this.dynamic.has(variable) ? 'dynamic' : variable.type.kind;
  }

  /** The kind of an expression's value; for a dynamic variable, the kind that it was declared with. */
  expected(expression: Expression): ValueKind {
    const bare = withoutParentheses(expression);
    switch (bare.kind) {
      case 'int':
      case 'boolean':
      case 'string':
        return bare.kind;
      case 'variable':
        return this.model.variable(bare.name).type.kind;
      case 'prefix':
        return bare.operator === '!' ? 'boolean' : 'int';
      case 'binary':
        return levelOf(bare.operator) >= Level.Sum ? 'int' : 'boolean';
      case 'field':
        return isReference(this.model.types.get(bare)!) ? 'object' : 'int';
      default:
        return this.model.types.get(bare)!.kind;
    }
  }
}

function hasTruthValue(kind: ValueKind): boolean {
  return kind === 'boolean' || kind === 'object';
}

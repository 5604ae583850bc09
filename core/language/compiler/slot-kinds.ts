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
        const given = described(kind === 'object' ? model.types.get(source)!.name : kind);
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
  isTestable(expression: Expression): boolean {
    const bare = withoutParentheses(expression);
    if (bare.kind === 'variable' && this.untestable.has(this.model.variable(bare.name))) return false;
    return hasTruthValue(this.expected(bare));
  }

  ofVariable(variable: VariableSymbol): SlotKind {
    return this.dynamic.has(variable) ? 'dynamic' : variable.type.kind;
  }

  /** The kind of an expression's value; for a dynamic variable, the kind that it was declared with. */
  expected(expression: Expression): ValueKind {
    const bare = withoutParentheses(expression);
    const type = this.model.types.get(bare)!;
    switch (bare.kind) {
      case 'prefix':
        return bare.operator === '!' ? 'boolean' : 'int';
      case 'binary':
        return levelOf(bare.operator) >= Level.Sum ? 'int' : 'boolean';
      case 'field':
        return isReference(type) ? 'object' : 'int';
      default:
        return type.kind;
    }
  }
}

function hasTruthValue(kind: ValueKind): boolean {
  return kind === 'boolean' || kind === 'object';
}

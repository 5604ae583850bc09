import type { Name } from '../syntax/ast';
import { didYouMean } from './spelling';
import type { VariableSymbol } from './symbols';
import type { TopLevel } from './top-level';

/** The variables in sight at one point of a function. No local hides another, so one table is enough. */
export class Scope {
  private readonly locals = new Map<string, VariableSymbol>();
  private readonly declarationOrder: string[] = [];

  constructor(readonly topLevel: TopLevel) {}

  inBlock(check: () => void): void {
    const outerCount = this.declarationOrder.length;
    check();
    for (const name of this.declarationOrder.splice(outerCount)) this.locals.delete(name);
  }

  declare(variable: VariableSymbol): void {
    const { text, span } = variable.name;
    const existing = this.locals.get(text);
    if (existing) {
      this.topLevel.reporter.error(
        span,
        `There is already a variable '${text}', from line ${existing.name.span.line}.`,
      );
    } else this.declarationOrder.push(text);
    this.locals.set(text, variable);
  }

  hasLocal(name: Name): boolean {
    return this.locals.has(name.text);
  }

  resolve(name: Name): VariableSymbol | undefined {
    const { globals, types, callees, model, reporter } = this.topLevel;
    const { text, span } = name;
    const variable = this.locals.get(text) ?? globals.get(text);
    if (variable) model.symbols.set(name, variable);
    else if (types.get(text)?.record) reporter.error(span, `'${text}' is a type. To make one, write 'alloc(${text})'.`);
    else if (callees.has(text)) reporter.error(span, `'${text}' is a function. To call it, write '${text}(...)'.`);
    else {
      const hint = didYouMean(text, this.locals.keys()) || didYouMean(text, globals.keys());
      reporter.error(
        span,
        `There is no variable '${text}' here.${hint || didYouMean(text, ['null', 'true', 'false'])}`,
      );
    }
    return variable;
  }
}

import { type Call, withoutParentheses } from '../syntax/ast';
import type { ExpressionChecker } from './expressions';
import { fitsArgument, isSame, mismatch } from './fit';
import { didYouMean } from './spelling';
import { isReference, type Type, TYPES } from './symbols';
import type { TopLevel } from './top-level';

/** False if the script has a function of its own by that name. */
export function isFinalizerCall({ callee }: Call, { callees }: TopLevel): boolean {
  const symbol = callees.get(callee.text)?.at(0);
  return symbol?.symbol === 'builtin' && symbol.id === 'addFinalizer';
}

/** `addFinalizer(close, file)`: the first argument is a function's name, and no expression. */
export function checkFinalizerCall(call: Call, expressions: ExpressionChecker, topLevel: TopLevel): Type {
  const { model, reporter, callees } = topLevel;
  model.symbols.set(call.callee, callees.get(call.callee.text)![0]);
  const [given] = expressions.checkAll(call.args.slice(1));
  const named = call.args.length === 2 ? withoutParentheses(call.args[0]) : undefined;
  if (named?.kind !== 'variable') {
    reporter.error(call.span, `'${call.callee.text}' takes the name of a function, and an object to call it with.`);
    return TYPES.void;
  }

  const { text, span } = named.name;
  const finalizer = callees.get(text)?.at(0);
  if (finalizer?.symbol !== 'function') {
    const hint = finalizer ? '' : didYouMean(text, callees.keys());
    reporter.error(span, `A finalizer must be one of the script's own functions, and '${text}' is not.${hint}`);
    return TYPES.void;
  }
  model.symbols.set(named.name, finalizer);
  const wanted = finalizer.parameters.at(0)?.type;
  if (
    wanted === undefined ||
    finalizer.parameters.length > 1 ||
    !(isReference(wanted) || isSame(TYPES.object, wanted))
  ) {
    reporter.error(span, `A finalizer must have one parameter, for its object, and '${text}' does not.`);
  } else if (!fitsArgument(wanted, given)) {
    reporter.error(call.args[1].span, mismatch(`The object for '${text}'`, wanted, given));
  }
  return TYPES.void;
}

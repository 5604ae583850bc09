import { BUILTINS } from '../builtins';
import type { Call, Spawn } from '../syntax/ast';
import { fitsArgument, isSame, mismatch } from './fit';
import { didYouMean } from './spelling';
import { type Type, TYPES, UNKNOWN_TYPE } from './symbols';
import type { Callee, TopLevel } from './top-level';

/** Resolves a call or a spawn whose arguments have the types `given`, and returns the type of its result. */
export function checkCall(call: Call | Spawn, given: readonly Type[], topLevel: TopLevel): Type {
  const { model, reporter, callees } = topLevel;
  const { text, span } = call.callee;
  const overloads = callees.get(text);
  if (!overloads) {
    const hint = topLevel.types.get(text)?.record
      ? ` To make one, write 'alloc(${text})'.`
      : didYouMean(text, callees.keys()) || didYouMean(text.replace(/ln$/, ''), ['print', 'assert', 'alloc', 'spawn']);
    reporter.error(span, `There is no function '${text}'.${hint}`);
  }
  if (!overloads?.length) return UNKNOWN_TYPE;

  const callee = overloads.length === 1 ? overloads[0] : overloads.find((overload) => accepts(overload, given));
  if (!callee) {
    reporter.error(call.span, `'${text}' takes ${overloads.map(parameterList).join(' or ')}.`);
    return UNKNOWN_TYPE;
  }
  model.symbols.set(call.callee, callee);
  if (call.kind === 'spawn' && callee.symbol === 'builtin') {
    reporter.error(span, `A thread must start in one of the script's own functions, and '${text}' is built in.`);
    return UNKNOWN_TYPE;
  }

  const wanted = parameterTypes(callee);
  if (given.length !== wanted.length) {
    const count = wanted.length === 1 ? '1 argument' : `${wanted.length || 'no'} arguments`;
    const takes = `'${text}' takes ${count}${wanted.length > 0 ? ` ${parameterList(callee)}` : ''}`;
    if (call.kind === 'spawn' && given.length > wanted.length) {
      reporter.warning(call.args[wanted.length].span, `${takes}, so the thread never sees this one.`);
    } else reporter.error(call.span, `${takes}, but is given ${given.length || 'none'}.`);
  }
  call.args.slice(0, wanted.length).forEach((value, index) => {
    if (!fitsArgument(wanted[index], given[index])) {
      reporter.error(value.span, mismatch(`Argument ${index + 1} of '${text}'`, wanted[index], given[index]));
    } else if (callee.symbol === 'function') model.flows.push({ target: callee.parameters[index], value });
  });
  return callee.symbol === 'function' ? callee.result : TYPES[BUILTINS[callee.id].result];
}

function parameterTypes(callee: Callee): readonly Type[] {
  return callee.symbol === 'function'
    ? callee.parameters.map(({ type }) => type)
    : BUILTINS[callee.id].parameters.map((kind) => TYPES[kind]);
}

function parameterList(callee: Callee): string {
  return `(${parameterTypes(callee)
    .map(({ name }) => name)
    .join(', ')})`;
}

function accepts(overload: Callee, given: readonly Type[]): boolean {
  const wanted = parameterTypes(overload);
  const hasKind = (type: Type, index: number): boolean => isSame(type, given[index]) || type.kind === given[index].kind;
  return wanted.length === given.length && wanted.every(hasKind);
}

// The JavaScript values of a user's own collector, in the Variables view.
import { inspect } from 'node:util';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { hex } from '../../../../core/heap/address';
import { IntList } from '../../../../core/heap/int-list';
import { word } from '../../../../core/query/values';
import type { OwnFrame } from '../../../own/call-stacks';
import type { Container, Stop } from '../stop';
import { type ShownVariable, showVariable } from '../views/values';

export function ownScopesOf(stop: Stop, frame: OwnFrame): DebugProtocol.Scope[] {
  const { locals, globals } = frame.statement!;
  const scope = (name: string, names: readonly string[]): DebugProtocol.Scope => ({
    name,
    variablesReference: stop.containers.add({ named: () => names.flatMap((each) => variableIn(stop, frame, each)) }),
    expensive: false,
  });
  return [{ ...scope('Locals', [...locals, 'this']), presentationHint: 'locals' }, scope('Module', globals)];
}

function variableIn(stop: Stop, frame: OwnFrame, name: string): ShownVariable[] {
  let value: unknown;
  try {
    value = frame.peek!(name);
  } catch {
    // Its declaration has not been reached.
    return [];
  }
  return name === 'this' && value === undefined ? [] : [showOwnValue(stop, name, value, name)];
}

/** A number that is the address of an object is shown with that object. `path` is an expression for the value. */
export function showOwnValue(stop: Stop, name: string, value: unknown, path?: string): ShownVariable {
  const { heapStart, memory } = stop.machine;
  if (typeof value === 'number' && Number.isInteger(value) && value >= heapStart && value <= memory.size) {
    if (stop.inspector.objectAt(value)) return { ...showVariable(stop, name, word(value)), evaluateName: path };
    return { name, value: `${hex(value)} (${value})`, type: 'number', evaluateName: path, variablesReference: 0 };
  }
  const children = typeof value === 'object' && value !== null ? childrenOf(stop, value, path) : undefined;
  return {
    name,
    value: summarize(value),
    type: typeof value,
    evaluateName: path,
    variablesReference: children ? stop.containers.add(children) : 0,
    indexedVariables: children?.indexed?.count,
  };
}

function summarize(value: unknown): string {
  if (typeof value !== 'object' || value === null) return inspect(value);
  const kind = value instanceof IntList ? 'IntList' : value.constructor?.name.replace(/^_|\d+$/g, '');
  const items = itemsOf(value);
  if (items !== undefined) return `${kind}(${items.length})`;
  return kind && kind !== 'Object' ? kind : `{ ${Object.keys(value).join(', ')} }`;
}

function itemsOf(value: object): ArrayLike<unknown> | undefined {
  if (value instanceof IntList) return value.view();
  if (value instanceof Map || value instanceof Set) return [...value];
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value) ? (value as unknown[]) : undefined;
}

function childrenOf(stop: Stop, value: object, path: string | undefined): Container {
  const items = itemsOf(value);
  if (items) return { indexed: { count: items.length, at: (index) => showOwnValue(stop, `${index}`, items[index]) } };
  // A getter is not run. Fields that lead back to the object itself say nothing.
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(
    ([, field]) => field.enumerable && 'value' in field && field.value !== value,
  );
  return { named: () => fields.map(([key, field]) => showOwnValue(stop, key, field.value, path && `${path}.${key}`)) };
}

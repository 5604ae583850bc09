// What a data breakpoint on a variable or an expression waits for. Each function throws a QueryError if there is nothing.
import { hex } from '../../../../core/heap/address';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import type { Frame } from '../../../../core/machine/frames';
import { contains } from '../../../../core/query/names';
import { objectOf } from '../../../../core/query/objects';
import { parseQuery } from '../../../../core/query/parser';
import { QueryError } from '../../../../core/query/query-error';
import { isNull, type QueryValue, word } from '../../../../core/query/values';
import type { Container, Stop } from '../stop';
import { targetOf } from './targets';

interface Watchable {
  readonly kind: 'written' | 'changed';
  readonly target: string;
  /** For the Breakpoints view. */
  readonly description: string;
}

function ofField({ id, label }: ObjectInfo, field: string): Watchable {
  return { kind: 'written', target: `#${id}.${field}`, description: `${label}.${field} is written` };
}

function ofGlobal(name: string): Watchable {
  return { kind: 'written', target: name, description: `${name} is written` };
}

/** A local is in no memory that could be watched, so it stands for the object that it leads to. */
function ofValue(stop: Stop, name: string, value: QueryValue | undefined): Watchable {
  const object = value === undefined ? undefined : targetOf(stop, value)?.object;
  if (object === undefined) throw new QueryError(`${name} is not in the heap, and leads to no object.`);
  return { kind: 'written', target: `#${object.id}`, description: `${object.label} is written` };
}

export function placeOfVariable(stop: Stop, container: Container, name: string): Watchable {
  const { owner, named, indexed } = container;
  if (owner === 'globals') return ofGlobal(name);
  if (owner !== undefined) return ofField(owner, name);
  const variables = named?.() ?? Array.from({ length: indexed!.count }, (_, index) => indexed!.at(index));
  const cell = variables.find((variable) => variable.name === name)?.memoryReference;
  return ofValue(stop, name, cell === undefined ? undefined : word(Number(cell)));
}

export function placeOfExpression(stop: Stop, text: string, frame: Frame): Watchable {
  const { machine } = stop;
  const value = stop.evaluate(text, frame);
  const node = parseQuery(text);
  const part = ({ range }: typeof node): QueryValue => stop.evaluate(text.slice(range.start, range.end), frame);
  if (node.kind === 'field') {
    const owner = objectOf(machine, part(node.owner) as QueryValue & object)!;
    return ofField(owner, node.index ? `${node.name}[${part(node.index) as number}]` : node.name);
  }
  if (node.kind === 'name' && machine.program.globals.some(({ name }) => name === node.name)) {
    const { span } = machine.program.code[frame.pc];
    const isHidden = frame.fn.variables.some(({ name, scope }) => name === node.name && contains(scope, span));
    if (!isHidden) return ofGlobal(node.name);
  }
  if (node.kind !== 'name' && typeof value === 'object' && value.kind === 'word' && !isNull(value))
    return { kind: 'changed', target: hex(value.address), description: `${hex(value.address)} changes` };
  return ofValue(stop, text, value);
}

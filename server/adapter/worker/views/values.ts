// How a value looks in the Variables view, a watch, a hover or a logpoint.
import type { DebugProtocol } from '@vscode/debugprotocol';
import { formatBytes, hex } from '../../../../core/heap/address';
import type { ObjectInfo, SlotInfo } from '../../../../core/inspect/object-info';
import type { Machine } from '../../../../core/machine/machine';
import { addressOf, objectOf } from '../../../../core/query/objects';
import { isNull, type Pointer, type QueryValue, reference, typeOf } from '../../../../core/query/values';
import type { Container, Stop } from '../stop';
import { isCleared, type Target, targetOf, verdictOf } from './targets';

/** An object with more slots than this is paged. */
const MAX_NAMED_SLOTS = 100;
/** Down a long list, a path gives way to the object's identity. */
const MAX_PATH_LENGTH = 200;

export interface ShownVariable extends DebugProtocol.Variable {
  __vscodeVariableMenuContext?: 'cell' | 'freed';
}

/** `path` is an expression for the value, if there is one. */
export function showVariable(stop: Stop, name: string, value: QueryValue, path?: string): ShownVariable {
  const target = targetOf(stop, value);
  if (target === undefined) {
    const text = typeof value === 'string' ? JSON.stringify(value) : plainText(stop.machine, value);
    const type = typeof value === 'object' && value.kind === 'weakhandle' ? value.kind : typeOf(value);
    return { name, value: text, type, evaluateName: path, variablesReference: 0 };
  }
  const pointer = value as Pointer;
  const { cell, freedId } = target;
  const owner = target.handle ?? target.object;
  const evaluateName = path !== undefined && path.length <= MAX_PATH_LENGTH ? path : owner && `#${owner.id}`;
  const slots = owner && slotsOf(stop, owner, evaluateName!);
  const leadsToCell = cell !== undefined && !(freedId !== undefined && stop.inspector.objectAt(cell.address));
  return {
    name,
    value: describeTarget(stop, pointer, target),
    type: pointer.kind === 'object' || pointer.kind === 'identity' ? (owner?.typeName ?? 'object') : pointer.kind,
    evaluateName,
    variablesReference: slots ? stop.containers.add(slots) : 0,
    indexedVariables: slots?.indexed?.count,
    ...(freedId !== undefined && { __vscodeVariableMenuContext: 'freed' }),
    ...(leadsToCell && { memoryReference: hex(cell.address), __vscodeVariableMenuContext: 'cell' }),
  };
}

/** With no verdict, so that it is cheap enough for a logpoint. */
export function plainText(machine: Machine, value: QueryValue): string {
  if (typeof value !== 'object') return String(value);
  if (value.kind === 'weakhandle' && isNull(value)) return `${value.isReleased ? 'released' : 'cleared'} ${value.name}`;
  if (isNull(value)) return 'null';
  if (value.kind === 'word' || value.kind === 'interior') return hex(value.address);
  const label = objectOf(machine, value)?.label;
  return label ?? (value.kind === 'tracker' ? `#${value.id} (freed)` : hex(addressOf(machine, value)));
}

/** Such as `#42 Node · live: marked · 24 B at 0x4020`. The verdict comes early, since a narrow view cuts the end. */
function describeTarget(stop: Stop, pointer: Pointer, target: Target): string {
  const { object, cell, handle, freedId } = target;
  if (freedId !== undefined) return `tracker → #${freedId} · dead: freed · it was at ${hex(target.address)}`;
  const { brief } = verdictOf(stop, target);
  if (cell === undefined) return `${hex(target.address)} · ${brief}`;
  const size = formatBytes(object?.bytes ?? cell.bytes);
  const described = `${object?.label ?? 'no object'} · ${brief} · ${size} at ${hex(cell.address)}`;
  if (isCleared(target)) return `cleared ${described}`;
  if (handle) return `${handle.label} → ${described}`;
  if (pointer.kind === 'weakhandle') return `${pointer.name} → ${described}`;
  if (pointer.kind === 'word' || pointer.kind === 'interior') return `${hex(pointer.address)} → ${described}`;
  if (pointer.kind === 'tracker') return `tracker → ${described}`;
  // Such as a poisoned word, whose value is the point.
  return pointer.kind === 'object' && object === undefined ? `${hex(target.address)} → ${described}` : described;
}

function slotsOf(stop: Stop, object: ObjectInfo, path: string): Container | undefined {
  const { referenceCount } = object;
  const count = referenceCount + object.intCount;
  const owner = /^[#\w]+(\.\w+(\[\d+\])?)*$/.test(path) ? path : `(${path})`;
  const at = (index: number): ShownVariable => {
    const slot: SlotInfo = index < referenceCount ? object.reference(index) : object.int(index - referenceCount);
    const value = index < referenceCount ? reference(slot.value) : slot.value;
    return showVariable(stop, slot.name, value, `${owner}.${slot.name}`);
  };
  if (count === 0) return undefined;
  if (count > MAX_NAMED_SLOTS) return { owner: object, indexed: { count, at } };
  return { owner: object, named: () => Array.from({ length: count }, (_, index) => at(index)) };
}

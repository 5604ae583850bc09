import { type Address, NULL } from '../../../../core/heap/address';
import { type Cell, cellContaining } from '../../../../core/inspect/cells';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import { isReferenceKind } from '../../../../core/machine/roots';
import { addressOf, objectOf } from '../../../../core/query/objects';
import { isNull, type QueryValue } from '../../../../core/query/values';
import type { Stop } from '../stop';

/** Where a value leads. */
export interface Target {
  readonly address: Address;
  /** Undefined if the address is in no cell. */
  readonly cell: Cell | undefined;
  readonly object: ObjectInfo | undefined;
  /** For a handle, its reference object. The target is the referent or key or, once that is cleared, this. */
  readonly handle?: ObjectInfo;
  /** For a tracker whose object has been freed, that object's number. The cell may hold another by now. */
  readonly freedId?: number;
}

/** Undefined for null, and for what is no pointer. */
export function targetOf({ machine, inspector }: Stop, value: QueryValue): Target | undefined {
  if (typeof value !== 'object' || isNull(value)) return undefined;
  const object = objectOf(machine, value);
  const at = (address: Address): Pick<Target, 'address' | 'cell'> => ({
    address,
    cell: cellContaining(inspector.view, address),
  });
  if (object === undefined)
    return { ...at(addressOf(machine, value)), object, freedId: value.kind === 'tracker' ? value.id : undefined };
  if (!isReferenceKind(value.kind) || object.isDestroyed) return { ...at(object.address), object };
  const referent = object.reference(0).value;
  if (referent === NULL) return { ...at(object.address), object, handle: object };
  return { ...at(referent), object: inspector.objectAt(referent), handle: object };
}

export function isCleared({ handle, object }: Target): boolean {
  return handle !== undefined && handle === object;
}

export function verdictOf({ inspector }: Stop, target: Target): { live: boolean; brief: string } {
  if (target.freedId !== undefined) return { live: false, brief: 'dead: freed' };
  return inspector.view.explain(target.cell?.address ?? target.address);
}

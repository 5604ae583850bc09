import { type Address, NULL } from '../heap/address';
import type { SlotKind } from '../language/bytecode';
import type { Value } from '../machine/frames';
import type { Machine } from '../machine/machine';
import { handleName, NO_HANDLE, phaseOfHandle } from '../weak/handles';
import type { ReferenceKind } from '../weak/reference-kinds';

export type Pointer =
  /** A `word` is any address: it may point into an object, or at nothing. */
  | { readonly kind: 'object' | ReferenceKind | 'word'; readonly address: Address }
  /** `address` is what the handle's entry holds, or NULL. */
  | { readonly kind: 'weakhandle'; readonly address: Address; readonly name: string; readonly isReleased: boolean }
  | { readonly kind: 'interior'; readonly address: Address; readonly offset: number }
  /** `address` is the object's cell, even if it has been freed since. */
  | { readonly kind: 'tracker'; readonly address: Address; readonly id: number }
  /** `#42`. Finding its address searches the heap, so that is put off until something needs it. */
  | { readonly kind: 'identity'; readonly id: number };

export type QueryValue = number | boolean | string | Pointer;
export type QueryType = 'int' | 'boolean' | 'string' | 'reference';

export function reference(address: Address): Pointer {
  return { kind: 'object', address };
}

export function word(address: Address): Pointer {
  return { kind: 'word', address };
}

export function isNull(pointer: Pointer): boolean {
  return pointer.kind !== 'identity' && pointer.address === NULL;
}

export function typeOf(value: QueryValue): QueryType {
  if (typeof value === 'object') return 'reference';
  return typeof value === 'number' ? 'int' : (typeof value as 'boolean' | 'string');
}

/** Undefined if it is known only at run time. */
export function typeOfSlot(kind: SlotKind): QueryType | undefined {
  if (kind === 'dynamic') return undefined;
  return kind === 'int' || kind === 'boolean' || kind === 'string' ? kind : 'reference';
}

export function fromScript({ strings, trackers, weak }: Machine, { kind, bits, offset }: Value): QueryValue {
  switch (kind) {
    case 'int':
      return bits;
    case 'boolean':
      return bits !== 0;
    case 'string':
      return strings.text(bits);
    case 'interior':
      return { kind, address: bits, offset };
    case 'tracker':
      return bits === 0 ? reference(NULL) : { kind, address: trackers.cellOf(bits), id: trackers.idOf(bits) };
    case 'weakhandle': {
      if (bits === NO_HANDLE) return reference(NULL);
      const phase = phaseOfHandle(bits);
      const address = weak.tables[phase].read(bits);
      const isReleased = address === undefined && weak.processorPhases.isOopStorage(phase);
      return { kind, address: address ?? NULL, name: handleName(bits), isReleased };
    }
    default:
      return { kind, address: bits };
  }
}

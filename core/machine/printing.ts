import { type Address, NULL } from '../heap/address';
import { handleName, NO_HANDLE } from '../weak/handles';
import type { Value } from './frames';
import type { Machine } from './machine';

/** As `print` writes it. */
export function formatValue(machine: Machine, { kind, bits }: Value): string {
  switch (kind) {
    case 'int':
      return String(bits);
    case 'boolean':
      return String(bits !== 0);
    case 'string':
      return machine.strings.text(bits);
    case 'object':
    case 'interior':
    case 'word':
      return formatReference(bits);
    case 'tracker':
      return `tracker(${formatReference(bits === 0 ? NULL : machine.trackers.cellOf(bits))})`;
    case 'weakhandle':
      return `weakhandle(${bits === NO_HANDLE ? 'null' : handleName(bits)})`;
    default:
      return `${kind}(${formatReference(bits)})`;
  }
}

export function formatReference(address: Address): string {
  return address === NULL ? 'null' : `0x${(address >>> 0).toString(16).toUpperCase().padStart(8, '0')}`;
}

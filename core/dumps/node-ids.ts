import { NO_NODE } from '../graph/object-graph';
import type { Dump } from './dump';

function idValue({ idLow, idHigh }: Dump, node: number): bigint {
  return (BigInt(idHigh?.[node] ?? 0) << 32n) | BigInt(idLow[node]);
}

function idsAreAddresses(dump: Dump): boolean {
  return dump.capabilities.addresses && !dump.address;
}

/** As the runtime's own tools show it: in hexadecimal if it is an address, and otherwise in decimal. */
export function idOfNode(dump: Dump, node: number): string {
  const id = idValue(dump, node);
  return idsAreAddresses(dump) ? `0x${id.toString(16)}` : String(id);
}

export function addressOfNode(dump: Dump, node: number): string | undefined {
  const address = idsAreAddresses(dump) ? idValue(dump, node) : dump.address?.[node];
  return address ? `0x${address.toString(16)}` : undefined;
}

/** Takes an id in either base, with or without DevTools' `@`. Gives NO_NODE if there is none, after one pass. */
export function nodeWithId({ idLow, idHigh }: Dump, text: string): number {
  const digits = /^@?(\d+|0x[\da-f]+)$/i.exec(text)?.[1];
  if (digits === undefined) return NO_NODE;
  const id = BigInt(digits);
  const [low, high] = [Number(BigInt.asUintN(32, id)), Number(id >> 32n)];
  for (let node = idLow.indexOf(low); node >= 0; node = idLow.indexOf(low, node + 1)) {
    if ((idHigh?.[node] ?? 0) === high) return node;
  }
  return NO_NODE;
}

// The low two bits of the GC byte. In a copy space, 01 is no state at all.
export const NOT_FORWARDED = 0b00;
export const BEING_FORWARDED = 0b10;
export const FORWARDED = 0b11;
export const FORWARDING_MASK = 0b11;

export function stateIsForwardedOrBeingForwarded(gcByte: number): boolean {
  return (gcByte & FORWARDING_MASK) !== NOT_FORWARDED;
}

export function stateIsBeingForwarded(gcByte: number): boolean {
  return (gcByte & FORWARDING_MASK) === BEING_FORWARDED;
}

/** Such as `10`. */
export function stateBits(gcByte: number): string {
  return (gcByte & FORWARDING_MASK).toString(2).padStart(2, '0');
}

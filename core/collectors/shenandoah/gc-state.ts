// The bits of the state that barriers test. It changes only in a pause, so reading it is no step.
export const HAS_FORWARDED = 1;
export const MARKING = 2;
export const EVACUATION = 4;
export const UPDATE_REFS = 8;

export interface GcState {
  bits: number;
  /** Some thread found no room, so the cycle cannot go on as it is. */
  cancelled: boolean;
}

/** What steps name as their location when they touch state outside the heap. */
export const LOCATIONS = { freeSet: -2, evacuators: -3, satb: -4 } as const;

/** The cost model, the same for every collector. A unit is roughly one word of memory touched. */
export const COSTS = {
  /** Each tick of a script thread: a call, or a turn of a loop. */
  tick: 4,
  referenceAccess: 1,
  allocatedWord: 1,
  /** Every access that has a barrier pays for the test; a slow path comes on top. */
  barrierTest: 1,
  barrierSlowPath: 20,
  markedObject: 2,
  copiedObject: 2,
  copiedWord: 1,
  scannedObject: 2,
  scannedSlot: 2,
  /** A cell, or a line. */
  sweptEntry: 1,
  worldStop: 100,
} as const;

export const UNIT = "the simulation's own cost units, roughly a word of memory touched; not the times of any real VM";

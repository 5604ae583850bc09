/** A 32-bit version, held signed: 0xFFFFFFFF is -1. */
export type Version = number;

/** A new block's, which no heap ever has. */
export const NULL_VERSION: Version = 0;
/** Not 1, since that is what follows the null version, and would make a new block look one collection old. */
export const INITIAL_VERSION: Version = 2;

export function nextVersion(version: Version): Version {
  return version === -1 ? INITIAL_VERSION : (version + 1) | 0;
}

/**
 * Whether stale marks still say which cells survived the last collection. Only a full collection advances the heap's
 * version, so during an eden one, marks that are one version old belong to cells that the last full one found dead.
 */
export function marksConveyLiveness(isFull: boolean, blockVersion: Version, heapVersion: Version): boolean {
  return isFull && (blockVersion === NULL_VERSION || nextVersion(blockVersion) === heapVersion);
}

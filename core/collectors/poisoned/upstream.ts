import type { Upstream } from '../../../protocol/heap';

/** A place in Jikes RVM's MMTk. */
export function mmtk(file: string, symbol: string): Upstream {
  return { file: `MMTk/src/org/mmtk/${file}`, symbol };
}

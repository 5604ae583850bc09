import type { Upstream } from '../../../../protocol/heap';

/** A place in mmtk-core 0.3.2 (April 2021). */
export function mmtk(file: string, symbol: string): Upstream {
  return { file: `src/${file}`, symbol };
}

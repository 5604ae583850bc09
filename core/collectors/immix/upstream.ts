import type { Upstream } from '../../api';

/** A place in mmtk-core at commit 3dbdd7ae10 (May 2022). */
export function mmtk(file: string, symbol: string): Upstream {
  return { file: `src/${file}`, symbol };
}

import type { Upstream } from '../../../protocol/heap';

/** A place in OpenJDK's Shenandoah. */
export function shenandoah(file: string, symbol: string): Upstream {
  return { file: `src/hotspot/share/gc/shenandoah/${file}`, symbol };
}

export const MARK_WORD: Upstream = { file: 'src/hotspot/share/oops/markWord.hpp', symbol: 'markWord' };

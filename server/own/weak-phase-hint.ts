import type { Collector } from '../../core/collectors/collector';
import { SimpleCollector, WEAK_PHASE } from '../../core/collectors/toolkit/simple/simple-collector';
import { isWeakBuiltin } from '../../core/language/builtins';
import type { Machine } from '../../core/machine/machine';

export const WEAK_PHASE_HINT =
  "the script uses weak references, ephemerons, weak handles or finalizers, which need WEAK_PHASE in the collector's phases, right after tracing";

/** It may be left out while no script needs it, or by a collector that runs its phases in a way of its own. */
export function lacksWeakPhase(collector: Collector, { definition, program }: Machine): boolean {
  return (
    collector instanceof SimpleCollector &&
    collector.packet === SimpleCollector.prototype.packet &&
    !definition.phases.includes(WEAK_PHASE) &&
    program.code.some(({ builtin }) => builtin !== undefined && isWeakBuiltin(builtin))
  );
}

// Which collector has which fault.
import type { ListedFault } from '../../protocol/faults';
import type { CollectorDefinition } from '../collectors/collector';
import { COLLECTORS } from '../collectors/registry';
import { invariantsOf } from '../verify/invariants';

export function offersFault({ faults = [] }: CollectorDefinition, fault: string): boolean {
  return faults.some(({ name }) => name === fault);
}

/** The first is the fault's own. Others have it if they share the code. */
export function collectorsWith(fault: string): CollectorDefinition[] {
  return COLLECTORS.filter((definition) => offersFault(definition, fault));
}

export function listFaults(): ListedFault[] {
  return COLLECTORS.flatMap((definition) =>
    (definition.faults ?? [])
      .filter(({ name }) => collectorsWith(name)[0] === definition)
      .map(({ name, source, kind, wentWrong, safeguard, breaks }) => ({
        name,
        collector: definition.name,
        example: `examples/faults/${name}.gcs`,
        source: source.url,
        sourceTitle: source.title,
        kind,
        wentWrong,
        safeguard,
        breaks,
        statement: invariantsOf(definition).find((invariant) => invariant.name === breaks)!.statement,
      })),
  );
}

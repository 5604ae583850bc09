import type { Heap } from '../../../core/collectors/shenandoah/heap';
import { EVENT_KINDS, eventName, type GcEvent } from '../../../core/machine/events';
import type { Machine } from '../../../core/machine/machine';
import { boot } from '../../run';

type Listener = (event: GcEvent, heap: Heap, machine: Machine) => void;

const LITTER = 'void litter(int ints) { object garbage = alloc(0, ints); }';

/** Runs under the verifier. `seen` names each event, and for some who raised it or why. */
export function watch(text: string, options = {}, listener?: Listener) {
  const seen: string[] = [];
  const event = (event: GcEvent) => {
    const name = eventName(event);
    seen.push(event.kind === 'phase' ? `phase ${event.phase.name}` : name);
    if (name === 'degenerate') seen.push(`degenerate at ${heap.cycle.recovery.point}`);
    if (name === 'full-gc' && event.kind === 'own') seen.push(`full-gc: ${event.step.text.trim()}`);
    if (['lost-race', 'forward', 'evacuation-failure'].includes(name))
      seen.push(`${name} by ${machine.host.runningThread < 0 ? 'collector' : 'script'}`);
    listener?.(event, heap, machine);
  };
  const script = text.includes('void litter') ? text : `${text}\n${LITTER}`;
  const settings = { collector: 'shenandoah', verify: true, ...options };
  const { machine, output } = boot(script, settings, { identities: true, tier: 'generators' }, { event });
  const heap = machine.collector as Heap;
  const events = [...EVENT_KINDS, ...machine.definition.events].map(({ name }) => name);
  machine.watch({ events: new Set(events), statements: new Set() });
  return { machine, heap, output, seen, run: () => machine.run().failure };
}

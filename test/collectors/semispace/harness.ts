import type { SemiSpace } from '../../../core/collectors/semispace/semispace';
import { eventName, type GcEvent } from '../../../core/machine/events';
import type { Machine } from '../../../core/machine/machine';
import { boot } from '../../run';

export const LAYOUTS = ['low', 'high', 'middle', 'side', 10, 8, 15, 5, -1];

/** A verified semispace machine that has not started, and calls `hear` at each of the named events. */
export function watched(
  text: string,
  options = {},
  events: string[] = [],
  hear?: (event: GcEvent, machine: Machine) => void,
) {
  const heard: string[] = [];
  const event = (event: GcEvent) => {
    heard.push(eventName(event));
    hear?.(event, booted.machine);
  };
  const settings = { collector: 'semispace', heap: '64K', verify: true, ...options };
  const booted = boot(text, settings, { identities: true }, { event });
  booted.machine.watch({ events: new Set(events), statements: new Set() });
  return { ...booted, heard, plan: booted.machine.collector as SemiSpace };
}

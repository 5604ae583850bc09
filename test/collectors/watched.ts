import { expect } from 'vitest';
import { Inspector } from '../../core/inspect/inspector';
import { eventName } from '../../core/machine/events';
import type { Machine } from '../../core/machine/machine';
import { boot } from '../run';

/** Runs the body of a `main` under the verifier. `heard` lists the named events, at each of which `hear` is called. */
export function runBody(body: string, options, events: string[] = [], hear?) {
  const heard: string[] = [];
  const event = (event) => {
    heard.push(eventName(event));
    hear?.(event, booted.machine);
  };
  const booted = boot(`void main() { ${body} }`, { verify: true, ...options }, { identities: true }, { event });
  booted.machine.watch({ events: new Set(events), statements: new Set() });
  expect(booted.machine.run().failure).toBeUndefined();
  return { ...booted, heard, plan: booted.machine.collector as never as Record<string, never> };
}

/** The invariant that the body breaks once `sabotage` has changed the collector, and not before. */
export function brokenBy(body: string, options, sabotage) {
  runBody(body, options);
  const { machine } = boot(`void main() { ${body} }`, { verify: true, ...options }, { tier: 'generators' });
  sabotage(machine.collector);
  return machine.run().failure?.violation?.invariant;
}

/** Asks about every cell between any two slices of each collection of a script that makes no garbage. */
export function statesShown(machine: Machine) {
  const states = new Set<string>();
  while (machine.outcome === undefined) {
    machine.runSlice();
    if (!machine.cycles.isRunning) continue;
    const inspector = new Inspector(machine, 'a.gcs');
    for (const { blocks } of inspector.view.spaces()) {
      for (const { id, object, state } of blocks.flatMap((block) => inspector.block(block).cells)) {
        const { verdict, reachable } = inspector.liveness(Number(id));
        inspector.cell(Number(id), 0, 5);
        if (!verdict.provisional) expect([reachable, verdict.live]).toEqual([object !== undefined, state !== 'free']);
        states.add(state);
      }
    }
  }
  expect(machine.outcome.failure).toBeUndefined();
  return [...states].sort();
}

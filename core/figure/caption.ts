import { collectionName } from '../inspect/inspector';
import type { Machine } from '../machine/machine';

export interface Caption {
  /** What has just happened. */
  readonly title: string;
  /** Such as `marksweep · collection 1 · mark`. */
  readonly status: string;
}

export function captionOf(machine: Machine, title: string): Caption {
  const { definition, cycles } = machine;
  const done = cycles.completed === 0 ? 'no collection yet' : `after ${collectionName(machine)}`;
  const parts = [definition.name, cycles.isRunning ? collectionName(machine) : done, cycles.phase?.name];
  return { title, status: parts.filter(Boolean).join(' · ') };
}

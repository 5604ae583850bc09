import type { StoryEntry } from '../../protocol/story';
import type { Player } from '../history/player';
import type { Address } from '../heap/address';
import { collectionName } from '../inspect/inspector';
import { ObjectInfo } from '../inspect/object-info';
import type { Span } from '../language/diagnostic';
import type { Machine } from '../machine/machine';

/** Something that happened to an object. */
export interface Entry extends Omit<StoryEntry, 'source' | 'when'> {
  readonly span?: Span;
}

export type Wording = Pick<Entry, 'kind' | 'title' | 'text' | 'step' | 'span'>;

/** An entry for the point at which the player stands. */
export function entryAt({ machine, moment }: Player, wording: Wording): Entry {
  const { cycles, scheduler, weak } = machine;
  const { running } = scheduler;
  const phase = (weak.phaseOf(running) ?? cycles.phase)?.name;
  const during = cycles.isRunning ? [collectionName(machine), phase].filter(Boolean).join(', ') : undefined;
  return { ...wording, thread: running && machine.threadName(running.id), during, moment };
}

export function labelAt(machine: Machine, address: Address): string {
  return ObjectInfo.at(machine, address)!.label;
}

import type { WeakEntry } from '../../protocol/heap';

/** Which branch decided an entry's fate. */
export enum Reason {
  Alive,
  Moved,
  MovedLater,
  SoftlyHeld,
  Dead,
  SoftlyDropped,
  DeadBeforeResurrection,
  AlreadyNull,
  HolderDead,
  HolderMayReturn,
  KeyAlive,
  KeyResurrected,
  KeyNotYetAlive,
  KeyDead,
  Resurrected,
  TagFreed,
  SampleDead,
}

export const FATES: Readonly<Record<Reason, readonly [fate: WeakEntry['fate'], why: string]>> = {
  [Reason.Alive]: ['kept', 'The object is alive.'],
  [Reason.Moved]: ['updated', 'The object is alive and has moved, so the entry took its new address.'],
  [Reason.MovedLater]: ['updated', 'The object was alive and moved afterwards, so the entry took its new address.'],
  [Reason.SoftlyHeld]: ['kept', 'Memory is not short, so this collection traced soft referents like any other slot.'],
  [Reason.Dead]: ['cleared', 'The collector did not find the object alive.'],
  [Reason.SoftlyDropped]: ['cleared', 'This collection clears soft references, and nothing stronger kept the object.'],
  [Reason.DeadBeforeResurrection]: [
    'cleared',
    'The reference itself came back with a resurrected object, but its referent had been found dead before that.',
  ],
  [Reason.AlreadyNull]: ['skipped', 'The entry was null already.'],
  [Reason.HolderDead]: ['skipped', 'The reference object is dead itself, so nobody can read it again.'],
  [Reason.HolderMayReturn]: ['pending', 'The reference object has not been found alive, but may yet be.'],
  [Reason.KeyAlive]: ['kept', 'The key is alive, so the value is kept too.'],
  [Reason.KeyResurrected]: ['kept', 'Resurrection reached the key or the ephemeron, so the value is kept too.'],
  [Reason.KeyNotYetAlive]: ['pending', 'The key has not been found alive, but may yet be.'],
  [Reason.KeyDead]: ['cleared', 'Nothing led to the key, so the key and the value are both cleared.'],
  [Reason.Resurrected]: [
    'resurrected',
    'The object was dead. It is kept, with all that it reaches, for its finalizer.',
  ],
  [Reason.TagFreed]: ['cleared', 'The object is dead, so its tag leaves the table.'],
  [Reason.SampleDead]: ['cleared', 'The object is dead. Its sample stays, flagged, until the next is taken.'],
};

export function survival(before: number, after: number): Reason {
  return before === after ? Reason.Alive : Reason.Moved;
}

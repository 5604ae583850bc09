import { type Address, WORD_BYTES } from '../../heap/address';
import type { Census } from '../collector';
import type { Heap } from './heap';
import { State } from './regions';
import { Local } from './thread-locals';

/** The branch that answered. */
export enum Reason {
  Unallocated,
  NotAnObject,
  Filler,
  UnpublishedCopy,
  Unmarked,
  MissedEarlier,
  // The rest are live. The address of a stale copy stands for the object, which lives on elsewhere.
  Forwarded,
  StaleCopy,
  AboveTams,
  Marked,
  NotYetMarked,
}

export function saysLive(reason: Reason): boolean {
  return reason >= Reason.Forwarded;
}

export type Test =
  'allocated' | 'start' | 'unpublished' | 'filler' | 'forwarded' | 'trash' | 'earlier' | 'tams' | 'bit' | 'complete';

/** Hears of each test, with the address that it was about. */
type Probe = (test: Test, answer: boolean, address: Address) => void;

/** An object is live until a complete marking has missed it. */
export class Liveness {
  constructor(private readonly heap: Heap) {}

  decide(address: Address, probe?: Probe): Reason {
    const { regions } = this.heap;
    const allocated = regions.contains(address) && address < regions.tops[regions.of(address)];
    if (!ask(probe, 'allocated', allocated, address)) return Reason.Unallocated;
    if (!ask(probe, 'start', this.startsCell(address), address)) return Reason.NotAnObject;
    return this.decideCell(address, probe);
  }

  /** For an address that a walk of its region has reached. */
  decideCell(cell: Address, probe?: Probe): Reason {
    const { regions, locals, walker, forwarding } = this.heap;
    const unpublished = locals.threadWith(Local.Copy, cell) !== undefined;
    if (ask(probe, 'unpublished', unpublished, cell)) return Reason.UnpublishedCopy;
    if (ask(probe, 'filler', walker.isFiller(cell), cell)) return Reason.Filler;

    const forwardee = forwarding.getForwardeeRaw(cell);
    const isForwarded = ask(probe, 'forwarded', forwardee !== cell, cell);
    const reason = this.decideByMarks(forwardee, probe);
    if (!isForwarded || !saysLive(reason)) return reason;
    const isTrash = regions.state(regions.of(cell)) === State.Trash;
    return ask(probe, 'trash', isTrash, cell) ? Reason.StaleCopy : Reason.Forwarded;
  }

  /** An object with two copies counts once. */
  census(): Census {
    const { regions, walker } = this.heap;
    const census = { live: 0, marked: 0, notLive: 0 };
    for (const region of regions.where((region) => regions.state(region) !== State.HumongousContinuation)) {
      for (const cell of walker.cellsOf(region)) {
        const reason = this.decideCell(cell);
        census[reason >= Reason.AboveTams ? 'live' : 'notLive']++;
        if (reason === Reason.Marked) census.marked++;
      }
    }
    return census;
  }

  private decideByMarks(object: Address, probe: Probe | undefined): Reason {
    const { context, marker } = this.heap;
    if (ask(probe, 'tams', context.isAboveTams(object), object)) return Reason.AboveTams;
    if (ask(probe, 'bit', context.hasBit(object), object)) return Reason.Marked;
    if (ask(probe, 'complete', marker.isComplete, object)) return Reason.Unmarked;
    const survived = marker.lastComplete.isMarked(object);
    return ask(probe, 'earlier', survived, object) ? Reason.NotYetMarked : Reason.MissedEarlier;
  }

  /** Only an object's first word has a mark bit. Failing that, it takes a walk. */
  private startsCell(address: Address): boolean {
    const { regions, context, walker } = this.heap;
    const region = regions.of(address);
    if (address % WORD_BYTES !== 0 || regions.state(region) === State.HumongousContinuation) return false;
    const tams = context.tams[region];
    if (address < tams && context.hasBit(address)) return true;
    let cell = address < tams ? regions.bottom(region) : tams;
    while (cell < address) cell = walker.after(cell);
    return cell === address;
  }
}

function ask(probe: Probe | undefined, test: Test, answer: boolean, address: Address): boolean {
  probe?.(test, answer, address);
  return answer;
}

import { type Address, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { ForwardingWord } from '../toolkit/forwarding/forwarding-word';
import { PHASES } from './phases';
import type { Spaces } from './spaces';

/** The branch of `decide` that answered. */
export enum Reason {
  NoObject,
  NotForwarded,
  NotMarked,
  NotForwardedYet,
  NotMarkedYet,
  LargeAllocated,
  // From here on, the collection in progress has no more to find out.
  InToSpace,
  BeingForwarded,
  Forwarded,
  Marked,
}

export function isLiveReason(reason: Reason): boolean {
  return reason >= Reason.NotForwardedYet;
}

export type Test = 'object' | 'large' | 'marked' | 'from-space' | 'claimed' | 'forwarded' | 'traced';

/** Hears of each test that `decide` makes. */
export type Probe = (test: Test, answer: boolean) => void;

export class Liveness {
  constructor(
    private readonly host: Host,
    private readonly spaces: Spaces,
    private readonly forwarding: ForwardingWord,
  ) {}

  /** An object counts as live until a complete trace has missed it. */
  decide(address: Address, probe?: Probe): Reason {
    const { spaces, forwarding } = this;
    if (!heard(probe, 'object', this.startsObject(address))) return Reason.NoObject;
    if (heard(probe, 'large', spaces.isLarge(address))) {
      if (heard(probe, 'marked', spaces.large.isMarked(address))) return Reason.Marked;
      if (heard(probe, 'traced', this.isTraceComplete)) return Reason.NotMarked;
      const { phase } = this.host.cycles;
      return phase === PHASES.closure || phase === PHASES.refClosure ? Reason.NotMarkedYet : Reason.LargeAllocated;
    }
    if (!heard(probe, 'from-space', spaces.fromSpace.contains(address))) return Reason.InToSpace;
    if (heard(probe, 'claimed', forwarding.isForwardedOrBeingForwarded(address)))
      return heard(probe, 'forwarded', forwarding.isForwarded(address)) ? Reason.Forwarded : Reason.BeingForwarded;
    return heard(probe, 'traced', this.isTraceComplete) ? Reason.NotForwarded : Reason.NotForwardedYet;
  }

  /** Whether the collection in progress has got to the object. */
  isReached(object: Address): boolean {
    return this.decide(object) >= Reason.InToSpace;
  }

  private startsObject(address: Address): boolean {
    const { spaces } = this;
    if (spaces.isLarge(address)) return spaces.large.pages.runContaining(address) === address;
    return address >= spaces.geometry.start && spaces.starts.has(address);
  }

  private get isTraceComplete(): boolean {
    const { cycles, weak } = this.host;
    if (this.spaces.unmoved !== NULL) return false;
    if (cycles.phase === PHASES.refClosure) return !weak.mayKeepMoreAlive;
    return cycles.phase === PHASES.refForwarding || cycles.phase === PHASES.release;
  }
}

function heard(probe: Probe | undefined, test: Test, answer: boolean): boolean {
  probe?.(test, answer);
  return answer;
}

import { formatBytes, hex, NULL } from '../../heap/address';
import { RunFailure } from '../../machine/failure';
import type { Host } from '../../machine/host';
import type { Root } from '../../machine/roots';
import type { Steps } from '../../machine/steps';
import { COLLECT, PHASES } from './phases';
import type { SemiSpace } from './semispace';

/** Takes a collection through its buckets, whenever the workers have run out of packets. */
export class Cycle {
  private readonly host: Host;
  /** Derived from the stopped threads, so that a packet can name a root by its index. */
  private gathered: Root[] | undefined = undefined;

  constructor(private readonly plan: SemiSpace) {
    this.host = plan.host;
    this.host.store.afterLoad(() => (this.gathered = undefined));
  }

  get roots(): Root[] {
    return (this.gathered ??= this.host.roots().filter(({ object }) => object !== NULL));
  }

  get canAdvance(): boolean {
    const { cycles } = this.host;
    return (cycles.isRequested || cycles.isRunning) && !this.plan.workers.some(({ isBusy }) => isBusy);
  }

  *advance(): Steps {
    const { host, plan } = this;
    const { cycles } = host;
    this.failIfOutOfRoom();
    switch (cycles.phase) {
      case undefined:
        if (!host.stopTheWorld()) return;
        cycles.begin('full');
        return cycles.enter(PHASES.prepare);
      case PHASES.prepare:
        plan.spaces.flip();
        this.gathered = undefined;
        this.roots.forEach((_, index) => plan.packets.add(NULL, index));
        plan.packets.flush();
        return cycles.enter(PHASES.closure);
      case PHASES.closure:
        return cycles.enter(PHASES.refClosure);
      case PHASES.refClosure: {
        const done = yield* host.weak.advance();
        plan.workers[0].scanNodes();
        if (done) cycles.enter(PHASES.refForwarding);
        return;
      }
      case PHASES.refForwarding:
        this.settleDestructibles();
        return cycles.enter(PHASES.release);
      case PHASES.release:
        plan.spaces.release(COLLECT.release);
        return cycles.enter(PHASES.final);
      case PHASES.final:
        cycles.end();
        return host.resumeTheWorld();
    }
  }

  /** Ends the run before anything is judged dead or freed: each object is whole, in from-space or as its copy. */
  failIfOutOfRoom(): void {
    const { unmoved } = this.plan.spaces;
    if (unmoved === NULL) return;
    const object = `the object of ${formatBytes(this.host.objects.bytesOf(unmoved))} at ${hex(unmoved)}`;
    const message = `out of memory: collection ${this.host.cycles.number} found no room in to-space for ${object}`;
    throw new RunFailure('out-of-memory', `${message}; semispace cannot finish without copying it`, unmoved);
  }

  private settleDestructibles(): void {
    const { destructibles, liveness, spaces, forwarding } = this.plan;
    destructibles.destroyDead((object) => liveness.isReached(object), COLLECT.destroy);
    destructibles.updateAddresses((object) => (spaces.isLarge(object) ? object : forwarding.forwardingPointer(object)));
  }
}

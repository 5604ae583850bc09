import type { Address } from '../heap/address';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';

/** Everything that holds objects weakly, as a collector sees it. It works through the collector's `tracer`. */
export class WeakProcessing {
  constructor(private readonly machine: Machine) {}

  /**
   * Does some of the work, and is true once all of it is done for this cycle. The world must be stopped and tracing
   * complete at every call, so after each false the collector traces whatever has been kept alive, and calls again.
   * Nothing may be freed before the end. By then every weak slot of a live object is null or what `keepAlive` gave.
   */
  *advance(): Steps<boolean> {
    yield* this.machine.references.process(this.machine.collector.tracer);
    return true;
  }

  /**
   * For a collector that moves objects after `advance` has finished: renews every address that is kept outside the
   * heap and is no root. The weak slots inside reference objects are its own to update, up to `objects.referencesEnd`.
   */
  updateAddresses(current: (object: Address) => Address): void {
    this.machine.references.updateAddresses(current);
  }
}

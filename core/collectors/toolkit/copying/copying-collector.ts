import type { Address } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import type { Steps } from '../../../machine/steps';
import type { HeaderWord } from '../../collector';
import type { Buckets } from '../cycle/buckets';
import { ParallelCollector } from '../cycle/parallel-collector';
import { Copier, type Room } from '../forwarding/copier';
import type { CopyContext } from '../forwarding/forwarding-word';

/** A parallel cycle whose workers move objects by MMTk's forwarding protocol. A collector adds where copies go. */
export abstract class CopyingCollector extends ParallelCollector {
  readonly headerWords: readonly HeaderWord[];
  /** One for each worker. */
  protected readonly contexts: readonly CopyContext[];

  constructor(
    host: Host,
    phases: Buckets,
    readonly copier = new Copier(host),
  ) {
    super(host, phases);
    this.headerWords = copier.headerWords;
    this.contexts = this.workers.map(({ index, nodes }) => copier.context(nodes, this.roomFor(index)));
  }

  /** How a worker finds room for its copies. It is asked once, before a subclass's own fields are set. */
  protected abstract roomFor(worker: number): Room;

  override addressAfterTrace(object: Address): Address {
    return this.copier.current(object);
  }

  *hash(object: Address): Steps<number> {
    return yield* this.copier.hashes.hash(object);
  }
}
